//! On Windows, a program runs in a job object, which holds every process that it starts.
//!
//! The system kills a job's processes when its last handle closes. Supervisors are in jobs too, so
//! the end of `solve` ends them, and that ends their programs.

use std::any::Any;
use std::io::{self, PipeReader, Read, Seek, Write};
use std::marker::PhantomData;
use std::os::windows::io::AsHandle;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{
    ChildWrapper, CommandWrap, CreationFlags, JobObject, JobObjectChild, KillOnDrop,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

use super::{READ_SIZE, Sample, Stream, Usage, ffi};

/// A job does not say whether its threads are waiting for a core. So after a program has used some
/// CPU time, it is taken to be runnable for this many times as long, up to `LONGEST_STARVATION`.
const STARVATION_FACTOR: u32 = 50;
const LONGEST_STARVATION: Duration = Duration::from_secs(2);

/// How long to wait for killed processes to go.
const KILL_TIMEOUT: Duration = Duration::from_secs(5);

/// How often to look for the end of a process, when no pipe will announce it.
const EXIT_POLL: Duration = Duration::from_millis(1);

/// A child that is killed when this is dropped, or when this process ends.
pub struct SupervisorProcess {
    _job: Box<JobObjectChild>,
}

impl SupervisorProcess {
    /// Starts it out of the reach of Ctrl-C, which would otherwise look like a program's crash.
    pub fn start(command: Command) -> io::Result<Self> {
        spawn_in_job(command, CREATE_NEW_PROCESS_GROUP).map(|job| Self { _job: job })
    }
}

/// Starts programs.
pub struct Launcher(());

impl Launcher {
    /// Prepares this process to supervise programs.
    pub fn new() -> io::Result<Self> {
        ffi::disable_error_dialogs();
        Ok(Self(()))
    }

    /// Starts a program that reads `input` from a regular file. The size of its stack was fixed
    /// when it was linked.
    pub fn start(
        &mut self,
        mut command: Command,
        input: &[u8],
        _stack_kb: u64,
    ) -> io::Result<ProcessTree<'_>> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
        command.stdin(stdin).stdout(stdout_end).stderr(stderr_end);

        let (sender, chunks) = sync_channel(1);
        forward(Stream::Stdout, stdout, sender.clone())?;
        forward(Stream::Stderr, stderr, sender)?;
        Ok(ProcessTree {
            launcher: PhantomData,
            job: spawn_in_job(command, 0)?,
            status: None,
            chunks,
            open: vec![Stream::Stdout, Stream::Stderr],
            cpu_time: Duration::ZERO,
            runnable_until: Instant::now(),
        })
    }
}

/// Bytes from a stream. None at all means that it has ended.
type Chunk = (Stream, Vec<u8>);

/// A program and every process that it starts.
pub struct ProcessTree<'a> {
    launcher: PhantomData<&'a mut Launcher>,
    job: Box<JobObjectChild>,
    status: Option<ExitStatus>,
    chunks: Receiver<Chunk>,
    open: Vec<Stream>,
    /// As of the last sample.
    cpu_time: Duration,
    runnable_until: Instant,
}

impl ProcessTree<'_> {
    /// Waits at most `timeout` for output, which goes to `receive`, or for a process to end.
    pub fn wait(
        &mut self,
        timeout: Duration,
        mut receive: impl FnMut(Stream, &[u8]),
    ) -> io::Result<()> {
        match self.chunks.recv_timeout(timeout) {
            Ok((stream, bytes)) if bytes.is_empty() => self.open.retain(|open| *open != stream),
            Ok((stream, bytes)) => receive(stream, &bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(timeout.min(EXIT_POLL)),
        }
        // The job's own `try_wait` would wait for all of its processes.
        if self.status.is_none()
            && let Some(status) = self.job.inner_mut().try_wait()?
        {
            self.status = Some(status);
            // The time used so far says nothing about the processes that remain.
            self.cpu_time = self.job_cpu_time();
            self.runnable_until = Instant::now();
        }
        Ok(())
    }

    /// How the first process ended, once `wait` has seen that.
    pub fn status(&self) -> Option<ExitStatus> {
        self.status
    }

    /// Whether more may come on `stream`.
    pub fn is_open(&self, stream: Stream) -> bool {
        self.open.contains(&stream)
    }

    /// Measures the tree as it is now.
    pub fn sample(&mut self) -> Sample {
        let (now, cpu_time) = (Instant::now(), self.job_cpu_time());
        let earned = cpu_time.saturating_sub(self.cpu_time) * STARVATION_FACTOR;
        self.runnable_until = (self.runnable_until.max(now) + earned).min(now + LONGEST_STARVATION);
        self.cpu_time = cpu_time;

        // The job's own figure is committed memory, of which Java takes far more than it uses.
        let bytes: usize = ffi::job_processes(self.job.job_handle().as_handle())
            .filter_map(|process| ffi::memory_counters(process.as_handle()))
            .fold(0, |sum, counters| {
                sum.saturating_add(counters.WorkingSetSize)
            });
        Sample {
            cpu_time,
            memory_kb: bytes as u64 / 1024,
            is_runnable: now < self.runnable_until,
        }
    }

    /// Kills what is left of the tree.
    pub fn finish(mut self) -> Usage {
        // If this fails, closing the job kills them.
        let _ = self.job.start_kill();
        let deadline = Instant::now() + KILL_TIMEOUT;
        while matches!(self.job.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(EXIT_POLL);
        }
        let counters = self.job.process_handle().and_then(ffi::memory_counters);
        Usage {
            cpu_time: self.job_cpu_time(),
            peak_memory_kb: counters
                .map_or(0, |counters| counters.PeakWorkingSetSize as u64 / 1024),
        }
    }

    fn job_cpu_time(&self) -> Duration {
        ffi::job_cpu_time(self.job.job_handle().as_handle()).unwrap_or(self.cpu_time)
    }
}

/// Starts a process in a new job. It is suspended until it is in the job, so no child escapes.
fn spawn_in_job(command: Command, flags: u32) -> io::Result<Box<JobObjectChild>> {
    let child: Box<dyn Any> = CommandWrap::from(command)
        .wrap(CreationFlags(flags))
        .wrap(KillOnDrop)
        .wrap(JobObject)
        .spawn()?;
    child
        .downcast()
        .map_err(|_| io::Error::other("the process is in no job object"))
}

/// Reads a pipe on a thread of its own, since an anonymous pipe cannot be read with a timeout.
fn forward(stream: Stream, mut pipe: PipeReader, sender: SyncSender<Chunk>) -> io::Result<()> {
    let read_all = move || {
        let mut buffer = [0; READ_SIZE];
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if sender.send((stream, buffer[..length].to_vec())).is_err() || length == 0 {
                break;
            }
        }
    };
    thread::Builder::new().spawn(read_all).map(drop)
}
