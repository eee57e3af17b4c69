//! The system calls that no library wraps safely. This is the only file with `unsafe` code.

#![allow(unsafe_code)]

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(unix)]
mod unix {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    /// Makes `command` start by `fork`, and on Linux die if this process is killed.
    ///
    /// Without a `pre_exec` hook the standard library uses `vfork`, and the child's peak memory
    /// then starts from all of this process's.
    pub fn fork_and_die_with_parent(command: &mut Command) {
        let hook = || {
            #[cfg(target_os = "linux")]
            nix::sys::prctl::set_pdeathsig(nix::sys::signal::Signal::SIGKILL)?;
            Ok(())
        };
        // SAFETY: the hook makes at most one system call, and neither allocates nor takes a lock.
        unsafe { command.pre_exec(hook) };
    }
}

#[cfg(windows)]
mod windows {
    use std::os::windows::io::{AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
    use std::ptr;
    use std::time::Duration;

    use windows_sys::Win32::System::Diagnostics::Debug::{
        SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
    };
    use windows_sys::Win32::System::JobObjects::{
        JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECTINFOCLASS,
        JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
        QueryInformationJobObject,
    };
    use windows_sys::Win32::System::ProcessStatus::{
        K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS,
    };
    use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

    /// The most processes of one job that are listed.
    const MOST_PROCESSES: usize = 1024;

    /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one process.
    #[repr(C)]
    struct ProcessIdList {
        assigned: u32,
        listed: u32,
        ids: [usize; MOST_PROCESSES],
    }

    /// Makes a crash or a missing DLL end a process without a dialog. Children inherit this.
    pub fn disable_error_dialogs() {
        let mode = SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX;
        // SAFETY: the call takes only flags.
        unsafe { SetErrorMode(mode) };
    }

    /// The user and kernel time of every process that has been in a job.
    pub fn job_cpu_time(job: BorrowedHandle<'_>) -> Option<Duration> {
        let mut info = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: that is the structure of this class, and it holds only integers.
        unsafe { query_job(job, JobObjectBasicAccountingInformation, &mut info) }.then_some(())?;
        let ticks = u64::try_from(info.TotalUserTime + info.TotalKernelTime).ok()?;
        Some(Duration::from_nanos(ticks.saturating_mul(100)))
    }

    /// The processes that are now in a job.
    pub fn job_processes(job: BorrowedHandle<'_>) -> impl Iterator<Item = OwnedHandle> {
        let mut list = ProcessIdList {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_PROCESSES],
        };
        // A list that is too long fails the call, but `listed` still counts the part that fits.
        // SAFETY: `ProcessIdList` has the layout of this class, and holds only integers.
        unsafe { query_job(job, JobObjectBasicProcessIdList, &mut list) };
        let ids = list.ids.into_iter().take(list.listed as usize);
        ids.filter_map(|id| open_process(id.try_into().ok()?))
    }

    /// The memory figures of a process. Its peaks remain after it has ended.
    pub fn memory_counters(process: BorrowedHandle<'_>) -> Option<PROCESS_MEMORY_COUNTERS> {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and `counters` is writable for `size` bytes.
        let done = unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
        (done != 0).then_some(counters)
    }

    fn open_process(id: u32) -> Option<OwnedHandle> {
        // SAFETY: the call takes only integers, and returns null or a new handle for us to close.
        let handle = unsafe {
            HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id))
        };
        handle.try_into().ok()
    }

    /// Fills `info`, and says whether that succeeded.
    ///
    /// # Safety
    ///
    /// Whatever the system writes for `class` must be a valid `T`.
    unsafe fn query_job<T>(
        job: BorrowedHandle<'_>,
        class: JOBOBJECTINFOCLASS,
        info: &mut T,
    ) -> bool {
        let (info, size) = (ptr::from_mut(info).cast(), size_of::<T>() as u32);
        // SAFETY: the handle is open, `info` is writable for `size` bytes, and the last pointer is
        // optional.
        unsafe {
            QueryInformationJobObject(job.as_raw_handle(), class, info, size, ptr::null_mut()) != 0
        }
    }
}
