//! `solve bless`: writes new and changed snapshots.

use std::io::Read;
use std::path::Path;

use anyhow::Result;

use crate::args::Bless;
use crate::batch::ensure_cases;
use crate::input::Root;
use crate::output::{Change, Existing, Outputs};
use crate::report::{Event, Report, Reporter};
use crate::snapshot::{self, Pair};

pub fn run(args: &Bless, reporter: &mut Reporter) -> Result<()> {
    let roots = Root::of_cases(&args.locked.cases.paths)?;
    let outputs = Outputs::new(args.cleanup.force);
    // `cargo insta accept` would put an older proposal over the snapshot, or bring a deleted one back.
    let drop_pending = |pending: Option<&Path>, top: &Path, change: &Change| match (pending, change)
    {
        (None, _) | (_, Change::Kept | Change::Spared(_) | Change::Refused(_)) => Ok(()),
        (Some(path), _) => outputs.delete(path, top, &Existing::Ours).map(drop),
    };
    let visit = |pair: &Pair<'_>, report: &mut Report| {
        let (expected, path) = (&pair.expected, pair.expected.path);
        let content = expected.header.as_bytes().chain(expected.body.as_bytes());
        let change = outputs.write(path, content, &pair.existing)?;
        report.add(Event::Blessed(path, &change));
        drop_pending(
            pair.pending().as_deref(),
            path.parent().unwrap_or(path),
            &change,
        )
    };
    let stale = snapshot::each_pair(
        &roots,
        args.locked.snapshots.as_deref(),
        reporter,
        visit,
        |_, _| Ok(()),
    )?;

    for stale in &stale {
        let change = match args.cleanup.prune {
            true => outputs.delete(&stale.path, &stale.top, &stale.existing())?,
            false => Change::Kept,
        };
        drop_pending(stale.pending.as_deref(), &stale.top, &change)?;
        reporter.add(Event::Blessed(&stale.path, &change))?;
    }
    if !stale.iter().any(|stale| stale.is_gone) {
        ensure_cases(&roots, reporter)?;
    }
    reporter.summarise()
}
