//! Random cubes within the judge's constraints.

use super::geometry::STICKERS;
use super::judge::MAX_MOVES;
use super::permutation::LANES;
use super::turn::FACE_LAYERS;
use super::{Cube, CubePuzzle, Move};
use crate::rng::Rng;

impl CubePuzzle {
    pub fn random(rng: &mut Rng) -> Self {
        let mut stickers = [0; LANES];
        for at in 0..STICKERS {
            stickers[at] = b'1' + (at % 9) as u8;
            stickers.swap(at, rng.below(at + 1));
        }
        // The longest sequence comes up often, to expose solutions whose buffers are too small.
        let any = 1 + rng.below(MAX_MOVES);
        let count = rng.pick(&[any, any, any, MAX_MOVES]);
        let turns = (0..count).map(|_| Move::new(rng.below(FACE_LAYERS), rng.pick(&[1, 2, -1])));
        Self::new(Cube(stickers), turns.collect())
    }
}
