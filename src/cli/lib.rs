//! The `solve` program, as a library so that `cargo test` can lock a corpus with the very code that
//! `solve check` uses. The rules of the puzzles are in the `solve-core` crate.
//!
//! `input` finds and reads files, `case` turns their text into outcomes, `report` words those, and
//! `output` writes files. `batch` runs that in parallel, for `commands`.

mod args;
mod batch;
mod case;
mod commands;
mod diagnostic;
mod input;
mod output;
mod platform;
mod printable;
mod report;
mod shell;
mod show;
mod snapshot;
mod trial;

use std::process::ExitCode;

use args::{Args, FormatName};
use report::Reporter;
pub use snapshot::{Snapshot, for_each_snapshot};

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let mut reporter = Reporter::new(FormatName::Text, false);
    let result = if trial::is_supervisor() {
        trial::supervise()
    } else {
        let args = Args::from_process();
        let (common, format) = args.reporting();
        reporter = Reporter::new(format, common.is_some_and(|common| common.quiet));
        commands::run(args, &mut reporter)
    };
    match result.and_then(|()| reporter.finish()) {
        Ok(()) => ExitCode::from(reporter.exit_code()),
        Err(error) => {
            reporter.give_up(&error);
            ExitCode::from(2)
        }
    }
}
