//! Standard output, standard error and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstream::adapter::strip_bytes;
use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish};

use super::ci::Test;
use super::counts::{Count, Counts};

/// A run shorter than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// A run draws this many changes to snapshots.
const DIFFS: usize = 10;

/// Where some text goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    /// Standard output, byte for byte.
    Data,
    /// Standard output, in colour on a terminal.
    Styled,
    /// The same, for one diff. Only a run's first few are printed.
    Diff,
    /// Standard error, in colour on a terminal.
    Error,
}

/// Text to be printed, in its order across the streams.
#[derive(Default)]
pub struct Buffer {
    pub parts: Vec<(Stream, Vec<u8>)>,
    /// For a report that is printed only at the end of the run.
    pub tests: Vec<Test>,
    diffs: usize,
}

impl Buffer {
    /// The place to append to `stream`.
    pub fn on(&mut self, stream: Stream) -> &mut Vec<u8> {
        let last = self.parts.pop_if(|last| last.0 == stream);
        &mut self.parts.push_mut(last.unwrap_or((stream, Vec::new()))).1
    }

    pub fn line(&mut self, stream: Stream, text: &str) {
        self.on(stream).extend(text.as_bytes());
        self.on(stream).push(b'\n');
    }

    /// Adds a diff, which is not worked out if it could not be among the run's first few.
    pub fn diff(&mut self, diff: impl FnOnce() -> String) {
        self.diffs += 1;
        if self.diffs <= DIFFS {
            self.parts.push((Stream::Diff, diff().into_bytes()));
        }
    }
}

/// The process's own streams.
#[derive(Default)]
pub struct Console {
    progress: Progress,
    diffs: usize,
    /// Whoever read standard output, such as `head`, has seen enough. The run goes on in silence.
    is_closed: bool,
}

#[derive(Default)]
enum Progress {
    #[default]
    Off,
    Due(Instant, Count, Box<dyn FnOnce() -> u64 + Send>),
    Shown(ProgressBar, Count),
}

impl Console {
    pub fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<()> {
        self.diffs += usize::from(stream == Stream::Diff);
        if self.is_closed || (stream == Stream::Diff && self.diffs > DIFFS) {
            return Ok(());
        }
        let write = || match stream {
            Stream::Data => write_plain(io::stdout(), bytes),
            Stream::Styled | Stream::Diff => write_styled(io::stdout(), bytes),
            Stream::Error => write_styled(io::stderr(), bytes),
        };
        let written = match &self.progress {
            Progress::Shown(bar, _) if stream == Stream::Error || io::stdout().is_terminal() => {
                bar.suspend(write)
            }
            _ => write(),
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed = stream != Stream::Error;
                Ok(())
            }
            _ if stream == Stream::Error => written.context("cannot write to standard error"),
            _ => written.context("cannot write to standard output"),
        }
    }

    pub fn track(&mut self, done: Count, total: Box<dyn FnOnce() -> u64 + Send>) {
        if io::stderr().is_terminal() {
            self.progress = Progress::Due(Instant::now() + PROGRESS_DELAY, done, total);
        }
    }

    pub fn advance(&mut self, counts: &Counts) {
        self.progress = match std::mem::take(&mut self.progress) {
            Progress::Due(when, done, total) if Instant::now() >= when => {
                let bar = ProgressBar::new(total()).with_finish(ProgressFinish::AndClear);
                Progress::Shown(bar, done)
            }
            other => other,
        };
        if let Progress::Shown(bar, done) = &self.progress {
            bar.set_position(counts.get(*done));
        }
    }

    pub fn end_progress(&mut self) {
        self.progress = Progress::Off;
    }
}

fn write_plain(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes).and_then(|()| stream.flush())
}

fn write_styled(stream: impl RawStream + AsLockedWrite, bytes: &[u8]) -> io::Result<()> {
    match AutoStream::choice(&stream) {
        // In memory, so that the text goes out in one write and not one for each colour.
        ColorChoice::Never => write_plain(stream, &strip_bytes(bytes).into_vec()),
        choice => write_plain(AutoStream::new(stream, choice), bytes),
    }
}
