//! The one place that writes files.
//!
//! A file is written under a hidden name beside its place and then renamed, so it is always wholly
//! old or wholly new.

use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use nix::errno::Errno;
use nix::sys::signal::kill;
use nix::unistd::Pid;

use crate::input::Reader;
use crate::printable::shown;
use crate::report::{Count, Report};

/// A temporary file's name is this, its writer's process number, a dash and a random part.
const TEMPORARY: &str = ".solve-writing-";

/// What to do about a file that is already there.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    /// Replace it, unless it is the same.
    Replace,
    /// Refuse.
    Refuse,
}

impl Existing {
    /// What becomes of a case file, with or without `--force`.
    pub fn case_file(force: bool) -> Self {
        if force { Self::Replace } else { Self::Refuse }
    }
}

/// Writes files for any number of threads.
#[derive(Default)]
pub struct Writer {
    prepared: Mutex<HashSet<PathBuf>>,
}

impl Writer {
    /// Puts `bytes` at `path`, and counts what came of it. A refusal is only reported. An `Err` is a
    /// fault, such as a full disk, that ends the run.
    pub fn put<T>(
        &self,
        path: &Path,
        bytes: &[u8],
        existing: Existing,
        reader: &mut Reader,
        report: &mut Report<T>,
    ) -> Result<()> {
        let replace = existing == Existing::Replace;
        if replace && reader.holds(path, bytes) {
            report.tally.add(Count::Unchanged, 1);
            return Ok(());
        }
        let written = self.write(path, bytes, replace);
        if written.with_context(|| format!("cannot write {}", shown(path)))? {
            report.tally.add(Count::Written, 1);
        } else {
            report.unwritten(&Self::refusal(path));
        }
        Ok(())
    }

    pub fn refusal(path: &Path) -> String {
        format!("{} already exists; --force replaces it", shown(path))
    }

    /// Deletes a file, and the folders below `top` that this leaves empty.
    pub fn delete(path: &Path, top: &Path) -> Result<()> {
        fs::remove_file(path).with_context(|| format!("cannot delete {}", shown(path)))?;
        let mut folders = path.ancestors().skip(1).take_while(|&folder| folder != top);
        // The first that is not empty ends this, and is no fault.
        let _ = folders.try_for_each(fs::remove_dir);
        Ok(())
    }

    /// Returns false if the file exists and may not be replaced.
    fn write(&self, path: &Path, bytes: &[u8], replace: bool) -> io::Result<bool> {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        self.prepare(&folder)?;
        let mut file = tempfile::Builder::new()
            .prefix(&format!("{TEMPORARY}{}-", std::process::id()))
            // The umask then leaves what any new file gets.
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)
            .map_err(|error| io::Error::from(error.kind()))?;
        file.as_file_mut().write_all(bytes)?;
        let placed = if replace {
            file.persist(path)
        } else {
            file.persist_noclobber(path)
        };
        match placed {
            Ok(_) => Ok(true),
            Err(failed) if !replace && failed.error.kind() == io::ErrorKind::AlreadyExists => {
                Ok(false)
            }
            Err(failed) => Err(failed.error),
        }
    }

    /// Before the first write to a folder, makes it and clears away what a killed run left there.
    fn prepare(&self, folder: &Path) -> io::Result<()> {
        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        if !prepared.contains(folder) {
            fs::create_dir_all(folder)?;
            for entry in fs::read_dir(folder)?.flatten() {
                if entry.file_name().to_str().is_some_and(is_abandoned) {
                    // It is only litter, so failing to remove it is no reason to stop.
                    let _ = fs::remove_file(entry.path());
                }
            }
            prepared.insert(folder.to_owned());
        }
        Ok(())
    }
}

fn is_abandoned(name: &str) -> bool {
    let writer = name
        .strip_prefix(TEMPORARY)
        .and_then(|rest| rest.split_once('-')?.0.parse().ok());
    writer.is_some_and(|writer| kill(Pid::from_raw(writer), None) == Err(Errno::ESRCH))
}
