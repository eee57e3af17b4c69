//! The `solve` program, as a library so that `cargo test` can lock a corpus with the very code that
//! `solve check` uses. The rules of the puzzles are in the `solve-core` crate.
//!
//! Data flows one way: `input` finds and reads files, `case` turns their text into outcomes,
//! `report` words those, and `output` writes files. `batch` runs that in parallel, for `commands`.

mod args;
mod batch;
mod case;
mod commands;
mod input;
mod output;
mod platform;
mod printable;
mod report;
mod show;
mod snapshot;
mod trial;

use std::process::ExitCode;

use report::{ClosedPipe, Console};
pub use snapshot::{Snapshot, for_each_snapshot};

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let mut console = Console::default();
    let result = if trial::is_supervisor() {
        trial::supervise()
    } else {
        commands::run(&mut console)
    };
    match result {
        Err(error) if !error.is::<ClosedPipe>() => {
            console.give_up(&error);
            ExitCode::from(2)
        }
        _ => ExitCode::from(console.tally().exit_code()),
    }
}
