//! Runs someone's solution on a case, and judges what it did.

mod describe;
mod process;
mod shrink;
mod supervisor;
mod watch;

use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
pub use shrink::{Wrong, shrink};
use solve_core::Puzzle;
use supervisor::Supervisor;
pub use supervisor::{is_supervisor, supervise};

/// The most that a solution may print.
const OUTPUT_LIMIT: usize = 8 << 20;

/// Someone's program, and what it is allowed.
pub struct Solution<'a> {
    command: &'a [OsString],
    limits: Limits,
    idle: Mutex<Vec<Supervisor>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory_kb: u64,
}

/// What one run of a program did.
#[derive(Serialize, Deserialize)]
pub struct Run {
    /// How it ended, unless with exit code 0.
    fault: Option<String>,
    pub time: Duration,
    pub memory_kb: u64,
    output_bytes: usize,
    /// How many tokens it printed, and the first of them: more than any right answer has.
    token_count: usize,
    tokens: Vec<String>,
    error_tail: String,
    /// Whether its supervisor is as good as new: not grown by a large output, nor still reading.
    left_no_trace: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        ["AC", "WA", "RE", "TLE", "MLE", "OLE"][self as usize]
    }
}

/// A run and its verdict.
pub struct Trial {
    pub run: Run,
    pub verdict: Verdict,
}

impl<'a> Solution<'a> {
    pub fn new(command: &'a [OsString], limits: Limits) -> Self {
        let idle = Mutex::default();
        Self {
            command,
            limits,
            idle,
        }
    }

    fn run(&self, input: &str) -> Result<Run> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let supervisor = waiting.map_or_else(|| Supervisor::start(self.command), Ok);
        let mut supervisor = supervisor.context("cannot start a process")?;
        let run = supervisor.run(input, self.limits)?;
        if run.left_no_trace {
            idle().push(supervisor);
        }
        Ok(run)
    }

    /// Gives the program `input`, which is `puzzle` as judge text.
    pub fn try_on(&self, puzzle: &Puzzle, input: &str) -> Result<Trial> {
        let mut run = self.run(input)?;
        let answer = puzzle.solve().state;
        let right = answer.cells().flatten().map(|cell| cell.as_str());
        // A program that is stopped at a limit dies of that, so the limits come first.
        let verdict = if run.output_bytes > OUTPUT_LIMIT {
            Verdict::OutputLimit
        } else if run.memory_kb > self.limits.memory_kb {
            Verdict::MemoryLimit
        } else if run.time > self.limits.time {
            Verdict::TimeLimit
        } else if run.fault.is_some() {
            Verdict::RuntimeError
        } else if right.ne(&run.tokens) {
            Verdict::WrongAnswer
        } else {
            run.tokens = Vec::new();
            Verdict::Accepted
        };
        Ok(Trial { run, verdict })
    }
}
