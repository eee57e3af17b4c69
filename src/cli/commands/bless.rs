//! `solve bless`: writes new and changed snapshots.

use anyhow::Result;

use crate::args::Bless;
use crate::batch::Batch;
use crate::input::Root;
use crate::output::{Existing, Writer, clash};
use crate::printable::shown;
use crate::report::{Console, Count, Report, text};
use crate::snapshot::{self, Layout, Stale, Stored};

pub fn run(args: &Bless, console: &mut Console) -> Result<()> {
    let cases = &args.locked.cases;
    cases.pace.apply(console)?;
    let roots = Root::of_cases(&cases.paths)?;
    let layout = Layout::new(&roots, args.locked.snapshots.as_deref())?;
    let batch = Batch::of_cases(&roots, Some(&layout.mirror));
    let writer = Writer::default();
    batch.track(console);
    let stale = Stale::find_during(&layout, || {
        batch.solve(
            |file, reader, report: &mut Report| {
                let Some(body) = snapshot::body(file) else {
                    return Ok(());
                };
                let path = layout.mirror.path(file.entry);
                let news = match snapshot::compare(&path, &body, reader) {
                    Stored::Same => {
                        report.tally.add(Count::Matching, 1);
                        return Ok(());
                    }
                    Stored::Missing => "new: ",
                    Stored::Different(_, header)
                        if let Some(owner) = layout.other_owner(file.entry, header.as_deref()) =>
                    {
                        let message = clash(&shown(&owner), &shown(file.entry.path()), &path);
                        report.unwritten(&message);
                        return Ok(());
                    }
                    Stored::Different(..) | Stored::Broken(..) => "updated: ",
                };
                let whole = snapshot::file_text(&layout.input_file(file.entry), &body)?;
                writer.put(&path, &whole, Existing::Replace, reader, report)?;
                if !cases.pace.quiet {
                    text::line(&mut report.out, news, &path.to_string_lossy());
                }
                Ok(())
            },
            |report| console.emit(report).map(drop),
        )
    })?;

    for Stale { path, top, .. } in &stale {
        let (count, news) = match args.prune {
            true => Writer::delete(path, top).map(|()| (Count::Pruned, "deleted"))?,
            false => (Count::Kept, "stale, and kept without --prune"),
        };
        console.count(count);
        if !console.quiet {
            console.print(format!("{news}: {}\n", shown(path)).as_bytes())?;
        }
    }
    console.summarise()
}
