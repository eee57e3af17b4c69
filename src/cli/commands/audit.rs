//! `solve audit`: which known mistakes the cases would let through.

use anyhow::Result;
use solve_core::{Audit, Mistake};

use crate::args;
use crate::batch::{Selection, ensure_cases, judge_cases};
use crate::case::{Draft, to_toml};
use crate::input::Root;
use crate::output::NewCaseFile;
use crate::printable::shown;
use crate::report::{Event, Reporter, counted};

pub fn run(args: &args::Audit, reporter: &mut Reporter) -> Result<()> {
    let (kind, paths) = (args.judged.puzzle, &args.judged.cases.paths);
    let (roots, mut audit, mut cases) = (Root::of_cases_if_any(paths)?, Audit::new(kind), 0);
    // The cases that `--force` is about to replace expose nothing.
    let replaced = args.fill.as_ref().filter(|_| args.force);
    let replaced = replaced.and_then(|path| path.canonicalize().ok());
    judge_cases(
        &roots,
        kind,
        &Selection::default(),
        reporter,
        |mut found, _| {
            found.retain(|case| replaced.is_none() || case.file.canonicalize().ok() != replaced);
            cases += found.len() as u64;
            found.iter().for_each(|case| audit.add(&case.puzzle));
            Ok(())
        },
    )?;
    if !paths.is_empty() {
        ensure_cases(&roots, reporter)?;
    }

    let (all, missed) = (Mistake::all(kind), audit.missed());
    let fill = args.fill.as_ref().filter(|_| !missed.is_empty());
    let fill = fill
        .map(|path| NewCaseFile::at(path, args.force))
        .transpose()?;
    for like in by_kind(&missed) {
        reporter.add(Event::Missed {
            mistakes: like,
            of: all
                .iter()
                .filter(|mistake| mistake.kind() == like[0].kind())
                .count(),
            is_filled: fill.is_some(),
        })?;
    }
    if let Some(file) = fill {
        let filling = audit.fill();
        let added = counted(filling.len() as u64, "case");
        file.write(&to_toml(filling.into_iter().zip(1..).map(
            |((puzzle, exposed), number)| Draft {
                name: Some(format!("audit-{number}")),
                description: description(&exposed),
                expect: Some(puzzle.solve().state),
                puzzle,
            },
        ))?)?;
        reporter.note(&format!(
            "wrote {}, with {added} to expose the {} that got through",
            shown(&file.path),
            missed.len()
        ))?;
    } else if !missed.is_empty() {
        reporter.note("help: --fill FILE writes cases that expose these")?;
    }
    let exposed = all.len() - missed.len();
    reporter.summarise_judged(&format!(
        "{}: {exposed} of {} known mistakes exposed",
        counted(cases, "case"),
        all.len()
    ))
}

fn by_kind<'a>(mistakes: &'a [&'static Mistake]) -> impl Iterator<Item = &'a [&'static Mistake]> {
    mistakes.chunk_by(|a, b| a.kind() == b.kind())
}

/// What a new case catches that the cases before it do not.
fn description(exposed: &[&'static Mistake]) -> String {
    let kind = |like: &[&Mistake]| match (like[0].kind().name, like[0].place(), like.len()) {
        (name, place, 1) if place.is_empty() => name.to_owned(),
        (name, place, 1) => format!("{name} ({place})"),
        (name, _, places) => format!("{name} ({places} places)"),
    };
    format!(
        "Catches: {}",
        Vec::from_iter(by_kind(exposed).map(kind)).join("; ")
    )
}
