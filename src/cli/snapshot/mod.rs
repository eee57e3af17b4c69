//! Snapshots: where they are, what they hold, and which have outlived their case files.

mod format;
mod layout;
mod stale;

use std::path::{Path, PathBuf};

use anyhow::Result;
pub use format::{Stored, compare, file_text};
pub use layout::Layout;
pub use stale::Stale;

use crate::batch::{Batch, SolvedFile};
use crate::case::Outcome;
use crate::input::Root;
use crate::printable::shown;
use crate::report::{Report, text};

/// What one case file's snapshot should be.
pub struct Snapshot {
    /// The case file.
    pub case_file: PathBuf,
    /// The `.snap` file that locks it.
    pub path: PathBuf,
    /// The text below the header.
    pub body: String,
}

/// The body that locks a file. `None` if a case in it fails, since a failure is never locked.
pub(crate) fn body(file: &SolvedFile<'_>) -> Option<Vec<u8>> {
    file.outcomes.iter().all(Outcome::is_ok).then(|| {
        let mut body = Vec::with_capacity(2048);
        text::write(&file.outcomes, &mut body);
        body
    })
}

/// Solves the corpus and gives `assert` the snapshot that each case file should have. Returns what
/// else is wrong: a message for each failing case and each stale snapshot.
pub fn for_each_snapshot(corpus: &Path, mut assert: impl FnMut(Snapshot)) -> Result<Vec<String>> {
    let roots = Root::of_cases(&[corpus.to_owned()])?;
    let layout = Layout::new(&roots, None)?;
    let batch = Batch::of_cases(&roots, Some(&layout.mirror));
    let mut problems = Vec::new();
    let stale = Stale::find_during(&layout, || {
        batch.solve(
            |file, _, report: &mut Report<Snapshot>| {
                report.found.extend(body(file).map(|body| Snapshot {
                    case_file: file.entry.path().to_owned(),
                    path: layout.mirror.path(file.entry),
                    body: String::from_utf8_lossy(&body).into_owned(),
                }));
                Ok(())
            },
            |report| {
                if report.tally.exit_code() != 0 {
                    let notes = report.notes.iter();
                    problems.extend(
                        notes.map(|(_, note)| anstream::adapter::strip_str(note).to_string()),
                    );
                }
                report.found.into_iter().for_each(&mut assert);
                Ok(())
            },
        )
    })?;
    for Stale { path, .. } in stale {
        problems.push(format!(
            "{} is stale; `solve bless --prune` deletes it",
            shown(&path)
        ));
    }
    Ok(problems)
}
