//! One square of a grid, and how it is spelt.

use std::fmt;

/// The largest tile is 2^48.
pub(crate) const MAX_EXPONENT: u8 = 48;

/// The longest spelling, 2^48, has 15 digits, which leaves room for the space after it.
pub(crate) const SPELLING: usize = 16;

/// A board's tile or a cube's sticker.
///
/// ```
/// let cell = solve_core::Kind::Board.read("2 1024\n0 0")?.cell(0, 1).unwrap();
/// assert_eq!((cell.as_str(), cell.tile()), ("1024", Some(1024)));
/// # Ok::<(), solve_core::Error>(())
/// ```
// A tile is its exponent, 0 when empty, and a sticker is its ASCII code. The ranges do not meet:
// the lowest sticker, `1`, is 49.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(pub(crate) u8);

/// Each cell's text, padded with spaces, and its length. A fixed width lets the reader compare,
/// and the printer copy, a whole spelling with no branch on its length.
static SPELLINGS: [([u8; SPELLING], u8); 256] = {
    let mut table = [([b' '; SPELLING], 1); 256];
    let mut code = 0;
    while code < table.len() {
        if code == 0 {
            table[code].0[0] = b'0';
        } else if code > MAX_EXPONENT as usize {
            table[code].0[0] = code as u8;
        } else {
            let mut value = 1u64 << code;
            let mut place = value.ilog10() as usize + 1;
            table[code].1 = place as u8;
            while place > 0 {
                place -= 1;
                table[code].0[place] = b'0' + (value % 10) as u8;
                value /= 10;
            }
        }
        code += 1;
    }
    table
};

/// The same without the padding. No cell has a code beyond ASCII.
static TEXTS: [&str; 256] = {
    let mut texts = [""; 256];
    let mut code = 0;
    while code < texts.len() {
        let (padded, length) = Cell(code as u8).spelling();
        if let Ok(text) = str::from_utf8(padded.split_at(length).0) {
            texts[code] = text;
        }
        code += 1;
    }
    texts
};

impl Cell {
    /// The cell as it is written in a grid.
    pub fn as_str(self) -> &'static str {
        TEXTS[usize::from(self.0)]
    }

    /// A tile's value, 0 for an empty square. `None` for a sticker.
    pub fn tile(self) -> Option<u64> {
        (self.0 <= MAX_EXPONENT).then(|| tile_value(self.0))
    }

    /// The text padded with spaces, and its length without them.
    pub(crate) const fn spelling(self) -> (&'static [u8; SPELLING], usize) {
        let (padded, length) = &SPELLINGS[self.0 as usize];
        (padded, *length as usize)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// 2^exponent, but 0 for the exponent 0 of an empty square.
pub(crate) fn tile_value(exponent: u8) -> u64 {
    (1 << exponent) & !1
}
