//! Hands a corpus's snapshots to a test, which asserts them with insta.

use std::path::Path;

use anyhow::Result;

use super::{Layout, Pair, Snapshot, Stored, visit_pairs};
use crate::args::FormatName;
use crate::batch;
use crate::input::Root;
use crate::report::{Report, Reporter};

/// Solves the corpus and gives `assert` the snapshot that each case file should have. Failing cases,
/// stale snapshots and other tests' files in the way are printed. Returns whether there were none.
pub fn for_each_snapshot(corpus: &Path, mut assert: impl FnMut(Snapshot)) -> Result<bool> {
    let roots = Root::of_case_files(&[corpus.to_owned()])?;
    let reporter = &mut Reporter::new(FormatName::Text, true);
    let visit = |pair: &Pair<'_>, report: &mut Report<Snapshot>| {
        match pair.stored {
            Stored::Foreign(_) => pair.report(report),
            _ => {
                let is_exact = pair
                    .bytes
                    .as_ref()
                    .is_ok_and(|bytes| pair.expected.is_exactly(bytes));
                let is_stored = is_exact && pair.pending().is_none();
                report.found.push(Snapshot {
                    is_stored,
                    ..pair.snapshot()
                });
            }
        }
        Ok(())
    };
    let stale = visit_pairs(
        &roots,
        &Layout::all(&roots, None)?,
        reporter,
        visit,
        |snapshot| {
            assert(snapshot);
            Ok(())
        },
    )?;
    stale.iter().try_for_each(|stale| stale.report(reporter))?;
    batch::ensure_cases(&roots, reporter)?;
    Ok(reporter.exit_code() == 0)
}
