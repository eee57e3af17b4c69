//! Reads a board from text.

use std::ops::Range;
use std::str::FromStr;

use super::{Board, MAX_SIZE};
use crate::cell::{MAX_EXPONENT, SPELLING, tile_value};
use crate::error::quote;
use crate::grid::Shape;
use crate::words::{Word, read_rows};
use crate::{Cell, Error, ErrorKind};

const SQUARE: &str = "a board is a square, from 2×2 to 16×16, with one row to a line";
const TILES: &str = "a tile is 2, 4, 8, 16 and so on, or 0 for an empty cell, with spaces between";

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, None)
    }
}

impl Board {
    /// Reads a board of the given size, or of whatever size the text has.
    pub(super) fn read(text: &str, size: Option<usize>) -> Result<Self, Error> {
        let mut board = Self::empty(0);
        let mut sum = 0;
        let (widths, rows) = read_rows(text, |word| {
            if word.row >= MAX_SIZE || word.column >= MAX_SIZE {
                return Err(Error::new(
                    ErrorKind::InvalidShape,
                    word.span,
                    "the board is larger than 16×16",
                    SQUARE,
                ));
            }
            let exponent = match recognise(&word) {
                Some(exponent) => exponent,
                None => read_tile(text, word.span.clone())?,
            };
            sum += tile_value(exponent);
            if sum > 1 << MAX_EXPONENT {
                return Err(too_much(word.span));
            }
            board.cells[word.row][word.column] = exponent;
            Ok(1)
        })?;

        let widths = &widths[..rows];
        let size = size.unwrap_or_else(|| likeliest_size(widths));
        if size < 2 {
            let message = "the board is smaller than 2×2";
            return Err(Error::new(
                ErrorKind::InvalidShape,
                0..text.len(),
                message,
                SQUARE,
            ));
        }
        let shape = Shape {
            rows: size,
            columns: size,
            grid: "board",
            cell: "tile",
            help: SQUARE,
        };
        shape.check(text, widths)?;
        board.size = size as u8;
        Ok(board)
    }
}

/// The size that most rows, and the number of rows, agree on. A fault is then reported on the odd
/// row, even if that is the first.
fn likeliest_size(widths: &[u8]) -> usize {
    let agreeing = |size: usize| widths.iter().filter(|&&w| usize::from(w) == size).count();
    if agreeing(widths.len()) == widths.len() {
        return widths.len();
    }
    let candidates = widths.iter().map(|&width| usize::from(width));
    candidates
        .max_by_key(|&size| (agreeing(size) + usize::from(size == widths.len()), size))
        .unwrap_or(0)
}

/// The exponent of a tile in its usual spelling, found with no branch on its length. No two tiles
/// have both the same length and the same first digit, so those select the one candidate.
#[inline(always)]
fn recognise(word: &Word<'_>) -> Option<u8> {
    static CANDIDATES: [[u8; 16]; SPELLING] = {
        let mut table = [[0; 16]; SPELLING];
        let mut exponent = MAX_EXPONENT;
        while exponent > 0 {
            let (digits, length) = Cell(exponent).spelling();
            table[length][digits[0] as usize % 16] = exponent;
            exponent -= 1;
        }
        table
    };
    static MASKS: [u128; SPELLING] = {
        let mut masks = [0; SPELLING];
        let mut length = 1;
        while length < SPELLING {
            masks[length] = (1 << (8 * length)) - 1;
            length += 1;
        }
        masks
    };
    let length = word.span.end - word.span.start;
    let exponent = CANDIDATES.get(length)?[usize::from(word.head[0] % 16)];
    let difference =
        u128::from_le_bytes(*word.head) ^ u128::from_le_bytes(*Cell(exponent).spelling().0);
    (difference & MASKS[length] == 0).then_some(exponent)
}

/// The exponent of a tile in any spelling, or why it is no tile.
#[cold]
fn read_tile(text: &str, span: Range<usize>) -> Result<u8, Error> {
    let word = &text[span.clone()];
    let fault = if word.bytes().all(|byte| byte.is_ascii_digit()) {
        match word.parse::<u64>() {
            Ok(0) => return Ok(0),
            Ok(1) => "is not a power of two from 2 up",
            Ok(value) if !value.is_power_of_two() => "is not a power of two",
            Ok(value) => return Ok(value.ilog2() as u8),
            Err(_) => return Err(too_much(span)),
        }
    } else if word.starts_with('-') && word.parse::<i64>().is_ok() {
        "is negative, not a power of two"
    } else {
        "is not a whole number"
    };
    let message = format!("tile {} {fault}", quote(word));
    Err(Error::new(ErrorKind::InvalidTile, span, message, TILES))
}

fn too_much(span: Range<usize>) -> Error {
    let help = "the limit, 281474976710656, keeps every result exact, in JSON too";
    Error::new(
        ErrorKind::LimitExceeded,
        span,
        "the sum of the tiles is over the limit of 2^48",
        help,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A miss would only cost time, so no test of results can notice one.
    #[test]
    fn the_fast_path_recognises_every_tile() {
        for exponent in 0..=MAX_EXPONENT {
            let tile = tile_value(exponent).to_string();
            let head = &crate::words::padded(format!("{tile}\n1024 1024 1024").as_bytes());
            let word = Word {
                span: 3..3 + tile.len(),
                head,
                row: 0,
                column: 0,
            };
            assert_eq!(recognise(&word), Some(exponent));
        }
    }
}
