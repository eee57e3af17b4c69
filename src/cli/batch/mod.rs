//! The one pipeline: walk → read → case → outcome → report, in parallel and in path order.

mod judged;
mod ordered;

use std::fmt;

use anyhow::{Result, bail};
pub use judged::{JudgeCase, judge_cases};
pub use ordered::ordered;
use solve_core::{Error, Kind};

use crate::case::{self, Fate, Outcome};
use crate::input::{CASE_EXTENSION, Entry, MAX_TEXT, Reader, Root, Snag, Source, walk};
use crate::output::{Mirror, clash};
use crate::printable::shown;
use crate::report::{Console, Count, Report, diagnostic, style};

/// In each file, this many failures are shown in full, and the rest in one line each.
const FULL_DIAGNOSTICS: usize = 20;

/// A run over files.
pub struct Batch<'a> {
    pub roots: &'a [Root],
    /// How the names of the files to read end.
    pub extension: &'static str,
    /// Where each file's counterpart is, if it has one.
    pub mirror: Option<&'a Mirror>,
    pub strict: bool,
    /// Leaves out the cases of other puzzles.
    pub only: Option<Kind>,
}

/// No file with this extension is under these roots.
#[derive(Debug)]
pub struct NoCase(&'static str, String);

impl fmt::Display for NoCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no case found: no .{} file is in {}", self.0, self.1)?;
        if self.0 == CASE_EXTENSION {
            write!(
                f,
                "\nhelp: `solve new board FILE` or `solve new cube FILE` writes one"
            )?;
        }
        Ok(())
    }
}

/// A case file whose cases have been solved.
pub struct SolvedFile<'a> {
    pub entry: &'a Entry,
    pub source: Source<'a>,
    pub outcomes: Vec<Outcome>,
}

/// A worker's readers: one for the files that are walked, and one for their counterparts.
#[derive(Default)]
pub struct Readers {
    pub input: Reader,
    pub output: Reader,
}

impl<'a> Batch<'a> {
    pub fn of_cases(roots: &'a [Root], mirror: Option<&'a Mirror>) -> Self {
        Self {
            roots,
            extension: CASE_EXTENSION,
            mirror,
            strict: false,
            only: None,
        }
    }

    /// Has the console show the progress of this run.
    pub fn track(&self, console: &mut Console) {
        let (roots, extension) = (self.roots.to_vec(), self.extension);
        console.track(Count::Files, move || walk(&roots, extension).count() as u64);
    }

    /// Solves every case and reports the failures. `visit` gets each file on a worker, and `sink`
    /// gets the reports in path order.
    pub fn solve<T: Send>(
        &self,
        visit: impl Fn(&SolvedFile<'_>, &mut Reader, &mut Report<T>) -> Result<()> + Sync,
        sink: impl FnMut(Report<T>) -> Result<()>,
    ) -> Result<()> {
        let work = |entry: &Entry, readers: &mut Readers, report: &mut Report<T>| {
            let mut file = SolvedFile::new(entry, &mut readers.input, self.strict);
            if let Some(only) = self.only {
                file.outcomes
                    .retain(|outcome| outcome.kind.is_none_or(|kind| kind == only));
            }
            file.report_failures(report);
            visit(&file, &mut readers.output, report)
        };
        self.each_file(work, sink)
    }

    /// Gives each file to `work`, less those that are skipped or whose counterpart is taken.
    pub fn each_file<T: Send>(
        &self,
        work: impl Fn(&Entry, &mut Readers, &mut Report<T>) -> Result<()> + Sync,
        mut sink: impl FnMut(Report<T>) -> Result<()>,
    ) -> Result<()> {
        let entries = walk(self.roots, self.extension);
        let entries: Box<dyn Iterator<Item = Entry>> = match self.mirror {
            Some(mirror) => Box::new(mirror.guard(entries, self.extension)),
            None => Box::new(entries),
        };
        let work = |entry: Entry, readers: &mut Readers, report: &mut Report<T>| {
            if let Some(Snag::LinkToFolder) = entry.snag {
                let (label, path) = (style::paint(style::NOTABLE, "skipped"), shown(entry.path()));
                let text = format!("{label}: {path} is a link to a folder; name it to enter it");
                report.note(Count::SkippedLinks, text);
                return Ok(());
            }
            report.tally.add(Count::Files, 1);
            if let (Some(Snag::Clash(first)), Some(mirror)) = (&entry.snag, self.mirror) {
                let message = clash(&shown(first), &shown(entry.path()), &mirror.path(&entry));
                report.unwritten(&message);
                return Ok(());
            }
            work(&entry, readers, report)
        };
        let mut files = 0;
        ordered(entries, work, |report| {
            files += report.tally.get(Count::Files);
            sink(report)
        })?;
        if files == 0 {
            let roots: Vec<_> = self.roots.iter().map(|root| shown(&root.path)).collect();
            bail!(NoCase(self.extension, roots.join(", ")));
        }
        Ok(())
    }
}

impl<'a> SolvedFile<'a> {
    pub fn new(entry: &'a Entry, reader: &'a mut Reader, strict: bool) -> Self {
        let (mut source, readable) = read(entry, reader);
        let outcomes = match readable {
            Ok(()) => case::solve(&mut source, strict),
            Err(error) => vec![Outcome::invalid(error)],
        };
        Self {
            entry,
            source,
            outcomes,
        }
    }

    /// Counts the cases, and explains each that failed.
    pub fn report_failures<T>(&self, report: &mut Report<T>) {
        let mut failures = 0;
        for outcome in &self.outcomes {
            let (count, error) = match &outcome.fate {
                Fate::Solved(_) | Fate::Refused { .. } => {
                    report.tally.add(Count::Ok, 1);
                    continue;
                }
                Fate::Mismatch { error, .. } => (Count::Mismatch, error),
                Fate::Invalid(error) => (Count::Error, error),
            };
            failures += 1;
            let text = match failures <= FULL_DIAGNOSTICS {
                true => diagnostic::failure(&self.source, outcome, error),
                false => diagnostic::brief(&self.source, error),
            };
            report.note(count, text);
        }
    }
}

/// An entry's text, and whether that is all of it.
pub fn read<'a>(entry: &'a Entry, reader: &'a mut Reader) -> (Source<'a>, Result<(), Error>) {
    let bytes = match &entry.snag {
        Some(Snag::Unreadable(cause) | Snag::Unlisted(cause)) => {
            Err(std::io::Error::other(cause.clone()))
        }
        _ => reader.read(entry.path(), MAX_TEXT),
    };
    Source::decode(entry.path(), bytes)
}
