//! Reads a cube from text.

use std::str::FromStr;

use super::permutation::LANES;
use super::{COLUMNS, Cube, ROWS};
use crate::grid::Shape;
use crate::words::for_each_word;
use crate::{Error, quote};

const SHAPE: Shape = Shape {
    rows: ROWS,
    columns: COLUMNS,
    grid: "cube",
    cell: "sticker",
    help: "a cube is 18 rows of 3 stickers, as `4 7 1` or `471`: three rows for each of the faces \
           D U L F R B",
};

impl FromStr for Cube {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().eq_ignore_ascii_case("solved") {
            return Ok(Self::SOLVED);
        }
        let mut stickers = [0; LANES];
        let mut widths = [0u8; ROWS];
        let (mut rows, mut column) = (0, 0);
        for_each_word(text, |row, span| {
            if row == rows {
                (rows, column) = (rows + 1, 0);
            }
            if row >= ROWS {
                let message = "the cube has more than 18 rows";
                return Err(Error::new(span, message, SHAPE.help));
            }
            for at in span.clone() {
                let sticker = text.as_bytes()[at];
                if !IS_STICKER[usize::from(sticker)] {
                    return Err(not_a_sticker(text, at));
                }
                if column == COLUMNS {
                    let message = format!("row {rows} has more than 3 stickers");
                    return Err(Error::new(span, message, SHAPE.help));
                }
                stickers[row * COLUMNS + column] = sticker;
                column += 1;
            }
            // Only a whole row may be run together: in `12 3` a sticker may as well be missing.
            if span.len() == 2 {
                let message = format!(
                    "{} is neither a sticker nor a row",
                    quote(&text[span.clone()])
                );
                return Err(Error::new(span, message, SHAPE.help));
            }
            widths[row] = column as u8;
            Ok(())
        })?;
        SHAPE.check(text, &widths[..rows])?;
        Ok(Self(stickers))
    }
}

static IS_STICKER: [bool; 256] = {
    let mut table = [false; 256];
    let mut code = b'1';
    while code <= b'z' {
        table[code as usize] = code.is_ascii_alphanumeric();
        code += 1;
    }
    table
};

fn not_a_sticker(text: &str, at: usize) -> Error {
    let span = at..text.ceil_char_boundary(at + 1);
    let message = format!("invalid sticker {}", quote(&text[span.clone()]));
    let help = "a sticker is a digit from 1 to 9, or an ASCII letter";
    Error::new(span, message, help)
}
