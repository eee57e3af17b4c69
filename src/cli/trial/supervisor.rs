//! Solutions are started by supervisors: small copies of this program, each with one run at a time.
//!
//! The kernel counts a parent's memory into its child's peak, so the parent must be small. Every
//! process below a supervisor belongs to its one run, so all can be measured and killed. And a
//! supervisor ends its run when `solve` is gone, whatever killed that.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;

use super::Trial;
use super::watch::{Request, watch};
use crate::platform::process::{Launcher, SupervisorProcess};

/// The first argument of a supervisor. The solution's command follows it.
const FLAG: &str = "--internal-supervisor";

/// The answer to a `Request`. Each is sent as a line of JSON.
type Reply = Result<Trial, String>;

/// `solve`'s end of a supervisor.
pub struct Supervisor {
    requests: PipeWriter,
    replies: BufReader<PipeReader>,
    /// This is dropped last, since the process ends only once `requests` is closed.
    _process: SupervisorProcess,
}

impl Supervisor {
    /// Starts a supervisor for `solution`, a program and its arguments.
    pub fn start(solution: &[OsString]) -> io::Result<Self> {
        let ((stdin, requests), (replies, stdout)) = (io::pipe()?, io::pipe()?);
        let mut command = Command::new(env::current_exe()?);
        command.arg(FLAG).args(solution).stdin(stdin).stdout(stdout);
        Ok(Self {
            requests,
            replies: BufReader::with_capacity(1024, replies),
            _process: SupervisorProcess::start(command)?,
        })
    }

    /// Has it make one run.
    pub fn run(&mut self, request: &Request) -> Result<Trial> {
        let mut line = String::new();
        let reply: Reply = send(&mut self.requests, request)
            .and_then(|()| self.replies.read_line(&mut line))
            .ok()
            .and_then(|_| serde_json::from_str(&line).ok())
            .context("the process that watched the solution was ended")?;
        reply.map_err(|message| anyhow!(message))
    }
}

/// Whether this process was started as a supervisor.
pub fn is_supervisor() -> bool {
    env::args_os().nth(1).is_some_and(|first| first == FLAG)
}

/// Answers requests until `solve` closes the pipe or ends.
pub fn supervise() -> Result<()> {
    let solution: Vec<_> = env::args_os().skip(2).collect();
    let mut launcher = Launcher::new()?;
    let mut line = String::new();
    while io::stdin().read_line(&mut line)? > 0 {
        let request = serde_json::from_str(&line)?;
        let reply: Reply =
            watch(&mut launcher, &solution, &request).map_err(|error| format!("{error:#}"));
        if send(&mut io::stdout(), &reply).is_err() {
            break;
        }
        line.clear();
    }
    Ok(())
}

fn send(pipe: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    pipe.write_all(&line)?;
    pipe.flush()
}
