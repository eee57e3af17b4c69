//! `solve bless`: writes new and changed snapshots, and on request mends `expect`s.

use std::io::Read;
use std::path::Path;

use anyhow::Result;

use crate::args::Bless;
use crate::batch::{self, CaseFile, Task, ensure_cases};
use crate::case::rewritten;
use crate::input::{MAX_TEXT, Root};
use crate::output::{Change, Existing, Outputs};
use crate::printable::shown;
use crate::report::{Event, Report, Reporter};
use crate::snapshot::{self, Pair, Stale, Stored};

pub fn run(args: &Bless, reporter: &mut Reporter) -> Result<()> {
    let roots = Root::of_case_files(&args.locked.cases.paths)?;
    let outputs = Outputs::new(args.cleanup.force);
    let layouts = snapshot::Layout::all(&roots, args.locked.snapshots.as_deref())?;
    if args.expect {
        let files =
            snapshot::case_files(&roots, &layouts)?.filter(|entry| entry.obstacle.is_none());
        let mend = |file: CaseFile<'_>, (): &(), task: &mut Task<'_, Report>| {
            mend_expects(file, &outputs, task)
        };
        batch::each_file(
            files.map(|entry| (entry, ())),
            reporter,
            mend,
            |_, _| Ok(()),
        )?;
    }

    let visit = |pair: &Pair<'_>, report: &mut Report<_>| {
        let (expected, path) = (&pair.expected, pair.expected.path);
        let content = expected.header.as_bytes().chain(expected.body.as_bytes());
        let change = outputs.write(path, content, &pair.existing)?;
        drop_pending(
            &outputs,
            pair.pending().as_deref(),
            path.parent().unwrap_or(path),
            &change,
        )?;
        match pair.stored {
            _ if change == Change::Created => report.found.push(pair.snapshot()),
            Stored::Different(old) => report.add(Event::blessed(
                path,
                &change,
                None,
                Some((old, expected.body)),
            )),
            _ => report.add(Event::blessed(path, &change, None, None)),
        }
        Ok(())
    };
    let (missing, stale) = snapshot::each_pair(&roots, &layouts, reporter, visit)?;
    let stale = missing.pair(stale, |new| {
        if let Some(old) = new.old {
            delete(&outputs, old)?;
        }
        reporter.add(Event::blessed(
            new.snapshot,
            &Change::Created,
            new.old.map(|old| &*old.path),
            new.bodies,
        ))
    })?;
    for stale in &stale {
        let change = if args.cleanup.prune {
            delete(&outputs, stale)?
        } else {
            Change::Kept
        };
        reporter.add(Event::blessed(&stale.path, &change, None, None))?;
    }
    if !stale.iter().any(|stale| stale.is_gone) {
        ensure_cases(&roots, reporter)?;
    }
    reporter.summarise()
}

fn delete(outputs: &Outputs, stale: &Stale) -> Result<Change> {
    let change = outputs.delete(&stale.path, &stale.top, &stale.existing())?;
    drop_pending(outputs, stale.pending.as_deref(), &stale.top, &change)?;
    Ok(change)
}

/// `cargo insta accept` would put an older proposal over the snapshot, or bring a deleted one back.
fn drop_pending(
    outputs: &Outputs,
    pending: Option<&Path>,
    top: &Path,
    change: &Change,
) -> Result<()> {
    match (pending, change) {
        (None, _) | (_, Change::Spared(_) | Change::Refused(_)) => Ok(()),
        (Some(path), _) => outputs.delete(path, top, &Existing::Ours).map(drop),
    }
}

/// Puts its case's answer in the place of each `expect` that differs from that.
fn mend_expects(file: CaseFile<'_>, outputs: &Outputs, task: &mut Task<'_, Report>) -> Result<()> {
    let (source, path) = (file.source, file.source.path);
    let (old, mut new, mut copied, mut count) = (source.text(), String::new(), 0, 0);
    let mut mended = task.results.draft();
    file.outcomes(task, |ref outcome, _| {
        if let Some((span, answer)) = outcome
            .outdated_expect()
            .filter(|(span, _)| span.start >= copied)
        {
            new.extend([
                &old[copied..span.start],
                &rewritten(old, span.clone(), answer),
            ]);
            (copied, count) = (span.end, count + 1);
            mended.add(Event::mended(source, outcome, count));
        }
        Ok(())
    })?;
    if count > 0 {
        let bytes = source.encode(&(new + &old[copied..]));
        let change = match bytes.len() <= MAX_TEXT {
            true => outputs.edit_case_file(path, source.bytes(), &bytes)?,
            false => Change::Refused(format!(
                "{} is left as it was, since it would pass the limit of 16 MiB",
                shown(path)
            )),
        };
        if change == Change::Replaced {
            task.results.append(mended);
        }
        task.results.add(Event::Output(path, &change));
    }
    Ok(())
}
