//! On Unix, a program runs in a process group of its own, and one `poll` waits for all it does.

use std::io::{self, PipeReader, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::resource::{Resource, UsageWho, getrlimit, getrusage, rlim_t, setrlimit};
use nix::sys::signal::{SigSet, Signal, kill, killpg};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use signal_hook::consts::{SIGCHLD, TERM_SIGNALS};
use wait4::{ResUse, Wait4};

#[cfg(target_os = "linux")]
use super::linux as os;
#[cfg(not(target_os = "linux"))]
use super::posix as os;
use super::{READ_SIZE, Sample, Stream, Usage, ffi};

/// How long to wait for killed processes to go. One that belongs to another user never will.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);

/// A child that ends when its standard input is closed. Dropping this waits for that.
pub struct SupervisorProcess(Child);

impl SupervisorProcess {
    /// Starts it in a group of its own, so that it survives Ctrl-C and can kill its program.
    pub fn start(mut command: Command) -> io::Result<Self> {
        command.process_group(0).spawn().map(Self)
    }
}

impl Drop for SupervisorProcess {
    fn drop(&mut self) {
        // This fails if `SIGCHLD` is ignored, but only once the child has ended.
        let _ = self.0.wait();
    }
}

/// Starts programs. The process that has one must have no other children.
pub struct Launcher {
    /// Gets a byte at each `SIGCHLD`.
    child_signals: UnixStream,
    is_terminated: Arc<AtomicBool>,
}

impl Launcher {
    /// Prepares this process to supervise programs.
    pub fn new() -> io::Result<Self> {
        os::adopt_orphans()?;
        // A crash on every case must not fill the disk with core dumps.
        setrlimit(Resource::RLIMIT_CORE, 0, 0)?;

        // If `SIGCHLD` was inherited as ignored, exit statuses would be discarded. The handler
        // replaces that setting, and a program then starts with the default.
        let (child_signals, sender) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, sender)?;
        let is_terminated = Arc::default();
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&is_terminated))?;
        }
        SigSet::empty().thread_set_mask()?;
        Ok(Self {
            child_signals,
            is_terminated,
        })
    }

    /// Starts a program that reads `input` from a regular file, and whose stack may grow to
    /// `stack_kb`.
    pub fn start(
        &mut self,
        mut command: Command,
        input: &[u8],
        stack_kb: u64,
    ) -> io::Result<ProcessTree<'_>> {
        let stack = stack_kb.saturating_mul(1024).min(os::largest_stack());
        raise_limit(
            Resource::RLIMIT_STACK,
            rlim_t::try_from(stack).unwrap_or(rlim_t::MAX),
        );
        let mut stdin = os::anonymous_file()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        command.stdin(stdin).stdout(stdout_end).stderr(stderr_end);
        ffi::fork_and_die_with_parent(&mut command);

        let earlier_cpu_time = reaped_cpu_time();
        let child = command.process_group(0).spawn()?;
        Ok(ProcessTree {
            launcher: self,
            first: Pid::from_raw(child.id().cast_signed()),
            unreaped: Some(child),
            exit: None,
            is_killed: false,
            pipes: vec![(Stream::Stdout, stdout), (Stream::Stderr, stderr)],
            earlier_cpu_time,
        })
    }
}

/// A program and every process that it starts.
pub struct ProcessTree<'a> {
    launcher: &'a mut Launcher,
    /// The first process, whose number is also the group's.
    first: Pid,
    unreaped: Option<Child>,
    exit: Option<ResUse>,
    is_killed: bool,
    /// The outputs that are still open.
    pipes: Vec<(Stream, PipeReader)>,
    /// What earlier programs added to `reaped_cpu_time`.
    earlier_cpu_time: Duration,
}

impl ProcessTree<'_> {
    /// Waits at most `timeout` for output, which goes to `receive`, or for a process to end.
    /// Fails if this supervisor should end.
    pub fn wait(
        &mut self,
        timeout: Duration,
        mut receive: impl FnMut(Stream, &[u8]),
    ) -> io::Result<()> {
        let (stdin, mut signals) = (io::stdin(), &self.launcher.child_signals);
        let mut polled: Vec<_> = [stdin.as_fd(), signals.as_fd()]
            .into_iter()
            .chain(self.pipes.iter().map(|(_, pipe)| pipe.as_fd()))
            .map(|fd| PollFd::new(fd, PollFlags::POLLIN))
            .collect();
        let milliseconds = timeout.as_micros().div_ceil(1000);
        let timeout = PollTimeout::try_from(milliseconds).unwrap_or(PollTimeout::MAX);
        match poll(&mut polled, timeout) {
            Ok(_) | Err(Errno::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready: Vec<_> = polled.iter().map(|fd| fd.any() != Some(false)).collect();

        // `solve` sends nothing during a run, so its pipe is ready only if it has closed.
        if ready[0] || self.launcher.is_terminated.load(Ordering::Relaxed) {
            return Err(io::Error::other("the run was interrupted"));
        }
        let mut buffer = [0; READ_SIZE];
        if ready[1] {
            // The bytes only say when to look, so one left from an earlier run is harmless.
            let _ = signals.read(&mut buffer);
            if let Some(child) = &mut self.unreaped
                && let Some(exit) = child.try_wait4()?
            {
                (self.unreaped, self.exit) = (None, Some(exit));
            }
        }
        for index in (0..self.pipes.len()).rev().filter(|index| ready[index + 2]) {
            let (stream, pipe) = &mut self.pipes[index];
            match pipe.read(&mut buffer)? {
                0 => drop(self.pipes.remove(index)),
                length => receive(*stream, &buffer[..length]),
            }
        }
        Ok(())
    }

    /// How the first process ended, once `wait` has seen that.
    pub fn status(&self) -> Option<ExitStatus> {
        self.exit.map(|exit| exit.status)
    }

    /// Whether more may come on `stream`.
    pub fn is_open(&self, stream: Stream) -> bool {
        self.pipes.iter().any(|(open, _)| *open == stream)
    }

    /// Measures the tree as it is now.
    pub fn sample(&mut self) -> Sample {
        let mut sample = os::sample(self.unreaped.is_some().then_some(self.first));
        sample.cpu_time += self.reaped_cpu_time();
        sample
    }

    /// Kills what is left of the tree.
    pub fn finish(mut self) -> Usage {
        self.kill();
        Usage {
            cpu_time: self.reaped_cpu_time(),
            peak_memory_kb: self.exit.map_or(0, |exit| exit.rusage.maxrss / 1024),
        }
    }

    fn reaped_cpu_time(&self) -> Duration {
        reaped_cpu_time().saturating_sub(self.earlier_cpu_time)
    }

    /// Kills and reaps every process. A signal fails only for a process that is gone or is another
    /// user's, and nothing more can be done about either.
    fn kill(&mut self) {
        if std::mem::replace(&mut self.is_killed, true) {
            return;
        }
        let _ = killpg(self.first, Signal::SIGKILL);
        if let Some(mut child) = self.unreaped.take()
            && child.kill().is_ok()
        {
            self.exit = child.wait4().ok();
        }
        let deadline = Instant::now() + KILL_TIMEOUT;
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            if status == WaitStatus::StillAlive {
                for pid in os::descendants() {
                    let _ = kill(pid, Signal::SIGKILL);
                }
                if Instant::now() > deadline {
                    break;
                }
                thread::sleep(Duration::from_micros(200));
            }
        }
    }
}

impl Drop for ProcessTree<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The CPU time of every child that this process has reaped, and of those that they reaped.
fn reaped_cpu_time() -> Duration {
    let microseconds = getrusage(UsageWho::RUSAGE_CHILDREN).map_or(0, |usage| {
        (usage.user_time() + usage.system_time()).num_microseconds()
    });
    Duration::from_micros(microseconds.try_into().unwrap_or(0))
}

/// Raises a soft limit of this process and its future children, as far as the system allows.
fn raise_limit(resource: Resource, wanted: rlim_t) {
    if let Ok((soft, hard)) = getrlimit(resource)
        && soft < wanted.min(hard)
    {
        // Most runs need no more than the present limit, so a refusal is not an error.
        let _ = setrlimit(resource, wanted.min(hard), hard);
    }
}
