//! The cases of a corpus that a judge could set.

use std::path::PathBuf;

use anyhow::Result;
use solve_core::{Kind, Puzzle};

use super::{Selection, case_files, each_file};
use crate::case::{Outcome, Status};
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
    /// Cases that `--case` leaves out come too, since an export's names must not depend on it.
    pub is_picked: bool,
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
            let everything = &Selection::default();
            // A file that cannot be read may hold the wanted case.
            let mut picker = file
                .source
                .whole_text()
                .map_or(everything, |_| selection)
                .picker();
            file.outcomes(task, |outcome, report| {
                if outcome.status() != Status::Ok && !std::mem::replace(&mut has_failed, true) {
                    report.found.push(Found::Failing(entry.path.clone()));
                }
                let is_ours = |outcome: &Outcome| outcome.kind.is_none_or(|other| other == kind);
                let solved = outcome
                    .solved()
                    .filter(|_| is_ours(&outcome) && outcome.status() == Status::Ok);
                let fit = solved.filter(|solved| solved.puzzle.check_constraints().is_ok());
                let case = fit.map(|solved| JudgeCase {
                    file: entry.path.clone(),
                    root: entry.root,
                    line: file.source.line(outcome.start()),
                    name: outcome.name().map(str::to_owned),
                    description: solved.description.clone(),
                    puzzle: solved.puzzle.clone(),
                    is_picked: false,
                });
                let mut is_picked = false;
                for outcome in picker.pick(outcome).filter(is_ours) {
                    if outcome.status() != Status::Ok {
                        report.add(Event::case(file.source, &outcome, &mut failures));
                        continue;
                    }
                    is_picked = true;
                    report.add(Event::ValidCases(1));
                    if case.is_none() {
                        report.add(Event::SkippedCase);
                    }
                }
                let case = case.map(|case| Box::new(JudgeCase { is_picked, ..case }));
                report.found.extend(case.map(Found::Case));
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
