//! Makes a grid plain, when it is written as a program or a game prints it.
//!
//! Whatever is not a cell is checked and then overwritten with spaces and line breaks. The one
//! scanner in [`crate::words`] reads what is left. No cell moves, so its spans hold for the text as
//! written. A plain grid is read without coming here.

mod brackets;
mod code;
mod rules;
mod separators;

use std::ops::Range;

use crate::{Error, ErrorKind, Kind};

/// A grid with nothing left but its cells.
pub(crate) struct Plain {
    pub text: String,
    /// The letters in rules such as `--- U ---`, each with its place.
    pub labels: Vec<(usize, u8)>,
    /// The side that a declaration such as `int board[4][4]` gives.
    pub size: Option<usize>,
}

/// Makes `text` plain, and gives it to `read`.
#[cold]
pub(crate) fn read<T>(
    text: &str,
    kind: Kind,
    read: impl FnOnce(&Plain) -> Result<T, Error>,
) -> Result<T, Error> {
    let result = plain(text, kind).and_then(|plain| read(&plain));
    result.map_err(|error| {
        let error = error.on_whole_characters(text);
        if error.kind() != ErrorKind::InvalidShape
            || !rules::may_erase_a_row(&with_ascii_lines(text), kind)
        {
            return error;
        }
        let help = "its top was taken for the head of a Markdown table; if that is a row of empty \
                    cells, write them as 0";
        Error::new(error.kind(), error.span(), error.message(), help)
    })
}

fn plain(text: &str, kind: Kind) -> Result<Plain, Error> {
    let mut bytes = with_ascii_lines(text);
    let size = code::erase(&mut bytes);
    let labels = rules::erase(&mut bytes, kind);
    if kind == Kind::Board {
        separators::refuse_thousands(&bytes)?;
    }
    let may_fill = kind == Kind::Board && !words(&bytes).any(|word| is_empty_cell(&bytes[word]));
    brackets::erase(&mut bytes, kind, may_fill)?;
    separators::erase(&mut bytes, kind, may_fill)?;
    if kind == Kind::Board {
        respell_tiles(&mut bytes);
    }
    // Only ASCII bytes and whole characters were overwritten, so this is still UTF-8.
    let text = String::from_utf8(bytes).unwrap_or_default();
    Ok(Plain { text, labels, size })
}

/// `text` with box drawing and wide spaces in ASCII, at the same length in bytes.
fn with_ascii_lines(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (at, c) in text.char_indices() {
        let (first, filler) = match c {
            '\r' => (b'\n', b' '),
            '\n' => continue,
            '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' => (b'|', b' '),
            '\u{2500}'..='\u{257f}' => (b'=', b'='),
            _ if c.is_whitespace() => (b' ', b' '),
            _ => continue,
        };
        bytes[at..at + c.len_utf8()].fill(filler);
        bytes[at] = first;
    }
    bytes
}

/// The spans of the lines, blank ones too.
fn lines(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    pieces(bytes, 0..bytes.len(), |byte| byte == b'\n')
}

/// The spans that lie between separators in `within`.
fn pieces(
    bytes: &[u8],
    within: Range<usize>,
    separates: impl Fn(u8) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut next = within.start;
    let pieces = bytes[within].split(move |&byte| separates(byte));
    pieces.map(move |piece| {
        next += piece.len() + 1;
        next - piece.len() - 1..next - 1
    })
}

/// The first line that starts at or after `at`, for a caller that changes the lines as it goes.
fn next_line(bytes: &[u8], at: &mut usize) -> Option<Range<usize>> {
    let line = lines(bytes.get(*at..)?).next()?;
    let line = *at..*at + line.end;
    *at = line.end + 1;
    Some(line)
}

fn is_in_cell(byte: u8) -> bool {
    !b" \n,;|/[]{}()'\"".contains(&byte)
}

/// The spans of what may be cells.
pub(crate) fn words(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    pieces(bytes, 0..bytes.len(), |byte| !is_in_cell(byte)).filter(|word| !word.is_empty())
}

fn is_empty_cell(word: &[u8]) -> bool {
    matches!(
        str::from_utf8(word),
        Ok("0" | "0." | "0.0" | "." | "-" | "_" | "·")
    )
}

/// Writes each empty cell as zeros, and drops the point from `2.` and `2.0`, which are floats as
/// numpy and Python print them.
fn respell_tiles(bytes: &mut [u8]) {
    for word in bytes.split_mut(u8::is_ascii_whitespace) {
        let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits > 0 && matches!(&word[digits..], b"." | b".0") {
            word[digits..].fill(b' ');
        } else if is_empty_cell(word) {
            word.fill(b'0');
        }
    }
}

fn blank_cell(span: Range<usize>) -> Error {
    let help = "write every cell, an empty one as 0 or `.`; a blank is empty only in a box, on a \
                board that writes no empty cell in another way";
    let message = "a cell is blank, so it may have been lost";
    Error::new(ErrorKind::InvalidShape, span, message, help)
}
