//! The cases of a corpus that a judge could set.

use std::path::PathBuf;

use anyhow::Result;
use solve_core::{JudgeForm, Kind, Puzzle};

use super::{each_file, files};
use crate::case::{Evaluation, Status};
use crate::input::{CASE_EXTENSION, Root};
use crate::printable::{printable, shown};
use crate::report::{Event, Reporter};

/// Cases are handed on in groups of this many bytes, so that the next stage can use every thread.
const GROUP_SIZE: usize = 4 << 20;

/// A valid case within its judge's constraints.
#[derive(Clone)]
pub struct JudgeCase {
    /// Its case file and the index of that file's root, unless it is a random case.
    pub file: Option<(PathBuf, usize)>,
    pub name: Option<String>,
    pub puzzle: Puzzle,
    /// The judge text.
    pub input: String,
}

impl JudgeCase {
    /// What to call the case in a message.
    pub fn label(&self) -> String {
        let file = self.file.as_ref().map(|(file, _)| shown(file));
        let name = self.name.as_deref().map(printable);
        match (file, name) {
            (Some(file), Some(name)) => format!("{file} ({name})"),
            (file, name) => file.or(name).unwrap_or_default().into_owned(),
        }
    }

    /// About how many bytes the case holds, most of them in its moves if those have long comments.
    fn size(&self) -> usize {
        1024 + self.name.as_ref().map_or(0, String::len) + self.puzzle.moves().len()
    }
}

enum Found {
    Case(Box<JudgeCase>),
    Failing(PathBuf),
}

/// Gives `take` the cases of one puzzle, in path order. Failing cases are reported, and those that
/// no judge would set are counted as skipped. Returns the files that hold a failing case of any puzzle.
pub fn judge_cases(
    roots: &[Root],
    (kind, form): (Kind, JudgeForm),
    reporter: &mut Reporter,
    mut take: impl FnMut(Vec<JudgeCase>, &mut Reporter) -> Result<()>,
) -> Result<Vec<PathBuf>> {
    let (mut cases, mut size, mut failing) = (Vec::new(), 0, Vec::new());
    each_file(
        files(roots, CASE_EXTENSION, reporter).map(|entry| (entry, ())),
        reporter,
        |file, (), task| {
            let (entry, mut failures, mut has_failed) = (file.entry, 0, false);
            file.outcomes(task, |outcome, report| {
                if outcome.status() != Status::Ok && !std::mem::replace(&mut has_failed, true) {
                    report.found.push(Found::Failing(entry.path.clone()));
                }
                if outcome.kind.is_some_and(|other| other != kind) {
                    return Ok(());
                }
                report.add(Event::case(file.source, &outcome, &mut failures));
                let name = outcome.name().map(str::to_owned);
                if outcome.status() != Status::Ok {
                    return Ok(());
                }
                if let Evaluation::Solved(solved) = outcome.evaluation
                    && let Ok(input) = solved.puzzle.judge_input(form)
                {
                    report.found.push(Found::Case(Box::new(JudgeCase {
                        file: Some((entry.path.clone(), entry.root)),
                        name,
                        puzzle: solved.puzzle,
                        input,
                    })));
                } else {
                    report.add(Event::SkippedCase);
                }
                Ok(())
            })
        },
        |found, reporter| {
            for found in found {
                match found {
                    Found::Case(case) => {
                        size += case.size();
                        cases.push(*case);
                    }
                    Found::Failing(file) => failing.push(file),
                }
                if size >= GROUP_SIZE {
                    size = 0;
                    take(std::mem::take(&mut cases), reporter)?;
                }
            }
            Ok(())
        },
    )?;
    take(cases, reporter)?;
    Ok(failing)
}
