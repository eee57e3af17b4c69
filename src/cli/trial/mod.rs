//! Runs someone's solution on a case, and judges what it did.
//!
//! A `Solution` hands each run to a `supervisor` process. There, `watch` follows the program, with
//! `capture` for what it prints and `meter` for what it uses.

mod capture;
mod describe;
mod meter;
mod shrink;
mod supervisor;
mod watch;

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use enum_map::Enum;
use serde::{Deserialize, Serialize};
pub use shrink::{Wrong, shrink};
use solve_core::Puzzle;
use supervisor::Supervisor;
pub use supervisor::{is_supervisor, supervise};
use watch::Request;

/// Someone's program, and what it is allowed.
pub struct Solution<'a> {
    command: &'a [OsString],
    limits: Limits,
    idle: Mutex<Vec<Supervisor>>,
}

/// What one run may use, over all of its processes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident memory.
    pub memory_kb: u64,
}

impl Limits {
    /// How long a program may sleep or wait, which takes no CPU time.
    fn idle_time(self) -> Duration {
        let twice = self.time.saturating_mul(2);
        twice.saturating_add(Duration::from_secs(1))
    }
}

/// What one run of a program did. Nothing that it printed is kept if it was accepted.
#[derive(Default, Serialize, Deserialize)]
pub struct Run {
    /// What the verdict does not say: how it crashed, or that it ran out of time by waiting.
    pub fault: Option<String>,
    /// The CPU time of all of its processes.
    pub time: Duration,
    /// The peak of its resident memory.
    pub memory_kb: u64,
    /// How many tokens it printed.
    pub token_count: usize,
    /// The first of them, up to twice as many as the answer has.
    pub tokens: Vec<String>,
    /// The first 4 KiB of its standard output.
    pub output_head: String,
    /// The last 2 KiB of its standard error.
    pub error_tail: String,
}

/// The judge's word on one run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Enum, Serialize, Deserialize)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    /// The abbreviation that judges use.
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
        }
    }
}

/// A run and its verdict.
#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub run: Run,
    pub verdict: Verdict,
}

impl<'a> Solution<'a> {
    /// `command` is a program and its arguments. Nothing is started yet.
    pub fn new(command: &'a [OsString], limits: Limits) -> Self {
        Self {
            command,
            limits,
            idle: Mutex::default(),
        }
    }

    /// Gives the program `input`, which is `puzzle` as judge text.
    /// Many threads may call this at once.
    pub fn try_on(&self, puzzle: &Puzzle, input: &str) -> Result<Trial> {
        let answer = puzzle.solve().state;
        let cells = answer.cells().flatten();
        let request = Request {
            input: input.to_owned(),
            answer: cells.map(|cell| cell.as_str().to_owned()).collect(),
            limits: self.limits,
        };
        let mut supervisor = self.take_supervisor()?;
        let trial = supervisor.run(&request)?;
        self.idle().push(supervisor);
        Ok(trial)
    }

    fn take_supervisor(&self) -> Result<Supervisor> {
        // The lock is held while one starts. On macOS a new pipe is inheritable for a moment, and a
        // supervisor would never see the end of a pipe that another had inherited.
        let mut idle = self.idle();
        idle.pop()
            .map_or_else(|| Supervisor::start(self.command), Ok)
            .context("cannot start a process")
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Supervisor>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
