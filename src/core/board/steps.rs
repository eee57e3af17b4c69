//! A board key by key, with what moved and merged.

use super::{Board, BoardPuzzle, Direction};
use crate::{Change, MAX_STEPS, State, Step};

impl BoardPuzzle {
    pub fn steps(&self) -> Option<Vec<Step>> {
        if self.directions.len() > MAX_STEPS {
            return None;
        }
        let mut board = self.board.clone();
        let mut score = 0;
        let mut steps = vec![Step::start(State::Board(board.clone()), Some(score))];
        for &direction in self.directions.iter() {
            let before = board.clone();
            score += board.play(&[direction]).score;
            steps.push(Step {
                name: Some(direction.name().to_owned()),
                state: State::Board(board.clone()),
                changes: changes(&before, &board, direction),
                score: Some(score),
            });
        }
        Some(steps)
    }
}

/// Compares the boards before and after a key. Tiles keep their order along a line, so each new
/// tile is the next old one, or else was made from the next two.
fn changes(before: &Board, after: &Board, direction: Direction) -> Vec<Change> {
    let size = after.size();
    let mut changes = vec![Change::Still; size * size];
    for line in 0..size {
        let mut old = before.tiles(direction, line);
        for ((row, column), exponent) in after.tiles(direction, line) {
            changes[row * size + column] = match old.next() {
                Some(same) if same == ((row, column), exponent) => Change::Still,
                Some((_, value)) if value == exponent => Change::Moved,
                _ => {
                    old.next();
                    Change::Merged
                }
            };
        }
    }
    changes
}
