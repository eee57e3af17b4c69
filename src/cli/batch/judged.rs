//! The cases of a corpus that a judge could set.

use std::path::PathBuf;

use anyhow::Result;
use solve_core::{JudgeForm, Kind, Puzzle};

use super::Batch;
use crate::case::Fate;
use crate::input::Root;
use crate::printable::{printable, shown};
use crate::report::{Console, Count, Report};

/// A valid case within its judge's constraints.
pub struct JudgeCase {
    /// Its case file, unless it is a random case.
    pub file: Option<PathBuf>,
    /// That file's path below its root's folder.
    pub relative: PathBuf,
    pub name: Option<String>,
    pub puzzle: Puzzle,
    /// The judge text.
    pub input: String,
}

impl JudgeCase {
    /// What to call the case in a message.
    pub fn label(&self) -> String {
        let file = self.file.as_deref().map(shown);
        let name = self.name.as_deref().map(printable);
        match (file, name) {
            (Some(file), Some(name)) => format!("{file} ({name})"),
            (file, name) => file.or(name).unwrap_or_default().into_owned(),
        }
    }
}

/// Gives `take` the cases of one puzzle, in path order. Failing cases are reported, and those that
/// no judge would set are counted as skipped.
pub fn judge_cases(
    roots: &[Root],
    kind: Kind,
    form: JudgeForm,
    console: &mut Console,
    mut take: impl FnMut(Vec<JudgeCase>, &mut Console) -> Result<()>,
) -> Result<()> {
    let batch = Batch {
        only: Some(kind),
        ..Batch::of_cases(roots, None)
    };
    batch.track(console);
    batch.solve(
        |file, _, report: &mut Report<JudgeCase>| {
            for outcome in file.outcomes.iter().filter(|outcome| outcome.is_ok()) {
                if let Fate::Solved(solved) = &outcome.fate
                    && let Ok(input) = solved.puzzle.judge_input(form)
                {
                    report.found.push(JudgeCase {
                        file: Some(file.entry.path().to_owned()),
                        relative: file.entry.relative().to_owned(),
                        name: outcome.name().map(str::to_owned),
                        puzzle: solved.puzzle.clone(),
                        input,
                    });
                } else {
                    report.tally.add(Count::Skipped, 1);
                }
            }
            Ok(())
        },
        |report| take(console.emit(report)?, console),
    )
}
