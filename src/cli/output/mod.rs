//! The one place that names, claims, replaces and deletes files.
//!
//! The rule is that `solve` replaces or deletes only what it wrote, unless told with `--force`. What
//! shows that it wrote a file differs: a snapshot's header, or an output folder's record. Nothing
//! shows it for a case file, which is its user's from the start.

mod atomic;
mod claims;
mod export_names;
mod folder;
mod record;

use std::io::ErrorKind::{AlreadyExists, InvalidFilename, NotADirectory, PermissionDenied};
use std::io::{BufWriter, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use atomic::{Mode, Writer};
pub use claims::{Claims, mirrored};
pub use export_names::ExportNames;
pub use folder::{Origin, OutputFolder};
use tempfile::SpooledTempFile;

use crate::input::{self, is_case_file};
use crate::printable::shown;

/// What is in the place of an output.
#[derive(Clone, PartialEq)]
pub enum Existing {
    Nothing,
    /// Just what would be written.
    Same,
    /// Something else that `solve` wrote.
    Ours,
    /// Something to leave alone. The text follows its path in a message.
    Protected(String),
}

/// What was done about an output.
#[derive(Clone, PartialEq)]
pub enum Change {
    Created,
    Replaced,
    Unchanged,
    Deleted,
    /// It is stale, and nobody asked to delete it.
    Kept,
    /// It was not written, as this message says. The run goes on, and ends with exit code 2.
    Refused(String),
    /// The same for a stale file that was not deleted.
    Spared(String),
}

/// Writes and deletes files for any number of threads. An `Err` from it is a fault, such as a full
/// disk, that ends the run.
pub struct Outputs {
    force: bool,
    writer: Writer,
}

impl Outputs {
    pub fn new(force: bool) -> Self {
        let writer = Writer::default();
        Self { force, writer }
    }

    /// Puts `content` at `path`, if what is there may be replaced.
    pub fn write(&self, path: &Path, content: impl Read, existing: &Existing) -> Result<Change> {
        if let Some(refusal) = self.refusal(path, existing) {
            return Ok(refusal);
        }
        let (change, mode) = match existing {
            Existing::Same => return Ok(Change::Unchanged),
            Existing::Nothing if self.force => (Change::Created, Mode::Replace),
            Existing::Nothing => (Change::Created, Mode::Create),
            Existing::Ours | Existing::Protected(_) => (Change::Replaced, Mode::Replace),
        };
        match self.writer.write(path, content, mode) {
            Ok(true) => Ok(change),
            Ok(false) => Ok(refused(path, "already exists")),
            // These concern the one path, where a full disk or a lack of rights would concern all.
            Err(error) if matches!(error.kind(), AlreadyExists | NotADirectory) => {
                Ok(Change::Refused(format!(
                    "{} cannot be written, since a file is in the place of its folder",
                    shown(path)
                )))
            }
            Err(error) if error.kind() == InvalidFilename => Ok(Change::Refused(format!(
                "{} cannot be written: {error}",
                shown(path)
            ))),
            Err(error) => Err(error).with_context(|| format!("cannot write {}", shown(path))),
        }
    }

    /// Why nothing would be written at `path`, if so.
    fn refusal(&self, path: &Path, existing: &Existing) -> Option<Change> {
        match existing {
            Existing::Nothing | Existing::Same => None,
            // Not even `--force` puts a file in the place of a folder or a device.
            _ if path.metadata().is_ok_and(|target| !target.is_file()) => {
                let message = format!("{} is in the way, and is not a regular file", shown(path));
                Some(Change::Refused(message))
            }
            Existing::Protected(why) if !self.force => Some(refused(path, why)),
            Existing::Protected(_) | Existing::Ours => None,
        }
    }

    /// Deletes a stale file if it may be, and then the folders below `top` that this leaves empty.
    pub fn delete(&self, path: &Path, top: &Path, existing: &Existing) -> Result<Change> {
        if let (Existing::Protected(why), false) = (existing, self.force) {
            return Ok(Change::Spared(format!(
                "{} {why}; --force deletes it",
                shown(path)
            )));
        }
        std::fs::remove_file(path).with_context(|| format!("cannot delete {}", shown(path)))?;
        let mut folders = path.ancestors().skip(1).take_while(|&folder| folder != top);
        // The first that is not empty ends this, and is no fault.
        let _ = folders.try_for_each(|folder| match folder.is_symlink() {
            true => Err(NotADirectory.into()),
            false => std::fs::remove_dir(folder),
        });
        Ok(Change::Deleted)
    }

    /// Replaces a case file, as its user has asked, unless it no longer holds the `old` bytes.
    pub fn edit_case_file(&self, path: &Path, old: &[u8], new: &[u8]) -> Result<Change> {
        if !holds(path, old) {
            return Ok(Change::Refused(format!(
                "{} is left as it is, since it was edited during the run",
                shown(path)
            )));
        }
        let written = match path.metadata()?.permissions().readonly() {
            true => Err(PermissionDenied.into()),
            false => self.writer.write(path, new, Mode::SyncAndReplace),
        };
        match written {
            Ok(_) => Ok(Change::Replaced),
            Err(error) if error.kind() == PermissionDenied => Ok(Change::Refused(format!(
                "{} is left as it is, since it or its folder is read-only",
                shown(path)
            ))),
            Err(error) => Err(error).with_context(|| format!("cannot write {}", shown(path))),
        }
    }

    pub fn write_case_file(&self, path: &Path, text: &str) -> Result<Change> {
        let existing = match existing_case_file(path) {
            Existing::Protected(_) if self.force && holds(path, text.as_bytes()) => Existing::Same,
            existing => existing,
        };
        self.write(path, text.as_bytes(), &existing)
    }
}

/// A place to gather a file's content. A large one waits in a temporary file until it is whole.
pub fn buffer() -> BufWriter<SpooledTempFile> {
    BufWriter::new(SpooledTempFile::new(4 << 20))
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    input::read(path, bytes.len()).is_ok_and(|found| found == bytes)
}

fn refused(path: &Path, why: &str) -> Change {
    Change::Refused(format!("{} {why}; --force replaces it", shown(path)))
}

fn existing_case_file(path: &Path) -> Existing {
    match path.symlink_metadata() {
        Ok(_) => Existing::Protected("already exists".to_owned()),
        Err(_) => Existing::Nothing,
    }
}

/// A single case file that the user has named, to be written.
pub struct NewCaseFile {
    pub path: PathBuf,
    outputs: Outputs,
}

impl NewCaseFile {
    /// Checks the place apart from the writing, so that a caller can do so before its work.
    pub fn at(path: &Path, force: bool) -> Result<Self> {
        ensure!(
            is_case_file(path),
            "{} would not be found as a case file; end its name in .toml",
            shown(path)
        );
        let (path, outputs) = (path.to_owned(), Outputs::new(force));
        if let Some(Change::Refused(why)) = outputs.refusal(&path, &existing_case_file(&path)) {
            bail!(why);
        }
        Ok(Self { path, outputs })
    }

    pub fn write(&self, text: &str) -> Result<()> {
        if let Change::Refused(why) = self.outputs.write_case_file(&self.path, text)? {
            bail!(why);
        }
        Ok(())
    }
}
