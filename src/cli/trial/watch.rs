//! Watches one run of a solution, inside a supervisor.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::process::{self, Family};
use super::{Limits, OUTPUT_LIMIT, Run};
use crate::printable::shown;

/// How often time and memory are checked. A runaway allocation gains some tens of MB in between.
const TICK: Duration = Duration::from_millis(5);

/// How long to wait for pipes to close after the last process is gone.
const GRACE: Duration = Duration::from_secs(1);

const TOKENS_KEPT: usize = 300;
const LONGEST_TOKEN: usize = 24;
const ERROR_TAIL: usize = 2048;

/// All that a supervisor waits for.
pub enum Event {
    Order(String),
    Stop,
    /// With the peak memory in kB.
    Exit(io::Result<(ExitStatus, u64)>, Instant),
    Output(Vec<u8>),
    ErrorTail(Vec<u8>),
}

pub struct Watcher {
    pub command: Vec<OsString>,
    pub sender: Sender<Event>,
    pub events: Receiver<Event>,
}

impl Watcher {
    /// Runs the solution, and leaves no process of it behind. `None` if told to stop meanwhile.
    pub fn watch(&self, input: &str, limits: Limits) -> Result<Option<Run>> {
        let started = Instant::now();
        let family = self.start(input)?;
        let (mut exit, mut output, mut errors) = (None::<(ExitStatus, Instant)>, None, None);
        let (mut memory_kb, mut is_stopped) = (0, false);
        while exit
            .is_none_or(|(_, at)| (output.is_none() || errors.is_none()) && at.elapsed() < GRACE)
        {
            match self.events.recv_timeout(TICK) {
                Ok(Event::Exit(result, at)) => {
                    family.end();
                    let (status, peak_kb) = result?;
                    (exit, memory_kb) = (Some((status, at)), memory_kb.max(peak_kb));
                }
                Ok(Event::Output(bytes)) => output = Some(bytes),
                Ok(Event::ErrorTail(bytes)) => errors = Some(bytes),
                Ok(Event::Stop | Event::Order(_)) => is_stopped = true,
                Err(_) => memory_kb = memory_kb.max(family.resident_kb()),
            }
            let is_over = started.elapsed() > limits.time
                || memory_kb > limits.memory_kb
                || output
                    .as_ref()
                    .is_some_and(|bytes| bytes.len() > OUTPUT_LIMIT);
            if exit.is_none() && (is_over || is_stopped) {
                family.kill();
            }
        }

        let (status, at) = exit.context("the solution could not be waited for")?;
        let is_whole = output.is_some() && errors.is_some();
        let output = output.unwrap_or_default();
        let tokens = || {
            output
                .split(|byte| matches!(byte, b' ' | b'\t'..=b'\r'))
                .filter(|token| !token.is_empty())
        };
        let text = |token: &[u8]| {
            String::from_utf8_lossy(&token[..token.len().min(LONGEST_TOKEN)]).into_owned()
        };
        Ok((!is_stopped).then(|| Run {
            fault: (!status.success()).then(|| status.to_string()),
            time: at - started,
            memory_kb,
            output_bytes: output.len(),
            token_count: tokens().count(),
            tokens: tokens().take(TOKENS_KEPT).map(text).collect(),
            error_tail: String::from_utf8_lossy(&errors.unwrap_or_default()).into_owned(),
            left_no_trace: is_whole && output.len() < 1 << 16,
        }))
    }

    fn start(&self, input: &str) -> Result<Family> {
        let (program, args) = self.command.split_first().context("no program was given")?;
        // One case is far smaller than a pipe, so this never blocks, even if the program never reads.
        let (stdin, mut feed) = io::pipe()?;
        feed.write_all(input.as_bytes())?;
        drop(feed);
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);

        let mut command = Command::new(program);
        command
            .args(args)
            .stdin(stdin)
            .stdout(stdout_end)
            .stderr(stderr_end);
        let (family, child) =
            Family::start(command).map_err(|error| cannot_start(program, &error))?;
        listen(&self.sender, move || {
            Event::Exit(process::wait(child), Instant::now())
        })?;
        listen(&self.sender, move || Event::Output(head(stdout)))?;
        listen(&self.sender, move || Event::ErrorTail(tail(stderr)))?;
        Ok(family)
    }
}

fn cannot_start(program: &OsStr, error: &io::Error) -> anyhow::Error {
    let name = shown(program.as_ref());
    if !name.contains('/') && std::fs::exists(program).unwrap_or(false) {
        return anyhow!(
            "cannot start {name}: {error}\nhelp: for the file in this folder, write ./{name}"
        );
    }
    anyhow!("cannot start {name}: {error}")
}

/// Waits for one event on a thread of its own, so that no full pipe can hold up another.
pub fn listen(
    sender: &Sender<Event>,
    wait: impl FnOnce() -> Event + Send + 'static,
) -> io::Result<()> {
    let sender = sender.clone();
    thread::Builder::new()
        .spawn(move || sender.send(wait()))
        .map(drop)
}

/// All that was printed, or just enough to show that it is too much.
fn head(pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    // After an error, what was read is all there is.
    let _ = pipe.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes);
    bytes
}

fn tail(mut pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Ok(1..) = pipe.by_ref().take(1 << 16).read_to_end(&mut bytes) {
        bytes.drain(..bytes.len().saturating_sub(ERROR_TAIL));
    }
    bytes
}
