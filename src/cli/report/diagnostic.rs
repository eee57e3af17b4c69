//! Shows an error in its place in the file.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use solve_core::{Error, State, quote};

use super::{diff, style};
use crate::case::{Fate, Outcome};
use crate::input::Source;
use crate::printable::{is_hazard, printable, shown};

/// How many characters are shown on each side of a fault, and of the fault itself.
const CONTEXT: usize = 40;

/// An error with its line of text, the fault underlined.
pub fn full(source: &Source<'_>, error: &Error) -> String {
    render(source, error, &[])
}

/// A case's error in full, with its name and how its result differs.
pub fn failure(source: &Source<'_>, outcome: &Outcome, error: &Error) -> String {
    let name = outcome
        .name()
        .map(|name| format!("in the case {}", quote(name)));
    let mut notes = Vec::from_iter(name);
    if let Fate::Mismatch {
        solved,
        expected: Some(expected),
        ..
    } = &outcome.fate
    {
        notes.push(diff::states(
            ("expect", expected),
            ("result", &solved.answer.state),
        ));
    }
    render(source, error, &notes)
}

/// An answer in a file that is not the one that the rules give.
pub fn wrong_answer(source: &Source<'_>, error: &Error, given: &State, right: &State) -> String {
    render(
        source,
        error,
        &[diff::states(
            ("by the rules", right),
            ("in the file", given),
        )],
    )
}

/// An error in one line.
pub fn brief(source: &Source<'_>, error: &Error) -> String {
    let at = source.position(error.span().start);
    let place = at.map_or(String::new(), |at| format!(":{}:{}", at.line, at.column));
    line(&format!(
        "{}{place}: {}",
        shown(source.path),
        printable(error.message())
    ))
}

/// `error: ` and a message that is already printable.
pub fn line(message: &str) -> String {
    format!("{}: {message}", style::paint(style::BAD, "error"))
}

fn render(source: &Source<'_>, error: &Error, notes: &[String]) -> String {
    let help = printable(error.help());
    let Some(at) = source.position(error.span().start) else {
        let help = (!help.is_empty()).then(|| format!("\nhelp: {help}"));
        return brief(source, error) + &help.unwrap_or_default();
    };
    let (text, span) = excerpt(source.text(), error.span());
    let snippet = Snippet::source(text).line_start(at.line);
    let group = Group::with_title(Level::ERROR.primary_title(printable(error.message())))
        .element(
            Origin::path(shown(source.path))
                .line(at.line)
                .char_column(at.column),
        )
        .element(snippet.annotation(AnnotationKind::Primary.span(span)))
        .elements(
            notes
                .iter()
                .map(|note| Level::NOTE.message(note.trim_end())),
        )
        .element(Level::HELP.message(help));
    // The excerpt is already short, so the renderer has no need to cut it.
    let rendered = Renderer::styled()
        .term_width(usize::MAX / 4)
        .render(&[group]);

    // The origin is given apart from the excerpt, whose columns are not the file's. The renderer
    // then gives the excerpt an empty origin of its own, on the fourth line.
    let lines = rendered
        .lines()
        .enumerate()
        .filter(|&(index, _)| index != 3);
    lines.flat_map(|(_, line)| [line, "\n"]).collect()
}

/// The part of the fault's first line that is near it, made printable, and the fault's span in that.
fn excerpt(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    let in_line = |c: &char| !matches!(c, '\n' | '\r');
    let visible = |c: char| match c {
        '\t' => ' ',
        _ if is_hazard(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let clip = |chars: &mut dyn Iterator<Item = char>| -> Vec<char> {
        let mut chars = chars.take_while(in_line).map(visible);
        let mut near: Vec<char> = chars.by_ref().take(CONTEXT).collect();
        if near.len() == CONTEXT && chars.next().is_some() {
            near.push('…');
        }
        near
    };
    let part = |range: Range<usize>| text.get(range).unwrap_or_default();

    let before = clip(&mut part(0..span.start).chars().rev());
    let fault = clip(&mut part(span.clone()).chars());
    let mut line: String = before.iter().rev().collect();
    let start = line.len();
    line.extend(&fault);
    let end = line.len();
    if part(span.clone()).chars().nth(fault.len()).is_none() && fault.len() <= CONTEXT {
        line.extend(clip(&mut part(span.end..text.len()).chars()));
    }
    (line, start..end)
}
