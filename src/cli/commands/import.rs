//! `solve import`: judge files become case files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::args::Import;
use crate::batch::{self, CaseFile, Task};
use crate::case::{Draft, Evaluation, JudgeInput, Outcome, to_toml};
use crate::diagnostic::Diagnostic;
use crate::input::{
    CASE_EXTENSION, MAX_TEXT, Root, STANDARD_INPUT, Source, has_extension, read_standard_input,
};
use crate::output::{Claims, Outputs, mirrored};
use crate::printable::shown;
use crate::report::{Count, Event, Report, Reporter};

const INPUT_EXTENSION: &str = "in";

/// The first of these that is beside an input is its answer.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "ANS", "out", "OUT"];

/// How many times its own size judge text takes in memory, as puzzles, answers and a case file.
const EXPANSION: usize = 12;

pub fn run(args: &Import, reporter: &mut Reporter) -> Result<()> {
    let (dashes, paths): (Vec<PathBuf>, _) =
        args.paths.iter().cloned().partition(|path| path == "-");
    let roots = Root::all(&without_answers(paths), INPUT_EXTENSION)?;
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
    let piped = reporter.count(Count::Files);
    let files = batch::files(&roots, INPUT_EXTENSION, reporter).map(|mut entry| {
        let target = mirrored(
            &entry.path,
            &roots[entry.root],
            &args.to.out,
            CASE_EXTENSION,
        );
        claims.claim_for(&mut entry, &target);
        (entry, target)
    });
    let work = |file: CaseFile<'_>, target: &PathBuf, task: &mut Task<'_, Report>| {
        task.reserve(EXPANSION * file.source.text().len())?;
        let path = answers(&file.entry.path).find(|path| path.symlink_metadata().is_ok());
        let bytes = path
            .as_deref()
            .map(|path| batch::read(path, MAX_TEXT, task))
            .transpose()?;
        let answer = path
            .as_deref()
            .zip(bytes.as_ref())
            .map(|(path, bytes)| Source::decode(path, bytes));
        import(
            file.source,
            answer.as_ref(),
            target,
            &outputs,
            &mut task.results,
        )
    };
    batch::each_file(files, reporter, work, |_, _| Ok(()))?;
    if !roots.is_empty() && reporter.count(Count::Files) == piped {
        return Err(batch::no_files(&roots, INPUT_EXTENSION));
    }
    reporter.summarise()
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
