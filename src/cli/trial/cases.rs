//! The cases that solutions are run on.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use solve_core::{Kind, Puzzle};

use crate::batch::Spool;
use crate::printable::case_label;

/// A puzzle within its judge's constraints, and where it is from.
#[derive(Clone, Serialize, Deserialize)]
pub struct TestCase {
    pub file: Option<String>,
    pub line: Option<usize>,
    pub name: Option<String>,
    pub description: Option<String>,
    pub puzzle: Puzzle,
}

impl TestCase {
    /// A case that is in no file.
    pub fn made(name: String, puzzle: Puzzle) -> Self {
        Self {
            file: None,
            line: None,
            name: Some(name),
            description: None,
            puzzle,
        }
    }

    /// What to call the case in a message.
    pub fn label(&self) -> String {
        case_label(self.file.as_deref(), self.name.as_deref())
    }
}

/// Listed cases, and then random ones. They can be gone through any number of times.
pub struct TestCases {
    pub kind: Kind,
    pub listed: Spool<TestCase>,
    pub random: u64,
    pub seed: u64,
}

impl TestCases {
    pub fn len(&self) -> u64 {
        self.listed.len().saturating_add(self.random)
    }

    pub fn items(&mut self) -> Result<impl Iterator<Item = Result<TestCase>>> {
        let (kind, seed) = (self.kind, self.seed);
        let random = (0..self.random).map(move |index| {
            let name = format!("random {} of seed {seed}", index + 1);
            Ok(TestCase::made(name, Puzzle::random(kind, seed, index)))
        });
        Ok(self.listed.items()?.chain(random))
    }
}
