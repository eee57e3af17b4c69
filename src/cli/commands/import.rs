//! `solve import`: judge files become case files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use solve_core::{Error, Puzzle, State, read_judge_answers, read_judge_input};

use crate::args::Import;
use crate::batch::{self, Batch};
use crate::case::{Draft, to_toml};
use crate::input::{CASE_EXTENSION, MAX_TEXT, Reader, Root, Source, has_extension};
use crate::output::{Existing, Mirror, Writer, clash};
use crate::printable::shown;
use crate::report::{Console, Count, Report, diagnostic};

const INPUT_EXTENSION: &str = "in";

/// The first of these that is beside an input is its answer.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "ANS", "out", "OUT"];

pub fn run(args: &Import, console: &mut Console) -> Result<()> {
    args.pace.apply(console)?;
    let (dashes, paths): (Vec<PathBuf>, _) =
        args.paths.iter().cloned().partition(|path| path == "-");
    let roots = Root::all(&without_answers(paths), INPUT_EXTENSION)?;
    let mirror = Mirror::into_folder(&args.to.out, &roots, CASE_EXTENSION);
    let importer = Importer {
        writer: Writer::default(),
        existing: Existing::case_file(args.to.force),
    };

    let piped = (!dashes.is_empty()).then(|| args.to.out.join("stdin.toml"));
    if let Some(target) = &piped {
        let (mut input, mut report) = (Reader::default(), Report::default());
        report.tally.add(Count::Files, 1);
        let text = Source::standard_input(&mut input);
        importer.import(text, None, target, &mut Reader::default(), &mut report)?;
        console.emit(report)?;
    }
    if !roots.is_empty() {
        let batch = Batch {
            extension: INPUT_EXTENSION,
            ..Batch::of_cases(&roots, Some(&mirror))
        };
        batch.track(console);
        batch.each_file(
            |entry, readers, report| {
                let target = mirror.path(entry);
                if piped.as_ref() == Some(&target) {
                    let message = clash("standard input", &shown(entry.path()), &target);
                    report.unwritten(&message);
                    return Ok(());
                }
                let answer = answers(entry.path()).find(|path| path.symlink_metadata().is_ok());
                let text = batch::read(entry, &mut readers.input);
                importer.import(text, answer, &target, &mut readers.output, report)
            },
            |report| console.emit(report).map(drop),
        )?;
    }
    console.summarise()
}

/// The places where an input's answer may be.
fn answers(input: &Path) -> impl Iterator<Item = PathBuf> {
    let all = ANSWER_EXTENSIONS
        .iter()
        .map(|ending| input.with_extension(ending));
    all.filter(move |path| path != input)
}

/// `data/*` names the answers too, which are read along with their inputs.
fn without_answers(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let inputs = paths
        .iter()
        .filter(|path| has_extension(path, INPUT_EXTENSION));
    let theirs: HashSet<PathBuf> = inputs.flat_map(|input| answers(input)).collect();
    paths.retain(|path| !theirs.contains(path));
    paths
}

struct Importer {
    writer: Writer,
    existing: Existing,
}

impl Importer {
    fn import(
        &self,
        (source, readable): (Source<'_>, Result<(), Error>),
        answer: Option<PathBuf>,
        target: &Path,
        reader: &mut Reader,
        report: &mut Report,
    ) -> Result<()> {
        let puzzles = match readable.and_then(|()| read_judge_input(source.text())) {
            Ok(puzzles) => puzzles,
            Err(error) => return refuse(&source, &error, report),
        };
        let mut expects = Vec::new();
        if let Some(path) = &answer {
            let (source, readable) = Source::decode(path, reader.read(path, MAX_TEXT));
            expects = match readable.and_then(|()| read_judge_answers(source.text(), &puzzles)) {
                Ok(expects) => expects,
                Err(error) => return refuse(&source, &error, report),
            };
            report_disagreements(&source, &puzzles, &expects, report);
        } else {
            report.tally.add(Count::Ok, puzzles.len() as u64);
        }

        let origin = shown(source.path.file_name().unwrap_or_default().as_ref());
        let mut expects = expects.into_iter();
        let drafts = puzzles
            .into_iter()
            .enumerate()
            .map(|(index, puzzle)| Draft {
                name: format!("case-{}", index + 1),
                description: format!("Imported from {origin}"),
                puzzle,
                expect: expects.next(),
            });
        match to_toml(drafts) {
            Ok(text) => self
                .writer
                .put(target, text.as_bytes(), self.existing, reader, report),
            Err(too_large) => {
                let help = "split the input into several files";
                refuse(
                    &source,
                    &Error::new(0..0, too_large.to_string(), help),
                    report,
                )
            }
        }
    }
}

fn refuse(source: &Source<'_>, error: &Error, report: &mut Report) -> Result<()> {
    report.note(Count::Error, diagnostic::full(source, error));
    Ok(())
}

fn report_disagreements(
    source: &Source<'_>,
    puzzles: &[Puzzle],
    given: &[State],
    report: &mut Report,
) {
    let text = source.text();
    let mut rows = text
        .split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty());
    for (index, (puzzle, given)) in puzzles.iter().zip(given).enumerate() {
        let right = puzzle.solve().state;
        let own_rows: Vec<&str> = rows.by_ref().take(given.rows()).collect();
        if *given == right {
            report.tally.add(Count::Ok, 1);
            continue;
        }
        let first_wrong = given.cells().zip(right.cells()).position(|(a, b)| a.ne(b));
        let row = own_rows.get(first_wrong.unwrap_or(0)).unwrap_or(&text);
        let start = row.as_ptr().addr() - text.as_ptr().addr();
        let error = Error::new(
            start..start + row.len(),
            format!("the answer to case {} disagrees with the rules", index + 1),
            "it is kept as `expect`, so the case fails until one of the two is mended",
        );
        report.note(
            Count::Mismatch,
            diagnostic::wrong_answer(source, &error, given, &right),
        );
    }
}
