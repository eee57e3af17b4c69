//! Snapshots: where they are, what they hold, and which have outlived their case files.

mod for_tests;
mod format;
mod layout;
mod owner;
mod renames;
mod stored;
mod unclaimed;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
pub use for_tests::for_each_snapshot;
pub use layout::Layout;
use renames::Missing;
pub use stored::Stored;
pub use unclaimed::Stale;
use unclaimed::Unclaimed;

use crate::batch::{self, CaseFile, Task};
use crate::diagnostic::Diagnostic;
use crate::input::{Entry, Root, Source, is_case_file, walk};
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

impl Expected<'_> {
    fn is_exactly(&self, bytes: &[u8]) -> bool {
        bytes.strip_prefix(self.header.as_bytes()) == Some(self.body.as_bytes())
    }
}

/// A case file's snapshot as it should be, beside what is stored.
pub(crate) struct Pair<'a> {
    pub expected: Expected<'a>,
    pub stored: Stored<'a>,
    /// What that means for writing the snapshot.
    pub existing: Existing,
    layout: &'a Layout<'a>,
    source: &'a Source<'a>,
    /// Where each case starts in `source`.
    starts: &'a [usize],
    bytes: &'a io::Result<Vec<u8>>,
}

/// Solves the cases, and gives `visit` each file in which none fails, since a failure is never
/// locked. Returns the snapshots that `visit` found to be missing, and the stale ones.
pub(crate) fn each_pair(
    roots: &[Root],
    layouts: &[Layout<'_>],
    reporter: &mut Reporter,
    visit: impl Fn(&Pair<'_>, &mut Report<Snapshot>) -> Result<()> + Sync,
) -> Result<(Missing, Vec<Stale>)> {
    let mut missing = Missing::new();
    let keep = |snapshot: Snapshot| missing.push(snapshot.case_file, snapshot.path, &snapshot.body);
    let stale = visit_pairs(roots, layouts, reporter, visit, keep)?;
    Ok((missing, stale))
}

/// `take` gets the snapshots that `visit` found, in path order.
fn visit_pairs(
    roots: &[Root],
    layouts: &[Layout<'_>],
    reporter: &mut Reporter,
    visit: impl Fn(&Pair<'_>, &mut Report<Snapshot>) -> Result<()> + Sync,
    mut take: impl FnMut(Snapshot) -> Result<()>,
) -> Result<Vec<Stale>> {
    let mut claims = Claims::default();
    let mut found =
        |found: Vec<Snapshot>, _: &mut Reporter| found.into_iter().try_for_each(&mut take);
    let walked = batch::case_files(roots, reporter).map(|entry| claim(entry, layouts, &mut claims));
    let work = |file: CaseFile<'_>, path: &PathBuf, task: &mut Task<'_, Report<Snapshot>>| {
        let bytes = &batch::read(path, format::MAX_SNAPSHOT, task)?;
        let Some((body, starts)) = &body(file, path, task)? else {
            return Ok(());
        };
        let (layout, source, file) = (&layouts[file.entry.root], file.source, &file.entry.path);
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
                source,
                starts,
                bytes,
            },
            &mut task.results,
        )
    };
    batch::each_file(walked, reporter, work, &mut found)?;
    let mut unclaimed = Unclaimed::find(layouts, &mut claims)?;
    batch::each_file(unclaimed.unwalked.drain(..), reporter, work, found)?;
    Ok(unclaimed.stale())
}

/// The files that [`each_pair`] comes to: those of the walk, then the locked ones that it leaves out.
pub(crate) fn case_files(
    roots: &[Root],
    layouts: &[Layout<'_>],
) -> Result<impl Iterator<Item = Entry>> {
    let mut claims = Claims::default();
    for entry in walk(roots, is_case_file) {
        claim(entry, layouts, &mut claims);
    }
    let unwalked = Unclaimed::find(layouts, &mut claims)?.unwalked;
    Ok(walk(roots, is_case_file).chain(unwalked.into_iter().map(|(entry, _)| entry)))
}

/// Pairs a case file with its snapshot's path, which no later file may then have.
fn claim(mut entry: Entry, layouts: &[Layout<'_>], claims: &mut Claims) -> (Entry, PathBuf) {
    let path = layouts[entry.root].snapshot(&entry.path);
    claims.claim_for(&mut entry, &path);
    (entry, path)
}

/// The file's results and where each case starts, unless a case in it fails.
fn body<T>(
    file: CaseFile<'_>,
    snapshot: &Path,
    task: &mut Task<'_, Report<T>>,
) -> Result<Option<(String, Vec<usize>)>> {
    let (mut body, mut starts, mut failed) = (Vec::new(), Vec::new(), None);
    file.solve(task, |outcome, _| {
        if failed.is_none() {
            failed = outcome
                .failure()
                .map(|error| (outcome.status(), error.clone()));
            body.extend((!body.is_empty()).then_some(b'\n'));
            results::write(&outcome, &mut body);
            starts.push(outcome.start());
        }
        Ok(())
    })?;
    let Some((status, error)) = &failed else {
        return Ok(Some((String::from_utf8(body)?, starts)));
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

    /// The snapshot that the file should have.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            case_file: self.expected.file.to_owned(),
            path: self.expected.path.to_owned(),
            body: self.expected.body.to_owned(),
            is_stored: false,
        }
    }

    /// Reports how the stored snapshot stands to the results. A missing one waits, since it may have
    /// been renamed.
    pub fn report(&self, report: &mut Report<Snapshot>) {
        let lines = &|index: usize| Some(self.source.line(*self.starts.get(index)?));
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
            Stored::Missing => return report.found.push(self.snapshot()),
            Stored::Different(old) => return add(Comparison::Changed { old, new, lines }),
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
    /// Whether the file is byte for byte what `solve bless` writes, with no proposal of insta's beside it.
    pub is_stored: bool,
}
