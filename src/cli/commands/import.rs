//! `solve import`: judge files become case files.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::args::Import;
use crate::batch::{self, CaseFile, Task};
use crate::case::{Draft, Evaluation, JudgeInput, Outcome, to_toml};
use crate::diagnostic::Diagnostic;
use crate::input::{
    Answers, CASE_EXTENSION, Entry, MAX_TEXT, Role, Root, STANDARD_INPUT, Source,
    read_standard_input, walk,
};
use crate::output::{Claims, Outputs, mirrored};
use crate::printable::shown;
use crate::report::{Count, Event, Report, Reporter};

/// How many times its own size judge text takes in memory, as puzzles, answers and a case file.
const EXPANSION: usize = 12;

pub fn run(args: &Import, reporter: &mut Reporter) -> Result<()> {
    let (dashes, paths): (Vec<PathBuf>, _) =
        args.paths.iter().cloned().partition(|path| path == "-");
    let roots = Root::all(&paths, is_judge_file)?;
    let is_answer = |entry: &Entry| entry.is_file() && Role::of(&entry.path) == Some(Role::Answer);
    let (answer_files, inputs): (Vec<Entry>, Vec<Entry>) =
        walk(&roots, is_judge_file).partition(is_answer);
    ensure!(
        roots.is_empty() || inputs.iter().any(Entry::is_file),
        "no case found: no judge input, such as a .in file, is in {}",
        Root::list(&roots)
    );
    let (outputs, mut claims) = (Outputs::new(args.to.force), Claims::default());

    if !dashes.is_empty() {
        let (target, bytes) = (args.to.out.join("stdin.toml"), read_standard_input());
        claims
            .claim(&target, "standard input")
            .map_err(anyhow::Error::msg)?;
        let mut report = reporter.new_report()();
        import(
            &Source::decode(STANDARD_INPUT.as_ref(), &bytes),
            None,
            &target,
            &outputs,
            &mut report,
        )?;
        report.add(Event::File);
        reporter.emit(report)?;
    }
    let (mut answers, total) = (Answers::default(), inputs.len() as u64);
    reporter.track(Count::Files, move || total);
    let files = inputs.into_iter().map(|mut entry| {
        let target = mirrored(
            &entry.path,
            &roots[entry.root],
            &args.to.out,
            CASE_EXTENSION,
        );
        claims.claim_for(&mut entry, &target);
        let answer = answers.find(&entry.path);
        (entry, (answer, target))
    });
    let work = |file: CaseFile<'_>,
                (path, target): &(Option<PathBuf>, PathBuf),
                task: &mut Task<'_, Report>| {
        task.reserve(EXPANSION * file.source.text().len())?;
        let bytes = path
            .as_deref()
            .map(|path| batch::read(path, MAX_TEXT, task))
            .transpose()?;
        let answer = path
            .as_deref()
            .zip(bytes.as_ref())
            .map(|(path, bytes)| Source::decode(path, bytes));
        if answer.is_none() {
            task.results.add(Event::NoAnswer);
        }
        import(
            file.source,
            answer.as_ref(),
            target,
            &outputs,
            &mut task.results,
        )
    };
    batch::each_file(files, reporter, work, |_, _| Ok(()))?;
    for answer in answer_files
        .iter()
        .filter(|answer| !answers.is_paired(&answer.path))
    {
        reporter.add(Event::NoInput(&answer.path))?;
    }
    reporter.summarise()
}

fn is_judge_file(path: &Path) -> bool {
    Role::of(path).is_some()
}

fn import(
    input: &Source<'_>,
    answer: Option<&Source<'_>>,
    target: &Path,
    outputs: &Outputs,
    report: &mut Report,
) -> Result<()> {
    let refuse = |source: &Source<'_>, error: Diagnostic, report: &mut Report| {
        report.add(Event::case(source, &Outcome::from(error), &mut 0));
        Ok(())
    };
    let source = answer.unwrap_or(input);
    let cases = match JudgeInput::read(input).map(|puzzles| puzzles.cases(answer)) {
        Ok(Ok(cases)) => cases,
        Ok(Err(error)) => return refuse(source, error, report),
        Err(error) => return refuse(input, error, report),
    };

    let (origin, mut failures) = (
        shown(input.path.file_name().unwrap_or_default().as_ref()),
        0,
    );
    let drafts = cases.filter_map(|case| {
        let outcome = case.evaluate(false);
        report.add(Event::case(source, &outcome, &mut failures));
        let name = outcome.name().unwrap_or_default().to_owned();
        let (Evaluation::Solved(solved) | Evaluation::Mismatch { solved, .. }) = outcome.evaluation
        else {
            return None;
        };
        Some(Draft {
            name,
            description: format!("Imported from {origin}"),
            puzzle: solved.puzzle,
            expect: solved.expected.map(|state| *state),
        })
    });
    match to_toml(drafts) {
        Ok(text) => {
            report.add(Event::Output(
                target,
                &outputs.write_case_file(target, &text)?,
            ));
            Ok(())
        }
        Err(too_large) => {
            let help = "split the input into several files";
            refuse(
                input,
                Diagnostic::new(0..0, too_large.to_string(), help),
                report,
            )
        }
    }
}
