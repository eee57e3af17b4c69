//! Either puzzle in the form that the wrong rules work on.

use crate::puzzle::AnyPuzzle;
use crate::rng::Rng;
use crate::{Kind, Puzzle, board, cube};

/// A puzzle within its judge's constraints, with the right answer.
#[derive(Clone)]
pub(super) enum Case {
    Board(Box<board::mistakes::Case>),
    Cube(cube::mistakes::Case),
}

impl Case {
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        match &puzzle.0 {
            AnyPuzzle::Board(puzzle) => board::mistakes::Case::of(puzzle).map(Self::board),
            AnyPuzzle::Cube(puzzle) => cube::mistakes::Case::of(puzzle).map(Self::Cube),
        }
    }

    fn board(case: board::mistakes::Case) -> Self {
        Self::Board(case.into())
    }

    /// The stored cases that expose the whole catalogue.
    pub fn strong(kind: Kind) -> Vec<Self> {
        match kind {
            Kind::Board => board::mistakes::strong().map(Self::board).collect(),
            Kind::Cube => cube::mistakes::strong().map(Self::Cube).collect(),
        }
    }

    pub fn probes(kind: Kind) -> Vec<Self> {
        match kind {
            Kind::Board => board::mistakes::probes().map(Self::board).collect(),
            Kind::Cube => cube::mistakes::probes().map(Self::Cube).collect(),
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        Puzzle(match self {
            Self::Board(case) => AnyPuzzle::Board(case.puzzle()),
            Self::Cube(case) => AnyPuzzle::Cube(case.puzzle()),
        })
    }

    /// Whether the key or turn with this number is among the moves.
    pub fn uses(&self, number: usize) -> bool {
        match self {
            Self::Board(case) => case.key as usize == number,
            Self::Cube(case) => case.turns.contains(&number),
        }
    }

    /// The case with one small random change.
    pub fn varied(&self, rng: &mut Rng) -> Self {
        match self {
            Self::Board(case) => Self::board(case.varied(rng)),
            Self::Cube(case) => Self::Cube(case.varied(rng)),
        }
    }
}
