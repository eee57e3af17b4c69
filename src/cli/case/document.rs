//! Takes a case file apart into its cases.
//!
//! The text is cut before each `[[case]]` line, and the pieces are parsed apart. That puts every
//! core to work on one big file, and keeps one case's syntax error from hiding the rest. A cut that
//! falls inside a string leaves a piece that does not parse, and then such cuts are undone.

use std::collections::HashMap;
use std::ops::Range;

use rayon::prelude::*;
use solve_core::{Error, quote};
use toml::de::{DeTable, DeValue};

use super::fields::{self, Setting};
use super::value::Piece;
use super::{Fate, Outcome, syntax};
use crate::input::Source;

/// Pieces to a thread: enough to outweigh handing them over.
const PIECES_TO_A_TASK: usize = 2048;

/// The outcome of each case in the file, of which there is at least one. `source` is replaced if it
/// parses only once its typography is mended, since errors then point into the mended text.
pub fn solve(source: &mut Source<'_>, strict: bool) -> Vec<Outcome> {
    let mut reading = Reading::new(source.text(), strict);
    if reading.is_broken
        && let Some(text) = syntax::with_plain_spaces(source.text())
    {
        reading = Reading::new(&text, strict);
        *source = Source::new(source.path, text);
    }
    if reading.is_broken
        && let Some(text) = syntax::with_straight_quotes(source.text())
    {
        // Some of them may be meant, inside a description, and then this only breaks more.
        let mended = Reading::new(&text, strict);
        if !mended.is_broken {
            (*source, reading) = (Source::new(source.path, text), mended);
        }
    }
    let mut outcomes = reading.outcomes;
    if outcomes.is_empty() {
        let help = "`solve new board FILE` or `solve new cube FILE` writes one to start from";
        outcomes.push(Outcome::invalid(Error::new(
            0..0,
            "the file holds no case",
            help,
        )));
    }
    refuse_duplicate_names(source, &mut outcomes);
    outcomes
}

/// The outcomes of some pieces of a file.
#[derive(Default)]
struct Reading {
    outcomes: Vec<Outcome>,
    was_cut: bool,
    /// Whether a piece was not TOML.
    is_broken: bool,
}

impl Reading {
    fn new(text: &str, strict: bool) -> Self {
        let headers = syntax::headers(text);
        let reading = Self::cut_at(&headers, text, strict);
        if reading.is_broken {
            // An unclosed string swallows true headers too, so fewer cuts must mend everything.
            let fewer = syntax::outside_strings(text, &headers);
            let again = (fewer != headers).then(|| Self::cut_at(&fewer, text, strict));
            return again.filter(|again| !again.is_broken).unwrap_or(reading);
        }
        reading
    }

    fn cut_at(headers: &[usize], text: &str, strict: bool) -> Self {
        if headers.is_empty() {
            return Self::of(text, std::slice::from_ref(&(0..text.len())), false, strict);
        }
        let mut start = 0;
        let ends = headers.iter().copied().chain([text.len()]);
        let pieces: Vec<_> = ends
            .map(|end| std::mem::replace(&mut start, end)..end)
            .collect();
        pieces
            .par_chunks(PIECES_TO_A_TASK)
            .map(|pieces| Self::of(text, pieces, true, strict))
            .reduce_with(|mut first, mut second| {
                first.outcomes.append(&mut second.outcomes);
                first.is_broken |= second.is_broken;
                first
            })
            .unwrap_or_default()
    }

    fn of(text: &str, pieces: &[Range<usize>], was_cut: bool, strict: bool) -> Self {
        let mut reading = Self {
            outcomes: Vec::with_capacity(pieces.len()),
            was_cut,
            is_broken: false,
        };
        for span in pieces {
            let piece = Piece {
                text: &text[span.clone()],
                offset: span.start,
            };
            let first = reading.outcomes.len();
            if let Err(error) = syntax::parse(piece, |top| reading.add_cases(piece, top, strict)) {
                reading.is_broken = true;
                reading.outcomes.push(Outcome::invalid(error));
            }
            // A conflict breaks a case in ways whose own messages would only mislead.
            if let [
                Outcome {
                    fate: Fate::Invalid(error),
                    ..
                },
            ] = &mut reading.outcomes[first..]
                && let Some(conflict) = syntax::conflict_marker(piece.text)
            {
                *error = conflict.after(piece.offset);
            }
        }
        reading
    }

    fn add_cases(&mut self, piece: Piece<'_>, top: &DeTable<'_>, strict: bool) {
        const MANY: &str = "a file holds one case at its top level, or many, each under [[case]]";
        let cases = top.get("case");
        if cases.is_none() && !self.was_cut {
            if !top.is_empty() {
                let setting = Setting::alone(strict);
                self.outcomes.push(fields::solve(piece, top, &setting));
            }
            return;
        }

        let mut refuse = |span: Range<usize>, message: String| {
            let error = Error::new(span, message, MANY).after(piece.offset);
            self.outcomes.push(Outcome::invalid(error));
        };
        let strays = top
            .keys()
            .filter(|key| !["case", "description"].contains(&key.get_ref().as_ref()));
        if let Some(stray) = strays.min_by_key(|key| key.span().start) {
            let key = quote(stray.get_ref());
            refuse(
                stray.span(),
                format!("the key {key} is outside every [[case]]"),
            );
        }
        let Some(cases) = cases else { return };
        let list = cases.get_ref().as_array();
        let Some(list) = list.filter(|list| list.iter().all(|case| case.get_ref().is_table()))
        else {
            return refuse(cases.span(), "`case` must be written [[case]]".to_owned());
        };
        for case in list {
            if let DeValue::Table(table) = case.get_ref() {
                let setting = Setting::among_many(case.span(), strict);
                self.outcomes.push(fields::solve(piece, table, &setting));
            }
        }
    }
}

fn refuse_duplicate_names(source: &Source<'_>, outcomes: &mut [Outcome]) {
    if outcomes.len() == 1 {
        return;
    }
    let mut first_uses = HashMap::with_capacity(outcomes.len());
    for Outcome { name, fate, .. } in outcomes {
        let Some(name) = name else { continue };
        let first = *first_uses
            .entry(name.text.as_str())
            .or_insert(name.span.start);
        if first != name.span.start {
            let line = source.position(first).map_or(1, |at| at.line);
            *fate = Fate::Invalid(Error::new(
                name.span.clone(),
                format!("duplicate name {}", quote(&name.text)),
                format!("each case in a file needs its own name; line {line} has this one"),
            ));
        }
    }
}
