//! `solve check`: compares results with their snapshots.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use crate::args::{Check, Format, Locked};
use crate::batch::{Batch, SolvedFile};
use crate::input::{Reader, Root};
use crate::printable::{printable, shell_word, shown};
use crate::report::json::{self, Fault};
use crate::report::{Console, Count, Report, diagnostic, diff, style};
use crate::snapshot::{self, Layout, Stale, Stored};

/// This many changed snapshots are shown as diffs, and the rest in one line each.
const DIFFS: usize = 5;

/// A snapshot that does not hold.
struct Finding {
    status: &'static str,
    snapshot: PathBuf,
    file: PathBuf,
    /// The old body and the new.
    bodies: Option<(String, Vec<u8>)>,
}

/// A line of `--format json`.
#[derive(Serialize)]
struct Line<'a> {
    file: Cow<'a, str>,
    snapshot: Cow<'a, str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault<'a>>,
}

pub fn run(args: &Check, console: &mut Console) -> Result<()> {
    args.locked.cases.pace.apply(console)?;
    let roots = Root::of_cases(&args.locked.cases.paths)?;
    let layout = Layout::new(&roots, args.locked.snapshots.as_deref())?;
    let batch = Batch::of_cases(&roots, Some(&layout.mirror));
    batch.track(console);
    let mut diffs = 0;
    let stale = Stale::find_during(&layout, || {
        batch.solve(
            |file, reader, report| {
                check(args, file, &layout.mirror.path(file.entry), reader, report)
            },
            |report| {
                let findings = console.emit(report)?;
                let text: String = findings
                    .iter()
                    .map(|finding| finding.text(&mut diffs))
                    .collect();
                console.print_styled(&text)
            },
        )
    })?;
    for stale in &stale {
        console.count(Count::Stale);
        report_stale(stale, args.format, console)?;
    }

    let is_mendable = |count: &Count| console.tally().get(*count) > 0;
    if [Count::Changed, Count::Missing, Count::Stale]
        .iter()
        .any(is_mendable)
    {
        let command = mending_command(&args.locked, !stale.is_empty());
        console.note(&format!(
            "help: if the results are right, lock them with: {command}"
        ))?;
    }
    console.summarise()
}

fn check(
    args: &Check,
    file: &SolvedFile<'_>,
    path: &Path,
    reader: &mut Reader,
    report: &mut Report<Finding>,
) -> Result<()> {
    let mut line = Line {
        file: Cow::Borrowed(""),
        snapshot: Cow::Borrowed(""),
        status: "ok",
        error: None,
    };
    let mut bodies = None;
    let failed = file.outcomes.iter().find(|outcome| !outcome.is_ok());
    if let Some(failed) = failed {
        line.status = json::status(failed);
        line.error = failed.error().map(|error| Fault::new(&file.source, error));
    } else if let Some(body) = snapshot::body(file) {
        match snapshot::compare(path, &body, reader) {
            Stored::Same => report.tally.add(Count::Matching, 1),
            Stored::Missing => {
                report.tally.add(Count::Missing, 1);
                line.status = "missing";
            }
            Stored::Different(old, _) => {
                report.tally.add(Count::Changed, 1);
                (line.status, bodies) = ("changed", Some((old, body)));
            }
            Stored::Broken(source, error) => {
                report.note(Count::Changed, diagnostic::full(&source, &error));
                line.status = "changed";
            }
        }
    }

    let is_ok = line.status == "ok";
    if args.format == Format::Json && !(is_ok && args.locked.cases.pace.quiet) {
        (line.file, line.snapshot) = (file.entry.path().to_string_lossy(), path.to_string_lossy());
        json::line(&mut report.out, &line)?;
    } else if !is_ok && failed.is_none() {
        report.found.push(Finding {
            status: line.status,
            snapshot: path.to_owned(),
            file: file.entry.path().to_owned(),
            bodies,
        });
    }
    Ok(())
}

impl Finding {
    fn text(&self, diffs: &mut usize) -> String {
        let status = style::paint(style::BAD, self.status);
        let mut text = format!(
            "{status}: {} for {}\n",
            shown(&self.snapshot),
            shown(&self.file)
        );
        if let Some((old, new)) = self.bodies.as_ref().filter(|_| *diffs < DIFFS) {
            *diffs += 1;
            text += &diff::texts(old, &String::from_utf8_lossy(new));
        }
        text
    }
}

fn report_stale(stale: &Stale, format: Format, console: &Console) -> Result<()> {
    if format == Format::Text {
        let (status, file) = (
            style::paint(style::BAD, "stale"),
            printable(&stale.input_file),
        );
        return console.print_styled(&format!(
            "{status}: {}, since {file} is gone\n",
            shown(&stale.path)
        ));
    }
    console.print_json(&Line {
        file: stale.input_file.as_str().into(),
        snapshot: stale.path.to_string_lossy(),
        status: "stale",
        error: None,
    })
}

fn mending_command(args: &Locked, prune: bool) -> String {
    let mut words = vec!["solve bless".to_owned()];
    words.extend(args.cases.paths.iter().map(|path| shell_word(path)));
    words.extend(
        args.snapshots
            .iter()
            .map(|dir| format!("--snapshots {}", shell_word(dir))),
    );
    words.extend(prune.then(|| "--prune".to_owned()));
    words.join(" ")
}
