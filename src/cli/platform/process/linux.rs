//! Finds and measures the processes below this one, through `/proc`.
//!
//! A process can end between any two reads, so one that cannot be read is skipped.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::time::Duration;

use nix::sys::memfd::{MFdFlags, memfd_create};
use nix::sys::prctl::set_child_subreaper;
use nix::sys::sysinfo::sysinfo;
use nix::unistd::Pid;
use procfs::process::{Process, Stat, StatFlags};

use super::Sample;

/// Makes orphans below this process its children, so that they can still be found.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(set_child_subreaper(true)?)
}

/// A regular file that has no name. It is in memory, so no folder has to be writable.
pub fn anonymous_file() -> io::Result<File> {
    memfd_create("input", MFdFlags::MFD_CLOEXEC)
        .map(File::from)
        .or_else(|_| tempfile::tempfile())
}

/// The largest useful stack limit, in bytes. glibc maps that much for each new thread, and Linux
/// refuses a mapping that is larger than the machine's memory.
pub fn largest_stack() -> u64 {
    sysinfo().map_or(u64::MAX, |system| system.ram_total() / 2)
}

/// Every process below this one.
pub fn descendants() -> Vec<Pid> {
    let pid = |member: &Member| Pid::from_raw(member.stat.pid);
    members(None).iter().map(pid).collect()
}

/// Measures the processes below this one. `first` is counted even on a kernel that was built
/// without lists of children.
pub fn sample(first: Option<Pid>) -> Sample {
    let members = members(first);
    let ticks: u64 = members.iter().map(Member::cpu_ticks).sum();
    let bytes = match members.as_slice() {
        [only] => only.resident_bytes(),
        several => shared_resident_bytes(several),
    };
    Sample {
        cpu_time: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second().max(1)),
        memory_kb: bytes / 1024,
        is_runnable: members.iter().any(|member| member.is_runnable),
    }
}

/// One process of the tree.
struct Member {
    stat: Stat,
    is_runnable: bool,
    /// Whether a thread is in an uninterruptible wait, as the caller of `vfork` is.
    is_blocked: bool,
}

impl Member {
    /// Reads a process, and adds its children to `pending`.
    fn read(pid: i32, pending: &mut Vec<i32>) -> Option<Self> {
        let process = Process::new(pid).ok()?;
        let stat = process.stat().ok()?;
        let mut states = vec![stat.state];
        for thread in process.tasks().into_iter().flatten().flatten() {
            let children = thread.children().unwrap_or_default();
            pending.extend(children.into_iter().map(u32::cast_signed));
            if thread.tid != pid {
                states.extend(thread.stat().map(|stat| stat.state));
            }
        }
        Some(Self {
            stat,
            is_runnable: states.contains(&'R'),
            is_blocked: states.contains(&'D'),
        })
    }

    /// Its own time, and that of the children that it has reaped.
    fn cpu_ticks(&self) -> u64 {
        let reaped = self.stat.cutime + self.stat.cstime;
        self.stat.utime + self.stat.stime + u64::try_from(reaped).unwrap_or(0)
    }

    fn resident_bytes(&self) -> u64 {
        self.stat.rss * procfs::page_size()
    }

    /// The resident bytes, counted exactly: in full, and with each shared page divided among the
    /// address spaces that have it. This walks the page tables, so it is slow.
    fn rss_and_pss(&self) -> Option<(u64, u64)> {
        let rollup = Process::new(self.stat.pid).ok()?.smaps_rollup().ok()?;
        let sizes = &rollup.memory_map_rollup.0.first()?.extension.map;
        Some((*sizes.get("Rss")?, *sizes.get("Pss")?))
    }
}

/// The processes below this one, each after its parent. In that order, a child that is reaped
/// meanwhile cannot have its time counted both as its own and as its parent's.
fn members(first: Option<Pid>) -> Vec<Member> {
    let mut pending = Vec::from_iter(first.map(Pid::as_raw));
    Member::read(Pid::this().as_raw(), &mut pending);
    let (mut members, mut seen) = (Vec::new(), HashSet::new());
    while let Some(pid) = pending.pop() {
        if seen.insert(pid) {
            members.extend(Member::read(pid, &mut pending));
        }
    }
    members
}

/// The memory of several processes, with what they share counted once.
fn shared_resident_bytes(members: &[Member]) -> u64 {
    let sizes = |member: &Member| {
        let resident = member.resident_bytes();
        member.rss_and_pss().unwrap_or((resident, resident))
    };
    let measured: Vec<_> = members.iter().map(|m| (m, sizes(m))).collect();

    // Until it calls `exec`, a child of `vfork` uses its parent's address space, and both report
    // all of it. The parent is then blocked, or is about to be and has exactly the child's size.
    // `kcmp` would tell directly, but containers forbid it.
    let borrows_memory = |child: &Member, child_rss: u64| {
        child.stat.flags & StatFlags::PF_FORKNOEXEC.bits() != 0
            && measured.iter().any(|(parent, (rss, _))| {
                parent.stat.pid == child.stat.ppid && (parent.is_blocked || *rss == child_rss)
            })
    };
    measured
        .iter()
        .filter(|(member, (rss, _))| !borrows_memory(member, *rss))
        .map(|(_, (_, pss))| pss)
        .sum()
}
