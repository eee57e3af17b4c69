//! Case files: from their text to each case's outcome, and from puzzles back to text.

mod document;
mod fields;
mod syntax;
mod value;
mod write;

use std::ops::Range;

pub use document::solve;
use solve_core::{Answer, Error, Kind, Puzzle, State};
pub use syntax::conflict_marker;
pub use write::{Draft, template, to_toml};

/// What became of one case.
pub struct Outcome {
    pub name: Option<Name>,
    /// The puzzle, if the case got far enough to tell.
    pub kind: Option<Kind>,
    pub fate: Fate,
}

/// A case's name, and where the file gives it.
pub struct Name {
    pub text: String,
    span: Range<usize>,
}

/// How a case ended. Errors point into the text of its file.
pub enum Fate {
    Solved(Box<Solved>),
    /// Refused, with a message that holds the `wanted` text of its `expect_error`.
    Refused {
        error: Error,
        wanted: String,
    },
    /// Solved, against what its `expect` or `expect_error` says.
    Mismatch {
        solved: Box<Solved>,
        error: Error,
        expected: Option<Box<State>>,
    },
    Invalid(Error),
}

/// A valid case and its answer.
pub struct Solved {
    pub description: Option<String>,
    pub puzzle: Puzzle,
    pub answer: Answer,
}

impl Outcome {
    /// A fault that belongs to no named case.
    pub fn invalid(error: Error) -> Self {
        Self {
            name: None,
            kind: None,
            fate: Fate::Invalid(error),
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_ref().map(|name| name.text.as_str())
    }

    pub fn solved(&self) -> Option<&Solved> {
        match &self.fate {
            Fate::Solved(solved) | Fate::Mismatch { solved, .. } => Some(solved),
            Fate::Refused { .. } | Fate::Invalid(_) => None,
        }
    }

    pub fn error(&self) -> Option<&Error> {
        match &self.fate {
            Fate::Solved(_) => None,
            Fate::Refused { error, .. } | Fate::Mismatch { error, .. } | Fate::Invalid(error) => {
                Some(error)
            }
        }
    }

    /// Whether the case did what it says it should.
    pub fn is_ok(&self) -> bool {
        matches!(self.fate, Fate::Solved(_) | Fate::Refused { .. })
    }
}
