//! All that `solve test` asks of the operating system.
//!
//! No address-space limit is set, since runtimes such as Java's reserve far more than they use.
//! Resident memory is watched instead. Following processes that leave the group, and watching
//! memory while they run, need Linux.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::iterator::Signals;
use wait4::Wait4;

/// Starts a process under another name, in a group of its own, where Ctrl-C does not reach it.
pub fn start_apart(command: &mut Command, name: &str) -> io::Result<Child> {
    command.arg0(name).process_group(0).spawn()
}

/// Makes this process answer for all below it. Returns a way to wait until it is asked to end.
pub fn become_guardian() -> io::Result<impl FnOnce() + Send + 'static> {
    // Orphans then become this process's children, and can still be found.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;
    let mut signals = Signals::new(TERM_SIGNALS)?;
    Ok(move || {
        signals.forever().next();
    })
}

/// How a child ended, and its peak memory in kB.
pub fn wait(child: Child) -> io::Result<(ExitStatus, u64)> {
    let used = child.wait4()?;
    Ok((used.status, used.rusage.maxrss / 1024))
}

/// A solution and every process that it starts. A guardian has one family at a time.
pub struct Family {
    group: Pid,
}

impl Family {
    pub fn start(mut command: Command) -> io::Result<(Self, Child)> {
        // SAFETY: the closure makes two plain system calls, which are safe between fork and exec.
        // Having one also makes the standard library fork and not vfork, after which the child's
        // peak memory would start from this process's.
        #[allow(unsafe_code)]
        unsafe {
            command.pre_exec(|| {
                #[cfg(target_os = "linux")]
                nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
                // A crash on every case must not fill the disk with core dumps.
                Ok(setrlimit(Resource::RLIMIT_CORE, 0, 0)?)
            });
        }
        let child = command.process_group(0).spawn()?;
        let group = Pid::from_raw(child.id().cast_signed());
        Ok((Self { group }, child))
    }

    /// The memory that the family holds now.
    pub fn resident_kb(&self) -> u64 {
        let all = descendants();
        // Forked processes share pages, which only the slower measure counts once.
        let (file, label) = if all.len() > 1 {
            ("smaps_rollup", "Pss:")
        } else {
            ("status", "VmRSS:")
        };
        let resident = |pid: Pid| {
            let text = fs::read_to_string(format!("/proc/{pid}/{file}")).ok()?;
            let line = text.lines().find_map(|line| line.strip_prefix(label))?;
            line.split_whitespace().next()?.parse::<u64>().ok()
        };
        all.into_iter().filter_map(resident).sum()
    }

    pub fn kill(&self) {
        // These fail only for what is already gone.
        let _ = killpg(self.group, Signal::SIGKILL);
        for pid in descendants() {
            let _ = kill(pid, Signal::SIGKILL);
        }
    }

    /// Once the first process has been waited for, kills and waits for the rest.
    pub fn end(&self) {
        let _ = killpg(self.group, Signal::SIGKILL);
        let give_up = Instant::now() + Duration::from_secs(5);
        while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG))
            && Instant::now() < give_up
        {
            if status == WaitStatus::StillAlive {
                self.kill();
                thread::sleep(Duration::from_micros(200));
            }
        }
    }
}

/// Every living process below this one.
fn descendants() -> Vec<Pid> {
    let mut found = vec![Pid::this()];
    let mut next = 0;
    while let Some(parent) = found.get(next) {
        let threads = fs::read_dir(format!("/proc/{parent}/task"))
            .into_iter()
            .flatten()
            .flatten();
        for thread in threads {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            found.extend(
                children
                    .split_whitespace()
                    .filter_map(|pid| pid.parse().ok().map(Pid::from_raw)),
            );
        }
        next += 1;
    }
    found.split_off(1)
}
