//! Snapshots: where they are, what they hold, and which have outlived their case files.

mod format;
mod layout;
mod owner;
mod stored;
mod unclaimed;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use layout::Layout;
pub use stored::Stored;
pub use unclaimed::Stale;
use unclaimed::Unclaimed;

use crate::args::FormatName;
use crate::batch::{self, CaseFile, Task};
use crate::diagnostic::Diagnostic;
use crate::input::{Root, Source};
use crate::output::{Claims, Existing};
use crate::report::{Comparison, Event, Report, Reporter, results};

/// The snapshot that a case file should have.
pub(crate) struct Expected<'a> {
    pub file: &'a Path,
    pub path: &'a Path,
    input_file: &'a str,
    pub header: &'a str,
    pub body: &'a str,
}

/// A case file's snapshot as it should be, beside what is stored.
pub(crate) struct Pair<'a> {
    pub expected: Expected<'a>,
    pub stored: Stored<'a>,
    /// What that means for writing the snapshot.
    pub existing: Existing,
    layout: &'a Layout<'a>,
    bytes: &'a io::Result<Vec<u8>>,
}

/// Solves the cases, and gives `visit` each file in which none fails, since a failure is never
/// locked. `chosen` is the folder given with `--snapshots`. Returns the stale snapshots.
pub(crate) fn each_pair<T: Send>(
    roots: &[Root],
    chosen: Option<&Path>,
    reporter: &mut Reporter,
    visit: impl Fn(&Pair<'_>, &mut Report<T>) -> Result<()> + Sync,
    mut found: impl FnMut(Vec<T>, &mut Reporter) -> Result<()>,
) -> Result<Vec<Stale>> {
    let (layouts, mut claims) = (Layout::all(roots, chosen)?, Claims::default());
    let walked = batch::case_files(roots, reporter).map(|mut entry| {
        let path = layouts[entry.root].snapshot(&entry.path);
        claims.claim_for(&mut entry, &path);
        (entry, path)
    });
    let work = |file: CaseFile<'_>, path: &PathBuf, task: &mut Task<'_, Report<T>>| {
        let bytes = &batch::read(path, format::MAX_SNAPSHOT, task)?;
        let Some(body) = &body(file, path, task)? else {
            return Ok(());
        };
        let (layout, file) = (&layouts[file.entry.root], &file.entry.path);
        let input_file = &layout.input_file(file);
        let header = &format::header(input_file);
        let expected = Expected {
            file,
            path,
            input_file,
            header,
            body,
        };
        let (stored, existing) = stored::compare(bytes, &expected, layout);
        visit(
            &Pair {
                expected,
                stored,
                existing,
                layout,
                bytes,
            },
            &mut task.results,
        )
    };
    batch::each_file(walked, reporter, work, &mut found)?;
    let mut unclaimed = Unclaimed::find(&layouts, &mut claims)?;
    batch::each_file(unclaimed.unwalked.drain(..), reporter, work, found)?;
    Ok(unclaimed.stale())
}

/// The file's results, unless a case in it fails.
fn body<T>(
    file: CaseFile<'_>,
    snapshot: &Path,
    task: &mut Task<'_, Report<T>>,
) -> Result<Option<String>> {
    let (mut body, mut failed) = (Vec::new(), None);
    file.solve(task, |outcome, _| {
        if failed.is_none() {
            failed = outcome
                .failure()
                .map(|error| (outcome.status(), error.clone()));
            body.extend((!body.is_empty()).then_some(b'\n'));
            results::write(&outcome, &mut body);
        }
        Ok(())
    })?;
    let Some((status, error)) = &failed else {
        return Ok(Some(String::from_utf8(body)?));
    };
    task.results.add(Event::Compared {
        file: &file.entry.path,
        snapshot,
        comparison: Comparison::Failed(*status, file.source, error),
    });
    Ok(None)
}

impl Pair<'_> {
    /// The file in which insta has proposed a new version of the snapshot, if there is one.
    pub fn pending(&self) -> Option<PathBuf> {
        owner::pending(self.layout, self.expected.path, self.expected.file)
    }

    /// Reports how the stored snapshot stands to the results.
    pub fn report<T>(&self, report: &mut Report<T>) {
        let Expected {
            file,
            path: snapshot,
            body: new,
            ..
        } = self.expected;
        let mut add = |comparison: Comparison<'_>| {
            report.add(Event::Compared {
                file,
                snapshot,
                comparison,
            })
        };
        // An error with no place of its own needs no text, which may be huge or not be text at all.
        let nothing = Ok(Vec::new());
        let (bytes, error) = match &self.stored {
            Stored::Same => return add(Comparison::Same),
            Stored::Missing => return add(Comparison::Missing),
            Stored::Different(old) => return add(Comparison::Changed { old, new }),
            Stored::Broken(error) if error.span.end == 0 => (&nothing, error),
            Stored::Broken(error) => (self.bytes, error),
            Stored::Foreign(why) => {
                let help = "move it or rename the case file; `solve bless --force` replaces it";
                (&nothing, &Diagnostic::new(0..0, why, help))
            }
        };
        add(Comparison::Unusable(
            &Source::decode(snapshot, bytes),
            error,
        ));
    }
}

impl Stale {
    pub fn report(&self, reporter: &mut Reporter) -> Result<()> {
        reporter.add(Event::Compared {
            file: self.input_file.as_ref(),
            snapshot: &self.path,
            comparison: Comparison::Stale(&self.reason),
        })
    }
}

/// What one case file's snapshot should be.
pub struct Snapshot {
    /// The case file.
    pub case_file: PathBuf,
    /// The `.snap` file that locks it.
    pub path: PathBuf,
    /// The text below the header.
    pub body: String,
}

/// Solves the corpus and gives `assert` the snapshot that each case file should have. Failing cases,
/// stale snapshots and other tests' files in the way are printed. Returns whether there were none.
pub fn for_each_snapshot(corpus: &Path, mut assert: impl FnMut(Snapshot)) -> Result<bool> {
    let roots = Root::of_cases(&[corpus.to_owned()])?;
    let reporter = &mut Reporter::new(FormatName::Text, true);
    let visit = |pair: &Pair<'_>, report: &mut Report<Snapshot>| {
        match pair.stored {
            Stored::Foreign(_) => pair.report(report),
            _ => report.found.push(Snapshot {
                case_file: pair.expected.file.to_owned(),
                path: pair.expected.path.to_owned(),
                body: pair.expected.body.to_owned(),
            }),
        }
        Ok(())
    };
    let stale = each_pair(&roots, None, reporter, visit, |found, _| {
        found.into_iter().for_each(&mut assert);
        Ok(())
    })?;
    stale.iter().try_for_each(|stale| stale.report(reporter))?;
    batch::ensure_cases(&roots, reporter)?;
    Ok(reporter.exit_code() == 0)
}
