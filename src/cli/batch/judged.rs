//! The cases of a corpus that a judge could set.

use std::path::PathBuf;

use anyhow::Result;
use solve_core::{Kind, Puzzle};

use super::{CaseFile, Selection, case_files, each_file};
use crate::case::{Evaluation, Status};
use crate::input::Root;
use crate::report::{Event, Reporter};

/// A valid case within its judge's constraints.
pub struct JudgeCase {
    pub file: PathBuf,
    /// The index of the file's root.
    pub root: usize,
    pub line: usize,
    pub name: Option<String>,
    pub description: Option<String>,
    pub puzzle: Puzzle,
}

enum Found {
    Case(Box<JudgeCase>),
    Failing(PathBuf),
}

/// Gives `take` the cases of one puzzle, in path order. Failing cases are reported, and those that
/// no judge would set are counted as skipped. Returns the files that hold a failing case of any puzzle.
pub fn judge_cases(
    roots: &[Root],
    kind: Kind,
    selection: &Selection,
    reporter: &mut Reporter,
    mut take: impl FnMut(Vec<JudgeCase>, &mut Reporter) -> Result<()>,
) -> Result<Vec<PathBuf>> {
    let mut failing = Vec::new();
    each_file(
        case_files(roots, reporter).map(|entry| (entry, ())),
        reporter,
        |file, (), task| {
            let (entry, mut failures, mut has_failed) = (file.entry, 0, false);
            let selection = Some(selection);
            CaseFile { selection, ..file }.outcomes(task, |outcome, report| {
                if outcome.status() != Status::Ok && !std::mem::replace(&mut has_failed, true) {
                    report.found.push(Found::Failing(entry.path.clone()));
                }
                if outcome.kind.is_some_and(|other| other != kind) {
                    return Ok(());
                }
                if outcome.status() != Status::Ok {
                    report.add(Event::case(file.source, &outcome, &mut failures));
                    return Ok(());
                }
                report.add(Event::Sound(1));
                let (name, line) = (
                    outcome.name().map(str::to_owned),
                    file.source.line(outcome.start()),
                );
                if let Evaluation::Solved(solved) = outcome.evaluation
                    && solved.puzzle.check_constraints().is_ok()
                {
                    report.found.push(Found::Case(Box::new(JudgeCase {
                        file: entry.path.clone(),
                        root: entry.root,
                        line,
                        name,
                        description: solved.description,
                        puzzle: solved.puzzle,
                    })));
                } else {
                    report.add(Event::SkippedCase);
                }
                Ok(())
            })?;
            task.results.add(Event::File);
            Ok(())
        },
        |found, reporter| {
            let mut cases = Vec::new();
            for found in found {
                match found {
                    Found::Case(case) => cases.push(*case),
                    Found::Failing(file) => failing.push(file),
                }
            }
            take(cases, reporter)
        },
    )?;
    selection.ensure_found()?;
    Ok(failing)
}
