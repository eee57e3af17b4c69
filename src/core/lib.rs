#![doc = include_str!("README.md")]

mod board;
mod cell;
mod cube;
mod dice;
mod error;
mod grid;
mod judge;
mod puzzle;
mod state;
mod step;
mod words;

pub use board::{Board, Direction, Play};
pub use cell::Cell;
pub use cube::{Cube, Move, Moves};
pub use error::{Error, quote};
pub use judge::{Breach, JudgeForm, read_judge_answers, read_judge_input};
pub use puzzle::{Answer, Puzzle};
pub use state::{Kind, State};
pub use step::{Change, MAX_STEPS, Panel, Step};
