//! Shorter sequences to try in place of one that a solution gets wrong.

use super::{CubePuzzle, Move};

impl CubePuzzle {
    /// Each has fewer moves, and at least one.
    pub fn smaller(&self) -> Vec<Self> {
        let turns = self.moves.written_out().unwrap_or_default();
        if turns.len() < 2 {
            return Vec::new();
        }
        // Each move alone, from the state just before it, so that a faulty move has the same input.
        let mut cube = self.cube;
        let mut smaller = Vec::new();
        for &turn in &turns {
            smaller.push(Self::new(cube, turn.into()));
            cube = cube.turn(turn);
        }
        for at in 0..turns.len() {
            let rest: Vec<Move> = [&turns[..at], &turns[at + 1..]].concat();
            smaller.push(Self::new(self.cube, rest.into_iter().collect()));
        }
        smaller
    }
}
