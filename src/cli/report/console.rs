//! Standard output, standard error and the progress bar.

use std::cell::Cell;
use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use serde::Serialize;

use super::{Count, Report, Tally, diagnostic, json};

/// A run shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Where a run's reports end up. It keeps their total.
#[derive(Default)]
pub struct Console {
    pub quiet: bool,
    tally: Tally,
    progress: Progress,
    /// Whoever read standard output, such as `head`, has seen enough. Nothing more is printed.
    is_closed: Cell<bool>,
}

/// Ends a run whose output nobody reads.
#[derive(Debug)]
pub struct ClosedPipe;

impl fmt::Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("standard output was closed")
    }
}

#[derive(Default)]
enum Progress {
    #[default]
    Off,
    Due(Instant, Count, Box<dyn FnOnce() -> u64 + Send>),
    Shown(ProgressBar, Count),
}

impl Console {
    /// Shows a bar of `done` if the run turns out long. Only then is `total` worked out, since that
    /// may take a walk of its own.
    pub fn track(&mut self, done: Count, total: impl FnOnce() -> u64 + Send + 'static) {
        if !self.quiet && io::stderr().is_terminal() {
            self.progress = Progress::Due(Instant::now() + PATIENCE, done, Box::new(total));
        }
    }

    /// For runs that are only worth their output. Others finish their work in silence.
    pub fn stop_if_unread(&self) -> Result<()> {
        ensure!(!self.is_closed.get(), ClosedPipe);
        Ok(())
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn count(&mut self, count: Count) {
        self.tally.add(count, 1);
    }

    /// Prints a report, and hands back what it found.
    pub fn emit<T>(&mut self, report: Report<T>) -> Result<Vec<T>> {
        self.tally.merge(&report.tally);
        let mut printed = 0;
        for (after, note) in &report.notes {
            self.print(&report.out[printed..*after])?;
            self.note(note)?;
            printed = *after;
        }
        self.print(&report.out[printed..])?;
        self.advance();
        Ok(report.found)
    }

    /// Writes to standard output, byte for byte.
    pub fn print(&self, bytes: &[u8]) -> Result<()> {
        let is_read = self.write(io::stdout(), bytes);
        self.is_closed
            .set(!is_read.context("cannot write to standard output")?);
        Ok(())
    }

    /// Writes to standard output, in colour on a terminal.
    pub fn print_styled(&self, text: &str) -> Result<()> {
        self.print(&restyle(text, AutoStream::choice(&io::stdout()))?)
    }

    /// Writes a line of JSON to standard output.
    pub fn print_json(&self, value: &impl Serialize) -> Result<()> {
        let mut line = Vec::new();
        json::line(&mut line, value)?;
        self.print(&line)
    }

    /// Writes lines to standard error, in colour on a terminal.
    pub fn note(&self, text: &str) -> Result<()> {
        let bytes = restyle(&format!("{text}\n"), AutoStream::choice(&io::stderr()))?;
        self.write(io::stderr(), &bytes)
            .map(drop)
            .context("cannot write to standard error")
    }

    /// Ends the run with the summary of its tally.
    pub fn summarise(&mut self) -> Result<()> {
        self.conclude(&self.tally.summary())
    }

    /// Ends the run with `text`.
    pub fn conclude(&mut self, text: &str) -> Result<()> {
        self.progress = Progress::Off;
        self.note(text)
    }

    /// Says why the run could not be done.
    pub fn give_up(&mut self, error: &anyhow::Error) {
        self.is_closed.set(false);
        // If standard error is what failed, only the exit code is left to tell.
        let _ = self.conclude(&diagnostic::line(&format!("{error:#}")));
    }

    /// Returns whether anyone is still reading.
    fn write(&self, mut stream: impl Write + IsTerminal, bytes: &[u8]) -> io::Result<bool> {
        if self.is_closed.get() {
            return Ok(false);
        }
        let bar = match &self.progress {
            Progress::Shown(bar, _) if !bytes.is_empty() && stream.is_terminal() => Some(bar),
            _ => None,
        };
        let mut write = || stream.write_all(bytes).and_then(|()| stream.flush());
        let written = match bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
            other => other.map(|()| true),
        }
    }

    fn advance(&mut self) {
        self.progress = match std::mem::take(&mut self.progress) {
            Progress::Due(when, done, total) if Instant::now() >= when => {
                let bar = ProgressBar::new(total()).with_finish(ProgressFinish::AndClear);
                Progress::Shown(bar, done)
            }
            other => other,
        };
        if let Progress::Shown(bar, done) = &self.progress {
            bar.set_position(self.tally.get(*done));
        }
    }
}

/// Keeps or drops the colours in memory, so that the text goes out in one write.
fn restyle(text: &str, choice: ColorChoice) -> io::Result<Vec<u8>> {
    let mut stream = AutoStream::new(Vec::new(), choice);
    stream.write_all(text.as_bytes())?;
    Ok(stream.into_inner())
}
