//! What `linux` offers, for macOS and the other Unix systems. These have no portable way to list or
//! measure running processes, so a program is measured only once it has ended.

use std::fs::File;
use std::io;

use nix::unistd::Pid;

use super::Sample;

/// Does nothing: a process that leaves its group is not followed.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

/// A regular file that has no name.
pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// The system's hard limit is the only bound.
pub fn largest_stack() -> u64 {
    u64::MAX
}

/// None can be found.
pub fn descendants() -> Vec<Pid> {
    Vec::new()
}

/// Reports an idle program, so that the clock limit ends one that runs forever.
pub fn sample(_first: Option<Pid>) -> Sample {
    Sample::default()
}
