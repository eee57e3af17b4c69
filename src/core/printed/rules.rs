//! Erases the lines that hold no cells: rules, a table's heading, and the padding of tall cells.

use std::ops::Range;

use super::{lines, next_line, pieces};
use crate::Kind;

/// Erases them, and returns the face letters that the rules held, each with its place.
pub(super) fn erase(bytes: &mut [u8], kind: Kind) -> Vec<(usize, u8)> {
    for line in markdown_head(bytes, kind).into_iter().flatten() {
        bytes[line].fill(b' ');
    }
    for line in padding(bytes).unwrap_or_default() {
        bytes[line].fill(b' ');
    }
    let (mut labels, mut at) = (Vec::new(), 0);
    while let Some(line) = next_line(bytes, &mut at) {
        let text = &bytes[line.clone()];
        if is_rule(text) || (kind == Kind::Cube && is_labelled_rule(text)) {
            let letters = line.clone().zip(text.iter().copied());
            let letters = letters.filter(|(_, byte)| byte.is_ascii_alphabetic());
            // A seventh label is enough to show that there are too many.
            labels.extend(letters.take(7 - labels.len()));
            bytes[line].fill(b' ');
        }
    }
    labels
}

fn is_in_rule(byte: &u8) -> bool {
    b"-=_+|: ".contains(byte)
}

/// Dashes that stand alone are empty cells, so a rule needs two strokes that touch.
fn is_rule(line: &[u8]) -> bool {
    let touch = |pair: &[u8]| !pair.iter().any(|byte| b"| ".contains(byte));
    line.iter().all(is_in_rule) && line.windows(2).any(touch)
}

/// Whether `line` is like `--- L ---   --- F ---`.
fn is_labelled_rule(line: &[u8]) -> bool {
    let is_label = |at: usize| {
        line[at].is_ascii_uppercase()
            && line[..at].trim_ascii_end().ends_with(b"--")
            && line[at + 1..].trim_ascii_start().starts_with(b"--")
    };
    line.iter().any(u8::is_ascii_uppercase)
        && (0..line.len()).all(|at| is_in_rule(&line[at]) || is_label(at))
}

fn filled_lines(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    lines(bytes).filter(|line| !bytes[line.clone()].trim_ascii().is_empty())
}

/// Whether a Markdown table's heading or rule is erased that could also be a row of empty cells.
pub(super) fn may_erase_a_row(bytes: &[u8], kind: Kind) -> bool {
    markdown_head(bytes, kind).is_some_and(|[head, rule]| {
        let is_blank = !head.is_empty() && bytes[head].iter().all(|byte| b"| ".contains(byte));
        kind == Kind::Board && (is_blank || !is_rule(&bytes[rule]))
    })
}

/// A Markdown table's heading and the rule below it. A heading that may hold cells is left out.
fn markdown_head(bytes: &[u8], kind: Kind) -> Option<[Range<usize>; 2]> {
    let mut lines = filled_lines(bytes);
    let (head, rule) = (lines.next()?, lines.next()?);
    let dashes = bytes[rule.clone()].trim_ascii();
    let is_markdown = dashes.contains(&b'|') && dashes.iter().all(|byte| b"|-: ".contains(byte));
    // `|-|-|` is a row instead if dashes are this board's empty cells.
    let is_short_rule = || {
        let mut others = bytes[..rule.start].iter().chain(&bytes[rule.end..]);
        dashes.starts_with(b"|-") && others.all(|&byte| byte != b'-')
    };
    let is_title = |cell: Range<usize>| match bytes[cell].trim_ascii().first() {
        Some(first) => kind == Kind::Board && first.is_ascii_alphabetic(),
        None => true,
    };
    if !is_markdown || !(is_rule(dashes) || is_short_rule()) {
        return None;
    }
    let has_titles = pieces(bytes, head.clone(), |byte| byte == b'|').all(is_title);
    Some([if has_titles { head } else { 0..0 }, rule])
}

/// The blank lines that make cells tall, in a box with a rule around each row. Every row must be
/// as tall as the rest, or one that had lost its line of tiles would pass for empty.
fn padding(bytes: &[u8]) -> Option<Vec<Range<usize>>> {
    const MAX_LINES: usize = 200;
    let lines: Vec<_> = filled_lines(bytes).take(MAX_LINES).collect();
    let rows = lines.split(|line| is_rule(&bytes[line.clone()]));
    let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
    let is_blank = |line: &Range<usize>| bytes[line.clone()].iter().all(|c| b"| ".contains(c));
    let has_a_cell_for_each_row = |line: &Range<usize>| {
        let bars = bytes[line.clone()].iter().filter(|&&byte| byte == b'|');
        bars.count() == rows.len() + 1
    };
    let mut padding = Vec::new();
    for row in &rows {
        if row.len() != rows[0].len() || !row.iter().all(has_a_cell_for_each_row) {
            return None;
        }
        let blanks = row.iter().filter(|line| is_blank(line));
        padding.extend(blanks.take(row.len() - 1).cloned());
    }
    Some(padding)
}
