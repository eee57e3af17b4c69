//! Events as JSON, one object to a line.

use std::borrow::Cow;
use std::io;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use solve_core::{Cell, Kind, State};

use super::changes::changes;
use super::console::{Buffer, Stream};
use super::{Comparison, Event, Format};
use crate::case::{Outcome, Status};
use crate::diagnostic::Diagnostic;
use crate::input::Source;
use crate::printable::{is_unprintable, path_text};

pub struct Json;

impl Format for Json {
    fn event(&self, event: Event<'_>, _: bool, buffer: &mut Buffer) {
        match event {
            Event::Result {
                source,
                outcome,
                is_first,
            } => {
                self.result(source, outcome, is_first, buffer.on(Stream::Data));
            }
            Event::Compared {
                file,
                snapshot,
                comparison,
            } => {
                let (status, error) = match comparison {
                    Comparison::Same => (SnapshotStatus::Ok, None),
                    Comparison::Missing => (SnapshotStatus::Missing, None),
                    Comparison::Changed { .. } | Comparison::Unusable(..) => {
                        (SnapshotStatus::Changed, None)
                    }
                    Comparison::Renamed { .. } => (SnapshotStatus::Renamed, None),
                    Comparison::Stale(_) => (SnapshotStatus::Stale, None),
                    Comparison::Failed(status, source, error) => (
                        SnapshotStatus::Failed(status),
                        Some(Error::new(source, error)),
                    ),
                };
                let from = match comparison {
                    Comparison::Renamed { from, .. } => Some(path_text(from)),
                    _ => None,
                };
                let cases = comparison
                    .bodies()
                    .map(|(old, new)| changes(old, new).iter().map(|change| change.name).collect());
                let (file, snapshot) = (path_text(file), path_text(snapshot));
                line(
                    buffer.on(Stream::Data),
                    &SnapshotLine {
                        file,
                        snapshot,
                        status,
                        from,
                        cases,
                        error,
                    },
                );
            }
            Event::Missed {
                mistakes: all @ [first, ..],
                of,
                ..
            } => {
                let missed = MissedLine {
                    mistake: first.kind().name,
                    advice: first.kind().advice,
                    missed: all.len(),
                    total: of,
                    places: all.iter().map(|mistake| mistake.place()).collect(),
                };
                line(buffer.on(Stream::Data), &missed);
            }
            Event::TrialRecord {
                solution,
                case,
                trial,
                mistake,
            } => {
                let run = TrialLine {
                    solution,
                    file: case.file.as_deref(),
                    name: case.name.as_deref(),
                    verdict: trial.verdict.code(),
                    time_ms: trial.run.time.as_millis(),
                    memory_kb: trial.run.memory_kb,
                    failure: event.is_failure().then_some(Failure {
                        mistake,
                        output: &trial.run.output_head,
                        stderr: &trial.run.error_tail,
                    }),
                };
                line(buffer.on(Stream::Data), &run);
            }
            _ => {}
        }
    }

    fn result(&self, source: &Source<'_>, outcome: &Outcome, _: bool, out: &mut Vec<u8>) {
        let answer = outcome.solved().map(|solved| &solved.answer);
        let play = answer.and_then(|answer| answer.play);
        let case = CaseLine {
            file: path_text(source.path),
            name: outcome.name(),
            puzzle: outcome.kind.map(Kind::name),
            status: outcome.status(),
            result: answer.map(|answer| Grid(&answer.state)),
            score: play.map(|play| play.score),
            moved: play.map(|play| play.moved),
            error: outcome.error().map(|error| Error::new(source, error)),
        };
        line(out, &case);
    }

    fn prose(&self) -> Stream {
        Stream::Error
    }
}

fn line(out: &mut Vec<u8>, value: &impl Serialize) {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, TerminalSafe);
    // These types hold no map, and memory takes every write, so this cannot fail.
    let _ = value.serialize(&mut serializer);
    out.push(b'\n');
}

#[derive(Serialize)]
struct CaseLine<'a> {
    file: Cow<'a, str>,
    name: Option<&'a str>,
    puzzle: Option<&'static str>,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Grid<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error<'a>>,
}

#[derive(Serialize)]
struct SnapshotLine<'a> {
    file: Cow<'a, str>,
    snapshot: Cow<'a, str>,
    status: SnapshotStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cases: Option<Vec<Option<&'a str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum SnapshotStatus {
    Ok,
    Changed,
    Missing,
    Renamed,
    Stale,
    #[serde(untagged)]
    Failed(Status),
}

#[derive(Serialize)]
struct TrialLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a str>,
    file: Option<&'a str>,
    name: Option<&'a str>,
    verdict: &'static str,
    time_ms: u128,
    memory_kb: u64,
    #[serde(flatten)]
    failure: Option<Failure<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    mistake: Option<&'a str>,
    output: &'a str,
    stderr: &'a str,
}

#[derive(Serialize)]
struct MissedLine {
    mistake: &'static str,
    advice: &'static str,
    missed: usize,
    total: usize,
    places: Vec<String>,
}

/// An error and its place.
#[derive(Serialize)]
struct Error<'a> {
    message: &'a str,
    /// The answer file, if the error is in that.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

impl<'a> Error<'a> {
    fn new(source: &Source<'_>, error: &'a Diagnostic) -> Self {
        let source = source.holding(error);
        let at = source.position(error.span.start);
        Self {
            message: &error.message,
            file: error
                .is_in_answer
                .then(|| path_text(source.path).into_owned()),
            line: at.map(|at| at.line),
            column: at.map(|at| at.column),
        }
    }
}

/// Rows of numbers for tiles, or of strings for stickers.
struct Grid<'a>(&'a State);

impl Serialize for Grid<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.cells().map(Row))
    }
}

struct Row<I>(I);

impl<I: Iterator<Item = Cell> + Clone> Serialize for Row<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Value {
            Number(u64),
            Text(&'static str),
        }
        let value = |cell: Cell| {
            cell.tile()
                .map_or_else(|| Value::Text(cell.as_str()), Value::Number)
        };
        serializer.collect_seq(self.0.clone().map(value))
    }
}

/// JSON itself escapes only the controls below the space. This escapes the rest.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: io::Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_unprintable(c) {
            true => write!(out, "\\u{:04x}", u32::from(c)),
            false => write!(out, "{c}"),
        })
    }
}
