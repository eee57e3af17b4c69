//! A single case file that the user has named, to be written.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{Existing, Writer};
use crate::input::{CASE_EXTENSION, Reader, has_extension};
use crate::printable::shown;
use crate::report::{Count, Report};

/// A place where a case file may be written.
pub struct NewCaseFile<'a> {
    path: &'a Path,
    force: bool,
}

impl<'a> NewCaseFile<'a> {
    /// Checks the place at once, so that no work is spent on a case that could not be kept.
    pub fn at(path: &'a Path, force: bool) -> Result<Self> {
        ensure!(
            has_extension(path, CASE_EXTENSION),
            "{} would not be found as a case file; end its name in .toml",
            shown(path)
        );
        ensure!(
            force || path.symlink_metadata().is_err(),
            Writer::refusal(path)
        );
        Ok(Self { path, force })
    }

    pub fn write(&self, text: &str) -> Result<()> {
        let (existing, mut report) = (Existing::case_file(self.force), Report::<()>::default());
        Writer::default().put(
            self.path,
            text.as_bytes(),
            existing,
            &mut Reader::default(),
            &mut report,
        )?;
        ensure!(
            report.tally.get(Count::Unwritten) == 0,
            Writer::refusal(self.path)
        );
        Ok(())
    }
}
