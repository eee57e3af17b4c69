//! Reads whole files, with as few system calls as that takes.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::Path;

use nix::fcntl::{OFlag, open, openat};
use nix::sys::stat::Mode;

/// The size limit of a case file, or of judge text.
pub const MAX_TEXT: usize = 16 << 20;

/// POSIX lets a read of a regular file fall short only at its end, which saves asking again. Some
/// network file systems do stop at their transfer size, so this is trusted only well below that.
const SMALL: usize = 2048;

/// Reads one file after another into the same buffer. It keeps the last folder open, so that the
/// kernel need not look up the whole path of each file.
#[derive(Default)]
pub struct Reader {
    folder: Option<(Vec<u8>, OwnedFd)>,
    buffer: Vec<u8>,
}

impl Reader {
    /// Gives this thread its own table of open files, since threads that share one queue for its lock
    /// at every open and close. No open file may then pass between this thread and another.
    pub fn stop_sharing_descriptors() {
        // Where this is not allowed, as in some containers, reading is only a little slower.
        #[cfg(target_os = "linux")]
        let _ = nix::sched::unshare(nix::sched::CloneFlags::CLONE_FILES);
    }

    /// The file's bytes, or an error if there are more than `limit`.
    pub fn read(&mut self, path: &Path, limit: usize) -> io::Result<&[u8]> {
        let file = self.open(path)?;
        self.buffer.resize(SMALL, 0);
        let length = file.read_at(&mut self.buffer, 0)?;
        if length < SMALL {
            return within(limit, &self.buffer[..length]);
        }
        self.read_from(file, limit)
    }

    /// Whether the file is there, and is just these bytes.
    pub fn holds(&mut self, path: &Path, bytes: &[u8]) -> bool {
        self.read(path, bytes.len())
            .is_ok_and(|found| found == bytes)
    }

    /// All that `input` gives, or an error if that is more than `limit` bytes.
    pub fn read_from(&mut self, input: impl Read, limit: usize) -> io::Result<&[u8]> {
        self.buffer.clear();
        self.buffer.reserve(SMALL);
        input.take(limit as u64 + 1).read_to_end(&mut self.buffer)?;
        within(limit, &self.buffer)
    }

    fn open(&mut self, path: &Path) -> io::Result<File> {
        // Without O_NONBLOCK, a pipe in a file's place would hang the run.
        let flags = OFlag::O_RDONLY | OFlag::O_CLOEXEC | OFlag::O_NONBLOCK;
        let bytes = path.as_os_str().as_bytes();
        let Some(slash) = memchr::memrchr(b'/', bytes) else {
            return Ok(open(path, flags, Mode::empty())?.into());
        };
        let (folder, name) = bytes.split_at(slash + 1);
        let (_, handle) = match &mut self.folder {
            Some(last) if last.0 == folder => last,
            other => {
                // So that a folder which may be entered but not listed can be opened.
                #[cfg(target_os = "linux")]
                let flags = flags | OFlag::O_PATH;
                let handle = open(OsStr::from_bytes(folder), flags, Mode::empty())?;
                other.insert((folder.to_owned(), handle))
            }
        };
        Ok(openat(handle, name, flags, Mode::empty())?.into())
    }
}

fn within(limit: usize, bytes: &[u8]) -> io::Result<&[u8]> {
    if bytes.len() > limit {
        let message = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}
