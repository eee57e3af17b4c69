//! Solutions are started by supervisors: small copies of this program, each with one run at a time.
//!
//! The kernel counts a parent's memory into its child's peak, so the parent must be small. A parent
//! of its own also knows exactly which stray processes are a run's. And since a supervisor reads
//! its orders from a pipe, it learns at once when `solve` is gone, whatever killed it.

use std::env;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::channel;

use anyhow::{Context, Result, anyhow};

use super::watch::{Event, Watcher, listen};
use super::{Limits, Run, process};

/// The name that a supervisor is started under.
const NAME: &str = "solve-supervisor";

/// The judge text, and the limits. Orders and replies are lines of JSON.
type Order = (String, Limits);
type Reply = Result<Run, String>;

/// `solve`'s end of a supervisor.
pub struct Supervisor {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Supervisor {
    pub fn start(solution: &[OsString]) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command
            .args(solution)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = process::start_apart(&mut command, NAME)?;
        let replies = BufReader::new(child.stdout.take().context("no pipe")?);
        Ok(Self { child, replies })
    }

    pub fn run(&mut self, input: &str, limits: Limits) -> Result<Run> {
        let order: Order = (input.to_owned(), limits);
        let order = serde_json::to_string(&order)? + "\n";
        // If this fails the supervisor is dead, which its missing reply tells.
        let _ = self
            .child
            .stdin
            .as_mut()
            .map(|pipe| pipe.write_all(order.as_bytes()));
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        let reply: Reply = serde_json::from_str(&reply)
            .map_err(|_| anyhow!("the process that watched the solution was ended"))?;
        reply.map_err(|message| anyhow!(message))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // This closes its pipe first, which is its sign to end.
        let _ = self.child.wait();
    }
}

pub fn is_supervisor() -> bool {
    env::args_os().next().is_some_and(|name| name == NAME)
}

/// The whole life of a supervisor.
pub fn supervise() -> Result<()> {
    let (sender, events) = channel();
    let orders = sender.clone();
    listen(&sender, move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            let _ = orders.send(Event::Order(line));
        }
        Event::Stop
    })?;
    let told_to_stop = process::become_guardian()?;
    listen(&sender, || {
        told_to_stop();
        Event::Stop
    })?;

    let watcher = Watcher {
        command: env::args_os().skip(1).collect(),
        sender,
        events,
    };
    while let Ok(Event::Order(line)) = watcher.events.recv() {
        let (input, limits): Order = serde_json::from_str(&line)?;
        let watched = watcher.watch(&input, limits);
        let Some(reply): Option<Reply> = watched.map_err(|error| format!("{error:#}")).transpose()
        else {
            break;
        };
        writeln!(io::stdout(), "{}", serde_json::to_string(&reply)?)?;
    }
    Ok(())
}
