//! Results as JSON, one object to a line.

use std::io;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use solve_core::{Cell, Error, Kind, State};

use crate::case::{Fate, Outcome};
use crate::input::Source;
use crate::printable::is_hazard;

/// Appends `value` and a line break.
pub fn line(out: &mut Vec<u8>, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *out,
        TerminalSafe,
    ))?;
    out.push(b'\n');
    Ok(())
}

/// Appends a line for each case.
pub fn write<'a>(
    source: &Source<'_>,
    outcomes: impl IntoIterator<Item = &'a Outcome>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let file = source.path.to_string_lossy();
    outcomes.into_iter().try_for_each(|outcome| {
        let answer = outcome.solved().map(|solved| &solved.answer);
        let play = answer.and_then(|answer| answer.play);
        let case = Case {
            file: &file,
            name: outcome.name(),
            puzzle: outcome.kind.map(Kind::name),
            status: status(outcome),
            result: answer.map(|answer| Grid(&answer.state)),
            score: play.map(|play| play.score),
            moved: play.map(|play| play.moved),
            error: outcome.error().map(|error| Fault::new(source, error)),
        };
        line(out, &case)
    })
}

pub fn status(outcome: &Outcome) -> &'static str {
    match outcome.fate {
        Fate::Solved(_) | Fate::Refused { .. } => "ok",
        Fate::Mismatch { .. } => "mismatch",
        Fate::Invalid(_) => "error",
    }
}

#[derive(Serialize)]
struct Case<'a> {
    file: &'a str,
    name: Option<&'a str>,
    puzzle: Option<&'static str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Grid<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault<'a>>,
}

/// An error and its place.
#[derive(Serialize)]
pub struct Fault<'a> {
    message: &'a str,
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> Fault<'a> {
    pub fn new(source: &Source<'_>, error: &'a Error) -> Self {
        let at = source.position(error.span().start);
        Self {
            message: error.message(),
            line: at.map(|at| at.line),
            column: at.map(|at| at.column),
        }
    }
}

/// Rows of numbers for tiles, or of strings for stickers.
struct Grid<'a>(&'a State);

impl Serialize for Grid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.cells().map(Row))
    }
}

struct Row<I>(I);

impl<I: Iterator<Item = Cell> + Clone> Serialize for Row<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Value {
            Number(u64),
            Text(&'static str),
        }
        let value = |cell: Cell| {
            cell.tile()
                .map_or_else(|| Value::Text(cell.as_str()), Value::Number)
        };
        serializer.collect_seq(self.0.clone().map(value))
    }
}

/// JSON itself escapes only the controls below the space. This escapes the rest.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_hazard(c) {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}
