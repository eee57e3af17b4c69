//! `solve show`: draws one case move by move.

use anyhow::{Context, Result, bail, ensure};

use crate::args::{Drawing, Show};
use crate::batch::{self, CaseFile, Task};
use crate::case::{Evaluation, Outcome};
use crate::input::Root;
use crate::printable::{quote, shown};
use crate::report::{Event, Report, Reporter};
use crate::show::{Story, markdown, svg, text};

/// A message lists this many of a file's cases.
const NAMES_LISTED: usize = 20;

pub fn run(args: &Show, reporter: &mut Reporter) -> Result<()> {
    let (roots, path) = (
        Root::of_cases(std::slice::from_ref(&args.file))?,
        shown(&args.file),
    );
    ensure!(
        !args.file.is_dir(),
        "{path} is a folder; name one case file in it"
    );
    let files = batch::case_files(&roots, reporter).map(|entry| (entry, ()));
    let mut chosen = None;
    batch::each_file(
        files,
        reporter,
        |file, (), task| choose(file, args.case.as_deref(), task),
        |mut found, _| {
            chosen = found.pop().or(chosen.take());
            Ok(())
        },
    )?;
    let outcome = chosen
        .context("no case found")?
        .with_context(|| format!("cannot show {path}"))?;

    let Some(solved) = outcome.solved() else {
        return Ok(());
    };
    let steps = solved.puzzle.steps().with_context(|| {
        format!(
            "{path} has more moves than the limit of 1,000 steps; `solve` still gives its result"
        )
    })?;
    let stem = args.file.file_stem().unwrap_or_default().to_string_lossy();
    let story = Story::new(
        outcome.name().unwrap_or(&stem),
        solved.description.as_deref(),
        steps,
    );
    match args.format {
        Drawing::Text => reporter.print_prose(&text::draw(&story)),
        Drawing::Markdown => reporter.print(markdown::draw(&story).as_bytes()),
        Drawing::Svg => reporter.print(svg::draw(&story).as_bytes()),
    }
}

/// Finds the case named `wanted`, or the file's only one, and reports what is wrong with it.
fn choose(
    file: CaseFile<'_>,
    wanted: Option<&str>,
    task: &mut Task<'_, Report<Result<Outcome>>>,
) -> Result<()> {
    let (mut cases, mut chosen, mut names, mut nameless) = (0, None, Vec::new(), Vec::new());
    file.outcomes(task, |outcome, _| {
        cases += 1;
        names.extend(
            outcome
                .name()
                .filter(|_| names.len() <= NAMES_LISTED)
                .map(quote),
        );
        if chosen.is_none() && (wanted.is_none() || outcome.name() == wanted) {
            chosen = Some(outcome);
        } else if outcome.name().is_none() && nameless.len() < NAMES_LISTED {
            nameless.push(outcome);
        }
        Ok(())
    })?;

    let report = &mut task.results;
    let found = match chosen {
        Some(mut outcome) if wanted.is_some() || cases == 1 => {
            // An expected refusal still leaves nothing to draw.
            if let Evaluation::Refused { error, .. } = outcome.evaluation {
                outcome.evaluation = Evaluation::Invalid(error);
            }
            report.add(Event::case(file.source, &outcome, &mut 0));
            Ok(outcome)
        }
        first => {
            // A case whose name could not be read may be the one that is meant.
            for outcome in first
                .iter()
                .filter(|first| first.name().is_none())
                .chain(&nameless)
            {
                report.add(Event::case(file.source, outcome, &mut 0));
            }
            no_such_case(wanted, names)
        }
    };
    report.found.push(found);
    Ok(())
}

fn no_such_case(wanted: Option<&str>, mut names: Vec<String>) -> Result<Outcome> {
    if let Some(more) = names.get_mut(NAMES_LISTED) {
        *more = "…".to_owned();
    }
    let listed = names.join(", ");
    match wanted {
        Some(_) if listed.is_empty() => bail!("it holds no named case, so leave --case out"),
        Some(name) => bail!("no case is named {}; there are {listed}", quote(name)),
        None => bail!("it holds several cases; pick one with --case NAME: {listed}"),
    }
}
