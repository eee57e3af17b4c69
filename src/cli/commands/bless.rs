//! `solve bless`: writes new and changed snapshots.

use std::io::Read;
use std::path::Path;

use anyhow::Result;

use crate::args::Bless;
use crate::batch::ensure_cases;
use crate::input::Root;
use crate::output::{Change, Existing, Outputs};
use crate::report::{Count, Event, Report, Reporter};
use crate::snapshot::{self, Pair};

pub fn run(args: &Bless, reporter: &mut Reporter) -> Result<()> {
    let roots = Root::of_cases(&args.locked.cases.paths)?;
    let outputs = Outputs::new(args.cleanup.force);
    // `cargo insta accept` would put an older proposal over the snapshot, or bring a deleted one back.
    let drop_pending = |snapshot: &Path| match snapshot::pending(snapshot) {
        Some(path) => outputs
            .delete(
                &path,
                snapshot.parent().unwrap_or(snapshot),
                &Existing::Ours,
            )
            .map(drop),
        None => Ok(()),
    };
    let visit = |pair: &Pair<'_>, report: &mut Report| {
        let (expected, existing) = (&pair.expected, pair.stored.existing());
        let content = expected.header.as_bytes().chain(expected.body.as_bytes());
        let change = outputs.write(expected.path, content, &existing)?;
        report.add(Event::Blessed(expected.path, &change));
        match change {
            Change::Refused(_) => Ok(()),
            _ => drop_pending(expected.path),
        }
    };
    let stale = snapshot::each_pair(
        &roots,
        args.locked.snapshots.as_deref(),
        reporter,
        visit,
        |_, _| Ok(()),
    )?;

    for stale in &stale {
        let mut change = Change::Kept;
        if args.cleanup.prune {
            if stale.is_gone || args.cleanup.force {
                drop_pending(&stale.path)?;
            }
            change = outputs.delete(&stale.path, &stale.top, &stale.existing())?;
        }
        reporter.add(Event::Blessed(&stale.path, &change))?;
    }
    if reporter.count(Count::DeletedSnapshots) == 0 && !stale.iter().any(|stale| stale.is_gone) {
        ensure_cases(&roots, reporter)?;
    }
    reporter.summarise()
}
