//! Random boards with many merges.
//!
//! Tiles drawn evenly from 30 values would almost never merge. So each line, along the direction
//! of the key, keeps to a few neighbouring values and favours runs, gaps, full lines and 2^30.

use super::judge::{LARGEST_EXPONENT, SIZE};
use super::{Board, BoardPuzzle, Direction};
use crate::rng::Rng;

impl BoardPuzzle {
    pub fn random(rng: &mut Rng) -> Self {
        let direction = rng.pick(&Direction::ALL);
        let mut board = Board::empty(SIZE);
        for line in 0..SIZE {
            let gaps_in_eight = rng.pick(&[0, 0, 1, 2, 3, 4, 6, 7]);
            let anywhere = 1 + rng.below(LARGEST_EXPONENT.into()) as u8;
            let top = rng.pick(&[2, 3, 3, 4, 6, 11, anywhere, LARGEST_EXPONENT]);
            let mut exponent = top;
            for (row, column) in board.line(direction, line) {
                if rng.below(2) == 0 {
                    exponent = top.saturating_sub(rng.pick(&[0, 0, 1, 1, 2])).max(1);
                }
                if rng.below(8) >= gaps_in_eight {
                    board.cells[row][column] = exponent;
                }
            }
        }
        let directions = [direction].into();
        Self { board, directions }
    }
}
