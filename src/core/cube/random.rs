//! Random cubes within the judge's constraints.

use super::geometry::STICKERS;
use super::judge::MOST_MOVES;
use super::permutation::LANES;
use super::turn::FACE_LAYERS;
use super::{Cube, CubePuzzle, Move};
use crate::dice::Dice;

impl CubePuzzle {
    pub fn random(dice: &mut Dice) -> Self {
        let mut stickers = [0; LANES];
        for at in 0..STICKERS {
            stickers[at] = b'1' + (at % 9) as u8;
            stickers.swap(at, dice.below(at + 1));
        }
        // The longest sequence comes up often, since that is where buffers run out.
        let any = 1 + dice.below(MOST_MOVES);
        let count = dice.pick(&[any, any, any, MOST_MOVES]);
        let turns = (0..count).map(|_| Move::new(dice.below(FACE_LAYERS), dice.pick(&[1, 2, -1])));
        Self::new(Cube(stickers), turns.collect())
    }
}
