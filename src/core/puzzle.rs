//! Either puzzle behind one type. Each method is one arm a puzzle.

use crate::board::BoardPuzzle;
use crate::cube::CubePuzzle;
use crate::dice::Dice;
use crate::{Breach, Error, JudgeForm, Kind, Play, State, Step};

/// A start state and the moves to make on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle(pub(crate) Either);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Either {
    Board(BoardPuzzle),
    Cube(CubePuzzle),
}

/// Where a puzzle's moves lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The state after the last move.
    pub state: State,
    /// The score, in a puzzle that keeps one.
    pub play: Option<Play>,
}

impl Puzzle {
    /// Reads `moves` in the notation of `start`'s puzzle.
    pub fn new(start: State, moves: &str) -> Result<Self, Error> {
        Ok(Self(match start {
            State::Board(board) => Either::Board(BoardPuzzle::new(board, moves)?),
            State::Cube(cube) => Either::Cube(CubePuzzle::new(cube, moves.parse()?)),
        }))
    }

    /// Case number `index` of the endless series that `seed` names. It lies within the judge's
    /// constraints, and is the same on every platform.
    ///
    /// ```
    /// use solve_core::{Kind, Puzzle};
    /// assert_eq!(Puzzle::random(Kind::Cube, 7, 0).check_constraints(), Ok(()));
    /// ```
    pub fn random(kind: Kind, seed: u64, index: u64) -> Self {
        let dice = &mut Dice::new(seed, index);
        Self(match kind {
            Kind::Board => Either::Board(BoardPuzzle::random(dice)),
            Kind::Cube => Either::Cube(CubePuzzle::random(dice)),
        })
    }

    /// The state before the first move.
    pub fn start(&self) -> State {
        match &self.0 {
            Either::Board(puzzle) => State::Board(puzzle.board.clone()),
            Either::Cube(puzzle) => State::Cube(puzzle.cube),
        }
    }

    /// The moves, as text that [`Puzzle::new`] reads back.
    pub fn moves(&self) -> String {
        match &self.0 {
            Either::Board(puzzle) => puzzle.keys(),
            Either::Cube(puzzle) => puzzle.moves.to_string(),
        }
    }

    /// Makes the moves.
    pub fn solve(&self) -> Answer {
        match &self.0 {
            Either::Board(puzzle) => puzzle.solve(),
            Either::Cube(puzzle) => puzzle.solve(),
        }
    }

    /// The start, then the state after each move. `None` past [`MAX_STEPS`](crate::MAX_STEPS).
    ///
    /// ```
    /// use solve_core::{Kind, Puzzle};
    /// let steps = Puzzle::new(Kind::Cube.read("solved")?, "[R, U]")?.steps().unwrap();
    /// let names: Vec<String> = steps.into_iter().filter_map(|step| step.name).collect();
    /// assert_eq!(names, ["R", "U", "R'", "U'"]);
    /// # Ok::<(), solve_core::Error>(())
    /// ```
    pub fn steps(&self) -> Option<Vec<Step>> {
        match &self.0 {
            Either::Board(puzzle) => puzzle.steps(),
            Either::Cube(puzzle) => puzzle.steps(),
        }
    }

    /// Says how the puzzle lies outside its judge's constraints, if it does.
    pub fn check_constraints(&self) -> Result<(), Breach> {
        match &self.0 {
            Either::Board(puzzle) => puzzle.check_constraints(),
            Either::Cube(puzzle) => puzzle.check_constraints(),
        }
    }

    /// The puzzle as its judge would put it, in plain ASCII. The answer to it is the display of
    /// [`Answer::state`].
    pub fn judge_input(&self, form: JudgeForm) -> Result<String, Breach> {
        match &self.0 {
            Either::Board(puzzle) => puzzle.judge_input(),
            Either::Cube(puzzle) => puzzle.judge_input(form),
        }
    }

    /// Smaller puzzles like this one, the boldest cuts first. If this one is within the judge's
    /// constraints, so are they. Taking one of them again and again comes to an end.
    pub fn smaller(&self) -> Vec<Self> {
        match &self.0 {
            Either::Board(puzzle) => wrap(puzzle.smaller(), Either::Board),
            Either::Cube(puzzle) => wrap(puzzle.smaller(), Either::Cube),
        }
    }
}

fn wrap<T>(puzzles: Vec<T>, arm: fn(T) -> Either) -> Vec<Puzzle> {
    puzzles.into_iter().map(arm).map(Puzzle).collect()
}
