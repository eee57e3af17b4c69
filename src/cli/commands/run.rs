//! `solve PATH...`: solves every case and writes the results.

use anyhow::Result;

use crate::args::{Format, Run};
use crate::batch::{Batch, SolvedFile};
use crate::case::Fate;
use crate::input::Root;
use crate::output::{Existing, Mirror, Writer};
use crate::printable::shown;
use crate::report::{Console, Report, json, text};

pub fn run(args: &Run, console: &mut Console) -> Result<()> {
    args.cases.pace.apply(console)?;
    let roots = Root::of_cases(&args.cases.paths)?;
    let mirror = args
        .out
        .as_ref()
        .map(|out| Mirror::into_folder(out, &roots, "out"));
    let batch = Batch {
        strict: args.strict,
        ..Batch::of_cases(&roots, mirror.as_ref())
    };
    let writer = Writer::default();
    batch.track(console);
    batch.solve(
        |file, reader, report: &mut Report| {
            let Some(mirror) = &mirror else {
                return print(file, args, &mut report.out);
            };
            if !file.entry.is_file() {
                return Ok(());
            }
            // Errors are written too, so that no old answer outlives its case.
            let mut body = Vec::with_capacity(2048);
            match args.format {
                Format::Text => text::write(&file.outcomes, &mut body),
                Format::Json => json::write(&file.source, &file.outcomes, &mut body)?,
            }
            writer.put(
                &mirror.path(file.entry),
                &body,
                Existing::Replace,
                reader,
                report,
            )
        },
        |report| {
            console.emit(report)?;
            console.stop_if_unread()
        },
    )?;
    console.summarise()
}

fn print(file: &SolvedFile<'_>, args: &Run, out: &mut Vec<u8>) -> Result<()> {
    let quiet = args.cases.pace.quiet;
    let outcomes = file.outcomes.iter();
    if args.format == Format::Json {
        let wanted = outcomes.filter(|outcome| !(quiet && outcome.is_ok()));
        return Ok(json::write(&file.source, wanted, out)?);
    }
    // An error is no result, and has been told on standard error.
    let mut results = outcomes
        .filter(|outcome| !matches!(outcome.fate, Fate::Invalid(_)))
        .peekable();
    if !quiet && results.peek().is_some() {
        text::line(out, "# ", &shown(file.entry.path()));
        text::write(results, out);
        out.push(b'\n');
    }
    Ok(())
}
