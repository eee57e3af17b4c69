//! Each run of a solution is watched by a fresh, tiny copy of this program.
//!
//! The kernel counts a parent's memory into its child's peak, so the parent must be small. A parent
//! of its own also knows exactly which stray processes are this run's. And since it reads a pipe
//! from `solve`, it learns at once when `solve` is gone, whatever killed it, and ends them all.

use std::ffi::OsString;
use std::io::{self, BufRead, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, anyhow};

use super::process::{self, Family};
use super::{Limits, OUTPUT_LIMIT, Run};
use crate::printable::shown;

/// The name that a supervisor is started under.
const NAME: &str = "solve-supervisor";

/// How often time and memory are checked. A runaway allocation gains some tens of MB in between.
const TICK: Duration = Duration::from_millis(5);

/// How long to wait for pipes to close after the last process is gone.
const GRACE: Duration = Duration::from_secs(1);

const TOKENS_KEPT: usize = 300;
const LONGEST_TOKEN: usize = 24;
const ERROR_TAIL: usize = 2048;

/// Runs `command` on `input`, under a supervisor.
pub fn run(command: &[OsString], input: &str, limits: Limits) -> Result<Run> {
    let mut supervisor = Command::new(env::current_exe()?);
    supervisor
        .args(command)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child =
        process::start_apart(&mut supervisor, NAME).context("cannot start a process")?;
    // Held open until the reply is in, since its closing is the sign to give up.
    let mut lifeline = child.stdin.take().context("no pipe to the supervisor")?;
    let order = serde_json::to_string(&(input, limits))? + "\n";
    // If this fails the supervisor is dead, which its missing reply tells.
    let _ = lifeline.write_all(order.as_bytes());
    let reply = child.wait_with_output()?;
    let reply: Result<Run, String> = serde_json::from_slice(&reply.stdout).map_err(|_| {
        anyhow!(
            "the process that watched the solution ended early ({})",
            reply.status
        )
    })?;
    reply.map_err(|message| anyhow!(message))
}

pub fn is_supervisor() -> bool {
    env::args_os().next().is_some_and(|name| name == NAME)
}

/// The whole life of a supervisor.
pub fn supervise() -> Result<()> {
    let mut order = String::new();
    if io::stdin().lock().read_line(&mut order)? == 0 {
        return Ok(());
    }
    let (input, limits): (String, Limits) = serde_json::from_str(&order)?;
    let command: Vec<OsString> = env::args_os().skip(1).collect();
    let reply = watch(&command, &input, limits).map_err(|error| format!("{error:#}"));
    let mut out = io::stdout();
    out.write_all(&serde_json::to_vec(&reply)?)?;
    Ok(out.flush()?)
}

enum Event {
    Exit(io::Result<ExitStatus>, Instant),
    Output(Vec<u8>),
    ErrorTail(Vec<u8>),
    Abandoned,
}

fn watch(command: &[OsString], input: &str, limits: Limits) -> Result<Run> {
    let (program, args) = command.split_first().context("no program was given")?;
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
    let started = Instant::now();
    let (family, mut child) = Family::start(command).map_err(|error| {
        let is_here = !program.as_encoded_bytes().contains(&b'/')
            && std::fs::exists(program).unwrap_or(false);
        let program = shown(program.as_ref());
        let help = if is_here {
            format!("\nhelp: for the file in this folder, write ./{program}")
        } else {
            String::new()
        };
        anyhow!("cannot start {program}: {error}{help}")
    })?;

    let (sender, events) = channel();
    listen(&sender, move || Event::Exit(child.wait(), Instant::now()))?;
    listen(&sender, move || Event::Output(head(stdout)))?;
    listen(&sender, move || Event::ErrorTail(tail(stderr)))?;
    listen(&sender, || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        Event::Abandoned
    })?;

    let (mut exit, mut output, mut errors) = (None, None, None);
    let (mut memory_kb, mut abandoned) = (0, false);
    let mut ended = None::<Instant>;
    while !(output.is_some() && errors.is_some() && exit.is_some())
        && ended.is_none_or(|at| at.elapsed() < GRACE)
    {
        match events.recv_timeout(TICK) {
            Ok(Event::Exit(status, at)) => {
                exit = Some((status?, at));
                memory_kb = memory_kb.max(family.end());
                ended = Some(Instant::now());
            }
            Ok(Event::Output(bytes)) => output = Some(bytes),
            Ok(Event::ErrorTail(bytes)) => errors = Some(bytes),
            Ok(Event::Abandoned) => abandoned = true,
            Err(_) => memory_kb = memory_kb.max(family.resident_kb()),
        }
        let is_over = started.elapsed() > limits.time
            || memory_kb > limits.memory_kb
            || output
                .as_ref()
                .is_some_and(|bytes| bytes.len() > OUTPUT_LIMIT);
        if exit.is_none() && (is_over || abandoned || family.is_told_to_stop()) {
            family.kill();
        }
    }

    let (status, at) = exit.context("the solution could not be waited for")?;
    let output = output.unwrap_or_default();
    let tokens = || {
        output
            .split(|byte| matches!(byte, b' ' | b'\t'..=b'\r'))
            .filter(|token| !token.is_empty())
    };
    let text = |token: &[u8]| {
        String::from_utf8_lossy(&token[..token.len().min(LONGEST_TOKEN)]).into_owned()
    };
    Ok(Run {
        fault: (!status.success()).then(|| status.to_string()),
        time: at - started,
        memory_kb,
        output_bytes: output.len(),
        token_count: tokens().count(),
        tokens: tokens().take(TOKENS_KEPT).map(text).collect(),
        error_tail: String::from_utf8_lossy(&errors.unwrap_or_default()).into_owned(),
    })
}

/// Waits for one event on a thread of its own, so that no full pipe can hold up another.
fn listen(sender: &Sender<Event>, wait: impl FnOnce() -> Event + Send + 'static) -> io::Result<()> {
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
