//! Erases brackets and quotes.
//!
//! Brackets are marks, as in `(2) [4]`, if none holds more than one cell. Otherwise they are lists,
//! and each ends a row.

use std::ops::Range;

use super::{blank_cell, is_in_cell, words};
use crate::{Error, ErrorKind, Kind};

const MAX_DEPTH: usize = 8;
const HELP: &str = "each row goes in one pair of brackets, as in [[2, 0], [0, 4]]";

/// `may_fill` is whether a blank mark, `[  ]`, is an empty cell.
pub(super) fn erase(bytes: &mut [u8], kind: Kind, may_fill: bool) -> Result<(), Error> {
    erase_quotes(bytes, kind);
    let mut openers = (0..bytes.len()).filter(|&at| closer(bytes[at]).is_some());
    if openers.all(|at| mark_end(bytes, at).is_some()) {
        erase_marks(bytes, may_fill)
    } else {
        erase_lists(bytes, kind)
    }
}

/// Erases the quotes around a cell. Those around a row, as in `["2 0", "0 4"]`, become brackets.
fn erase_quotes(bytes: &mut [u8], kind: Kind) {
    let mut open = None::<usize>;
    for at in 0..bytes.len() {
        match (bytes[at], open) {
            (b'\n', _) => open = None,
            (b'\'' | b'"', None) => open = Some(at),
            (quote, Some(start)) if quote == bytes[start] => {
                let inside = &bytes[start + 1..at];
                let is_run = kind == Kind::Cube && inside.trim_ascii().len() > 1;
                match words(inside).count() {
                    0 => {}
                    1 if !is_run => (bytes[start], bytes[at]) = (b' ', b' '),
                    _ => (bytes[start], bytes[at]) = (b'[', b']'),
                }
                open = None;
            }
            _ => {}
        }
    }
}

fn closer(opener: u8) -> Option<u8> {
    match opener {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

/// Where the bracket that opens at `at` closes, if it holds no more than one cell.
fn mark_end(bytes: &[u8], at: usize) -> Option<usize> {
    let close = closer(bytes[at])?;
    let is_inside = |byte: &&u8| **byte == b' ' || is_in_cell(**byte);
    let end = at + 1 + bytes[at + 1..].iter().take_while(is_inside).count();
    (bytes.get(end) == Some(&close) && words(&bytes[at..end]).count() < 2).then_some(end)
}

fn erase_marks(bytes: &mut [u8], may_fill: bool) -> Result<(), Error> {
    for at in 0..bytes.len() {
        let Some(end) = mark_end(bytes, at) else {
            continue;
        };
        if bytes[at + 1..end].trim_ascii().is_empty() {
            if !may_fill || end == at + 1 {
                return Err(blank_cell(at..end + 1));
            }
            bytes[at + 1] = b'0';
        }
        (bytes[at], bytes[end]) = (b' ', b' ');
    }
    Ok(())
}

fn erase_lists(bytes: &mut [u8], kind: Kind) -> Result<(), Error> {
    // Each open bracket's place and character.
    let mut open = Vec::<(usize, u8)>::new();
    let mut depth_of_cells = None;
    // The last byte that was not white space.
    let mut last = b' ';
    for at in 0..bytes.len() {
        let (byte, here) = (bytes[at], at..at + 1);
        match byte {
            b'[' | b'{' | b'(' if open.len() == MAX_DEPTH => {
                return Err(refuse(here, "the brackets are nested too deep for a grid"));
            }
            b'[' | b'{' | b'(' => {
                open.push((at, byte));
                bytes[at] = b'\n';
            }
            b']' | b'}' | b')' => match open.pop() {
                Some((start, opener)) if closer(opener) == Some(byte) && last == opener => {
                    return Err(refuse(start..at + 1, "the brackets hold no cell"));
                }
                Some((start, b'[')) if is_repeat(&bytes[start + 1..at]) => {
                    let message = "this may be two cells, or one cell and a count";
                    return Err(refuse(start..at + 1, message));
                }
                Some((_, opener)) if closer(opener) == Some(byte) => bytes[at] = b'\n',
                _ => {
                    let message = format!("`{}` closes no bracket", char::from(byte));
                    return Err(refuse(here, message));
                }
            },
            b',' | b';' if b"]})".contains(&last) => bytes[at] = b' ',
            b',' | b';' if b"[{(,;".contains(&last) => return Err(blank_cell(here)),
            // A row in a list of rows may be wrapped, as numpy and JSON printers do it.
            b'\n' if open.len() > 1 => bytes[at] = b' ',
            _ if is_in_cell(byte) && *depth_of_cells.get_or_insert(open.len()) != open.len() => {
                let message = "this cell is not as deep in brackets as the first";
                return Err(refuse(here, message));
            }
            _ if is_in_cell(byte) && kind == Kind::Cube && open.len() > 2 => {
                let message = "the order of the faces in a list of faces is unknown";
                return Err(refuse(here, message));
            }
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            last = byte;
        }
    }
    match open.pop() {
        Some((at, opener)) => {
            let message = format!("`{}` is never closed", char::from(opener));
            Err(refuse(at..at + 1, message))
        }
        None => Ok(()),
    }
}

/// Whether the inside of a bracket is like Rust's `[0; 2]`.
fn is_repeat(inside: &[u8]) -> bool {
    words(inside).count() == 2 && inside.contains(&b';')
}

fn refuse(span: Range<usize>, message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidShape, span, message, HELP)
}
