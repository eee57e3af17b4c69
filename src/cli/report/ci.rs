//! Events as tests that pass or fail, which is how CI systems see a run.

use std::time::Duration;

use anstream::adapter::strip_str;

use super::changes::{CaseChange, changes};
use super::{Comparison, Event, trial};
use crate::case::Status;
use crate::diagnostic::Diagnostic;
use crate::input::Source;
use crate::output::Change;
use crate::printable::{clip, path_text};
use crate::trial::Verdict;

/// Only this many of a snapshot's changed cases are drawn.
const DRAWINGS: usize = 20;

/// A name is cut short after this many characters, since a report holds several copies of it.
const LONGEST_NAME: usize = 1000;

/// One case, snapshot or run.
pub struct Test {
    pub file: Option<String>,
    pub name: Option<String>,
    /// The file under test, when there are several.
    pub solution: Option<String>,
    pub time: Option<Duration>,
    pub failure: Option<Failure>,
    /// Whether it takes the place of the case's own test, which passed before its snapshot differed.
    pub is_second_verdict: bool,
}

pub struct Failure {
    /// Whether the test could not be carried out, as opposed to giving a wrong result.
    pub is_error: bool,
    pub message: String,
    /// Lines of plain text.
    pub details: String,
    /// The line, and the column where that is known.
    pub place: Option<(usize, Option<usize>)>,
}

impl Test {
    fn new(file: &std::path::Path, name: Option<&str>, failure: Option<Failure>) -> Self {
        Self {
            file: Some(path_text(file).into_owned()),
            name: name.map(|name| clip(name, LONGEST_NAME)),
            solution: None,
            time: None,
            failure,
            is_second_verdict: false,
        }
    }

    /// What keeps the run as a whole from being done.
    pub fn trouble(message: &str) -> Self {
        let failure = Failure {
            is_error: true,
            ..Failure::new(message.to_owned())
        };
        Self {
            file: None,
            ..Self::new("".as_ref(), None, Some(failure))
        }
    }
}

impl Failure {
    fn new(message: String) -> Self {
        Self {
            is_error: false,
            message,
            details: String::new(),
            place: None,
        }
    }

    fn of(source: &Source<'_>, error: &Diagnostic) -> Self {
        let holder = source.holding(error);
        let at = source
            .position(error.span.start)
            .filter(|_| !error.is_in_answer);
        Self {
            details: error.help.to_string(),
            place: at.map(|at| (at.line, Some(at.column))),
            ..Self::new(match error.is_in_answer {
                true => format!(
                    "{}:{}: {}",
                    path_text(holder.path),
                    holder.line(error.span.start),
                    error.message
                ),
                false => error.message.clone(),
            })
        }
    }
}

/// The tests that an event settles.
pub fn tests(event: Event<'_>) -> Vec<Test> {
    let plain = |text: &str| strip_str(text).to_string();
    let test = match event {
        Event::Case {
            source,
            outcome,
            in_full,
        } => {
            let failure = outcome.failure().map(|error| {
                let mut failure = Failure::of(source, error);
                failure.is_error = outcome.status() == Status::Error;
                if let Some(drawing) =
                    super::diagnostic::difference(outcome, super::WIDTH).filter(|_| in_full)
                {
                    failure.details = plain(&drawing);
                }
                failure
            });
            Test::new(source.path, outcome.name(), failure)
        }
        Event::Compared {
            file,
            snapshot,
            comparison,
        } => {
            let snapshot_text = path_text(snapshot);
            let (file, what) = match comparison {
                Comparison::Same | Comparison::Failed(..) => return Vec::new(),
                Comparison::Changed { old, new, lines }
                    if let changes @ [_, ..] = &changes(old, new)[..] =>
                {
                    let test = |(number, change): (usize, &CaseChange<'_>)| {
                        let mut failure = Failure::new(format!(
                            "{} since {snapshot_text} was blessed",
                            change.verb()
                        ));
                        failure.place = change.index.and_then(lines).map(|line| (line, None));
                        if change.is_drawable() && number < DRAWINGS {
                            failure.details = plain(&change.drawing());
                        }
                        Test {
                            is_second_verdict: true,
                            ..Test::new(file, change.name, Some(failure))
                        }
                    };
                    return changes.iter().enumerate().map(test).collect();
                }
                Comparison::Changed { .. } => (file, "has changed".to_owned()),
                Comparison::Missing => (file, "is missing".to_owned()),
                Comparison::Renamed { from, bodies } => {
                    let changed = bodies.map_or("", |_| ", with other results");
                    (file, format!("is still at {}{changed}", path_text(from)))
                }
                Comparison::Unusable(_, error) => {
                    (file, format!("cannot be used: {}", error.message))
                }
                Comparison::Stale(reason) => (snapshot, format!("is stale, since {reason}")),
            };
            Test::new(
                file,
                Some("snapshot"),
                Some(Failure::new(format!("{snapshot_text} {what}"))),
            )
        }
        Event::TrialRecord {
            solution,
            case,
            trial,
            mistake,
        } => {
            let notes = [trial.run.fault.as_deref(), mistake].into_iter().flatten();
            let failure = (trial.verdict != Verdict::Accepted).then(|| Failure {
                details: plain(&trial::details(
                    trial,
                    &case.puzzle,
                    case.description.as_deref(),
                )),
                place: case.line.map(|line| (line, None)),
                ..Failure::new(
                    Vec::from_iter([trial.verdict.code()].into_iter().chain(notes)).join(": "),
                )
            });
            Test {
                file: case.file.clone(),
                name: case.name.clone(),
                solution: solution.map(str::to_owned),
                time: Some(trial.run.time),
                failure,
                is_second_verdict: false,
            }
        }
        Event::Output(_, Change::Refused(why) | Change::Spared(why)) => Test::trouble(why),
        Event::NotRun(why) => Test::trouble(why),
        _ => return Vec::new(),
    };
    vec![test]
}
