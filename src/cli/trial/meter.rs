//! Adds up samples of a running program, and holds the totals to the limits.

use std::time::{Duration, Instant};

use super::{Limits, Verdict};
use crate::platform::process::Sample;

/// What a program has used so far.
pub struct Meter {
    limits: Limits,
    last: Sample,
    last_at: Instant,
    /// Over all of its processes.
    pub cpu_time: Duration,
    /// The most that its processes held together.
    pub memory_kb: u64,
    /// Time by the clock in which no thread was runnable. Waiting for a core is not part of it.
    idle_time: Duration,
}

impl Meter {
    /// For a program that has just started.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            last: Sample {
                is_runnable: true,
                ..Sample::default()
            },
            last_at: Instant::now(),
            cpu_time: Duration::ZERO,
            memory_kb: 0,
            idle_time: Duration::ZERO,
        }
    }

    /// Adds a sample that was taken just now.
    ///
    /// Processes are read one after another, so a sample can count a shared page twice or miss the
    /// one runnable thread. Memory and idleness therefore count only if two samples in a row agree.
    pub fn record(&mut self, sample: Sample) {
        let now = Instant::now();
        self.cpu_time = self.cpu_time.max(sample.cpu_time);
        let held_kb = sample.memory_kb.min(self.last.memory_kb);
        self.memory_kb = self.memory_kb.max(held_kb);
        if !sample.is_runnable && !self.last.is_runnable {
            self.idle_time += now.saturating_duration_since(self.last_at);
        }
        (self.last, self.last_at) = (sample, now);
    }

    /// Whether the program has slept or waited for too long.
    pub fn is_over_idle_limit(&self) -> bool {
        self.idle_time > self.limits.idle_time()
    }

    /// The first limit that has been passed.
    pub fn exceeded(&self) -> Option<Verdict> {
        if self.memory_kb > self.limits.memory_kb {
            Some(Verdict::MemoryLimit)
        } else if self.cpu_time > self.limits.time || self.is_over_idle_limit() {
            Some(Verdict::TimeLimit)
        } else {
            None
        }
    }
}
