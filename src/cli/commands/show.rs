//! `solve show`: draws one case move by move.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;

use anstream::adapter::strip_str;
use anyhow::{Context, Result, anyhow, ensure};

use crate::args::{Drawing, Show};
use crate::batch::{self, CaseFile, Selection, Task};
use crate::case::{Evaluation, Outcome};
use crate::input::Root;
use crate::output::{Origin, OutputFolder};
use crate::printable::{quote, shown};
use crate::report::{Count, Event, Report, Reporter};
use crate::show::{Walkthrough, markdown, page, svg, text};

/// A message lists this many of a file's cases.
const NAMES_LISTED: usize = 20;

/// The most bytes of title and moves. Escaped and wrapped, they take many times as much memory.
const MAX_DRAWN_TEXT: usize = 1 << 20;

/// The case to draw.
struct Chosen {
    outcome: Outcome,
    /// The names of all the file's cases. `None` if one could not be read.
    names: Option<HashSet<String>>,
}

pub fn run(args: &Show, reporter: &mut Reporter) -> Result<()> {
    let roots = Root::of_cases(std::slice::from_ref(&args.file))?;
    let path = shown(&args.file);
    ensure!(
        !args.file.is_dir(),
        "{path} is a folder; name one case file in it"
    );
    let files = batch::case_files(&roots, reporter).map(|entry| (entry, ()));
    let selection = &Selection::new(args.case.as_slice());
    let mut chosen = None;
    batch::each_file(
        files,
        reporter,
        |file, (), task| choose(file, selection, task),
        |mut found, _| {
            chosen = found.pop().or(chosen.take());
            Ok(())
        },
    )?;
    let cannot_show = || format!("cannot show {path}");
    selection.ensure_found().with_context(cannot_show)?;
    let chosen = chosen.context("no case found")?.with_context(cannot_show)?;
    let Some(solved) = chosen.outcome.solved() else {
        return Ok(());
    };

    let stem = args.file.file_stem().unwrap_or_default().to_string_lossy();
    let name = chosen.outcome.name().unwrap_or(&stem);
    let description = solved.description.as_deref();
    ensure!(
        name.len() + description.map_or(0, str::len) + solved.puzzle.moves().len()
            <= MAX_DRAWN_TEXT,
        "{path} has more text in its title and moves than the limit of 1 MiB"
    );
    let trace = solved.puzzle.trace().with_context(|| {
        format!(
            "{path} has more moves than the limit of 1,000 steps; `solve` still gives its result"
        )
    })?;
    let walkthrough = Walkthrough::new(name, description, trace);
    match (args.out.as_ref().filter(|out| *out != "-"), args.format) {
        (Some(out), _) => publish(args, out, &roots, &chosen, &walkthrough, reporter),
        (None, Drawing::Text) => reporter.print_prose(&text::draw(&walkthrough)),
        (None, format) => reporter.print(draw(&walkthrough, format)?.as_bytes()),
    }
}

/// The walkthrough as one file.
fn draw(walkthrough: &Walkthrough, format: Drawing) -> Result<String> {
    Ok(match format {
        Drawing::Text => strip_str(&text::draw(walkthrough)).to_string(),
        Drawing::Markdown => markdown::draw(walkthrough),
        Drawing::Svg => svg::draw(walkthrough),
        Drawing::Html => page::draw(walkthrough)?,
    })
}

/// Writes the walkthrough under `out`, which other cases and formats may share.
fn publish(
    args: &Show,
    out: &Path,
    roots: &[Root],
    chosen: &Chosen,
    walkthrough: &Walkthrough,
    reporter: &mut Reporter,
) -> Result<()> {
    let (kind, extension) = match args.format {
        Drawing::Text => ("text", ".txt"),
        Drawing::Markdown => ("markdown", ".md"),
        Drawing::Svg => ("svg", ".svg"),
        Drawing::Html => ("html", ".html"),
    };
    let folder = OutputFolder::open(out, kind, roots, args.cleanup.force)?;
    let case = chosen.outcome.name();
    let origin = Origin {
        file: &roots[0].path,
        root: 0,
        case,
    };
    let path = folder.name_case(origin, extension)?;

    let mut files = Vec::new();
    let document = if let Drawing::Markdown = args.format {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let pictures = svg::draw_each(walkthrough);
        let link = |index| format!("{stem}-steps/{index:02}.svg");
        let links = Vec::from_iter((0..pictures.len()).map(link));
        files.extend(links.iter().map(|link| out.join(link)).zip(pictures));
        markdown::with_pictures(walkthrough, &links)
    } else {
        draw(walkthrough, args.format)?
    };
    files.push((path.clone(), document));

    let mut report = reporter.new_report::<()>()();
    let files = files
        .iter()
        .map(|(path, text)| (&**path, Cursor::new(text)));
    folder.write(origin, &mut Vec::from_iter(files), &mut report)?;
    report.add(Event::File);
    reporter.emit(report)?;

    // A document that was not replaced still needs its pictures.
    let is_written = reporter.count(Count::Refused) == 0;
    let is_stale = |name: &str| {
        let is_gone = |names: &HashSet<String>| !names.contains(name);
        is_written && (name == case.unwrap_or_default() || chosen.names.iter().any(is_gone))
    };
    folder.finish_case(origin, is_stale, args.cleanup.prune, reporter)?;
    if is_written {
        reporter.note(&format!("see {}", shown(&path)))?;
    }
    reporter.summarise()
}

/// Finds the case that is picked, or the file's only one, and reports what is wrong with it.
fn choose(
    file: CaseFile<'_>,
    selection: &Selection,
    task: &mut Task<'_, Report<Result<Chosen>>>,
) -> Result<()> {
    let (mut chosen, mut names, mut nameless) = (None, Vec::new(), Vec::new());
    let mut failures = 0;
    file.outcomes(task, |outcome, report| {
        names.extend(outcome.name().map(str::to_owned));
        let is_wanted = selection.picks(outcome.name());
        if chosen.is_none() && is_wanted {
            chosen = Some(outcome);
        } else if outcome.name().is_none() && nameless.len() < NAMES_LISTED {
            nameless.push(outcome);
        } else if is_wanted && !selection.is_everything() {
            // A second case of that name.
            report.add(Event::case(file.source, &outcome, &mut failures));
        }
        Ok(())
    })?;

    let report = &mut task.results;
    let is_named = |outcome: &Outcome| outcome.name().is_some();
    let cases = names.len() + nameless.len() + chosen.iter().filter(|c| !is_named(c)).count();
    match chosen {
        Some(mut outcome) if !selection.is_everything() || cases == 1 => {
            // An expected refusal still leaves nothing to draw.
            if let Evaluation::Refused { error, .. } = outcome.evaluation {
                outcome.evaluation = Evaluation::Invalid(error);
            }
            for outcome in nameless
                .iter()
                .filter(|fault| fault.is_in_no_case())
                .chain([&outcome])
            {
                report.add(Event::case(file.source, outcome, &mut 0));
            }
            let names = nameless.is_empty().then(|| names.into_iter().collect());
            report.found.push(Ok(Chosen { outcome, names }));
        }
        first => {
            // A case whose name could not be read may be the one that is meant.
            for outcome in first.iter().filter(|c| !is_named(c)).chain(&nameless) {
                report.add(Event::case(file.source, outcome, &mut 0));
            }
            let listed = names.iter().take(NAMES_LISTED).map(|name| quote(name));
            let more = names.get(NAMES_LISTED).map(|_| "…".to_owned());
            report.found.push(Err(anyhow!(
                "it holds several cases; pick one with --case NAME: {}",
                Vec::from_iter(listed.chain(more)).join(", ")
            )));
        }
    }
    Ok(())
}
