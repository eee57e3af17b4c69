//! `solve show`: draws one case move by move.

use anyhow::{Context, Result, bail, ensure};
use solve_core::quote;

use crate::args::{Drawing, Show};
use crate::batch::SolvedFile;
use crate::case::{Fate, Outcome};
use crate::input::{CASE_EXTENSION, Reader, Root, walk};
use crate::printable::shown;
use crate::report::{Console, Count, Report, diagnostic};
use crate::show::{Story, markdown, svg, text};

/// A message lists this many of a file's cases.
const NAMES_LISTED: usize = 20;

pub fn run(args: &Show, console: &mut Console) -> Result<()> {
    let (roots, path) = (
        Root::of_cases(std::slice::from_ref(&args.file))?,
        shown(&args.file),
    );
    ensure!(
        !args.file.is_dir(),
        "{path} is a folder; name one case file in it"
    );
    let entry = walk(&roots, CASE_EXTENSION)
        .next()
        .context("no case found")?;
    let mut reader = Reader::default();
    let mut file = SolvedFile::new(&entry, &mut reader, false);

    let chosen = choose(&file.outcomes, args.case.as_deref());
    if let Ok(index) = chosen {
        file.outcomes = vec![file.outcomes.swap_remove(index)];
    } else {
        // A case whose name could not be read may be the one that is meant.
        file.outcomes.retain(|outcome| outcome.name().is_none());
    }
    let mut report = Report::<()>::default();
    file.report_failures(&mut report);
    if let [
        Outcome {
            fate: Fate::Refused { error, .. },
            ..
        },
    ] = &file.outcomes[..]
    {
        report.note(Count::Error, diagnostic::full(&file.source, error));
    }
    console.emit(report)?;
    chosen.with_context(|| format!("cannot show {path}"))?;

    let Some((outcome, solved)) = file.outcomes.iter().find_map(|o| Some((o, o.solved()?))) else {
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
        Drawing::Text => console.print_styled(&text::draw(&story)),
        Drawing::Markdown => console.print(markdown::draw(&story).as_bytes()),
        Drawing::Svg => console.print(svg::draw(&story).as_bytes()),
    }
}

fn choose(outcomes: &[Outcome], wanted: Option<&str>) -> Result<usize> {
    let found = match wanted {
        Some(_) => outcomes.iter().position(|outcome| outcome.name() == wanted),
        None => (outcomes.len() == 1).then_some(0),
    };
    if let Some(index) = found {
        return Ok(index);
    }
    let mut names = outcomes.iter().filter_map(Outcome::name).map(quote);
    let mut listed: Vec<String> = names.by_ref().take(NAMES_LISTED).collect();
    listed.extend(names.next().map(|_| "…".to_owned()));
    let listed = listed.join(", ");
    match wanted {
        Some(_) if listed.is_empty() => bail!("it holds no named case, so leave --case out"),
        Some(name) => bail!("no case is named {}; there are {listed}", quote(name)),
        None => bail!("it holds several cases; pick one with --case NAME: {listed}"),
    }
}
