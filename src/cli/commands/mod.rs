//! One file to a command.

mod bless;
mod check;
mod export;
mod generate;
mod import;
mod judge;
mod new;
mod run;
mod show;
mod test;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{CommandFactory, Parser};

use crate::args::{Args, Command, Pace};
use crate::input::Reader;
use crate::printable::shown;
use crate::report::Console;

/// Runs the command that the process's arguments name.
pub fn run(console: &mut Console) -> Result<()> {
    // `judge` is started once a case, and setting up the parser would be a tenth of its time.
    if std::env::args_os().skip(1).eq(["judge"]) {
        return judge::run(console);
    }
    let args = Args::parse();
    match args.command {
        None => {
            refuse_mistyped_command(&args.run.cases.paths)?;
            run::run(&args.run, console)
        }
        Some(Command::Check(args)) => check::run(&args, console),
        Some(Command::Bless(args)) => bless::run(&args, console),
        Some(Command::Judge) => judge::run(console),
        Some(Command::New(args)) => new::run(&args, console),
        Some(Command::Import(args)) => import::run(&args, console),
        Some(Command::Export(args)) => export::run(&args, console),
        Some(Command::Gen(args)) => generate::run(&args, console),
        Some(Command::Show(args)) => show::run(&args, console),
        Some(Command::Test(args)) => test::run(&args, console),
        Some(Command::Completions { shell }) => {
            // Into memory, because the generator panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "solve", &mut script);
            console.print(&script)
        }
    }
}

/// The parser takes a misspelt or misplaced command for a path.
fn refuse_mistyped_command(paths: &[PathBuf]) -> Result<()> {
    if let Some(word) = paths.first().filter(|path| !path.exists()) {
        let (word, all) = (shown(word), Args::command());
        let mut names = all.get_subcommands().map(clap::Command::get_name);
        if let Some(name) = names.find(|name| strsim::osa_distance(name, &word) <= 1) {
            bail!(
                "cannot open {word}: no such path\nhelp: for the command, start with `solve {name}`"
            );
        }
    }
    Ok(())
}

impl Pace {
    /// Puts `-j` and `-q` into effect, for workers that each keep their open files to themselves.
    pub fn apply(&self, console: &mut Console) -> Result<()> {
        self.apply_with(console, Reader::stop_sharing_descriptors)
    }

    /// The same, with `prepare` called on each worker first.
    pub fn apply_with(&self, console: &mut Console, prepare: fn()) -> Result<()> {
        console.quiet = self.quiet;
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.unwrap_or(0).into())
            .start_handler(move |_| prepare())
            .build_global()
            .context("cannot start the threads; try a smaller -j")
    }
}
