//! `solve check`: compares results with their snapshots.

use anyhow::Result;

use crate::args::Locked;
use crate::batch::ensure_cases;
use crate::input::Root;
use crate::report::{Comparison, Count, Event, Report, Reporter};
use crate::shell::shell_word;
use crate::snapshot::{self, Layout, Pair};

pub fn run(args: &Locked, reporter: &mut Reporter) -> Result<()> {
    let roots = Root::of_case_files(&args.cases.paths)?;
    let visit = |pair: &Pair<'_>, report: &mut Report<_>| {
        pair.report(report);
        Ok(())
    };
    let layouts = Layout::all(&roots, args.snapshots.as_deref())?;
    let (missing, stale) = snapshot::each_pair(&roots, &layouts, reporter, visit)?;
    let stale = missing.pair(stale, |new| {
        let renamed = new.old.map(|old| Comparison::Renamed {
            from: &old.path,
            bodies: new.bodies,
        });
        reporter.add(Event::Compared {
            file: new.file,
            snapshot: new.snapshot,
            comparison: renamed.unwrap_or(Comparison::Missing),
        })
    })?;
    stale.iter().try_for_each(|stale| stale.report(reporter))?;

    // A folder whose last case was deleted from a corpus still has its snapshots to answer for.
    let can_prune = stale.iter().any(|stale| stale.is_gone);
    if !can_prune {
        ensure_cases(&roots, reporter)?;
    }
    let mendable = [Count::Changed, Count::Missing, Count::Renamed];
    if can_prune || mendable.iter().any(|&count| reporter.count(count) > 0) {
        let command = bless_command(args, can_prune);
        reporter.note(&format!(
            "help: if the results are right, lock them with: {command}"
        ))?;
    }
    if stale.iter().any(|stale| !stale.is_gone) {
        let command = bless_command(args, true);
        reporter.note(&format!(
            "help: if no corpus needs the stale snapshots, delete them with: {command} --force"
        ))?;
    }
    reporter.summarise()
}

fn bless_command(args: &Locked, prune: bool) -> String {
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
