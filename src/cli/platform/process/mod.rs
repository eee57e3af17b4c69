//! Starts a program, measures it and ends it, together with every process that it starts.
//!
//! Each platform has the same three types:
//!
//! - `SupervisorProcess` is a child of `solve` that does not outlive it.
//! - `Launcher` is made once in such a child, and starts one program at a time.
//! - `ProcessTree` is that program and all that it starts. Dropping it kills them.
//!
//! No limit is set on address space, since runtimes such as Java's reserve far more than they use.
//! The caller samples the tree, and ends it at a limit.

mod ffi;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod posix;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::time::Duration;

#[cfg(unix)]
pub use unix::{Launcher, ProcessTree, SupervisorProcess};
#[cfg(windows)]
pub use windows::{Launcher, ProcessTree, SupervisorProcess};

/// The most that is read from a pipe at once.
const READ_SIZE: usize = 16 << 10;

/// One of a program's two outputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// What a process tree is using at one moment.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// User and system time so far, including that of processes which have ended.
    pub cpu_time: Duration,
    /// Resident memory.
    pub memory_kb: u64,
    /// Whether any thread is running or waiting for a core.
    pub is_runnable: bool,
}

/// What a process tree used in all.
pub struct Usage {
    /// User and system time.
    pub cpu_time: Duration,
    /// The peak resident memory of the first process. On Unix, that of a process which it waited
    /// for, if greater.
    pub peak_memory_kb: u64,
}
