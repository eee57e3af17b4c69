//! Events as text for people.

use super::console::{Buffer, Stream};
use super::style::{BAD, paint};
use super::{Comparison, Detail, Event, Format, diff, results, trial};
use crate::case::{Outcome, Status};
use crate::input::Source;
use crate::output::Change;
use crate::printable::{path_text, shown};

/// A kind of mistake is listed with this many of its places.
const PLACES_LISTED: usize = 3;

pub struct Text;

impl Format for Text {
    fn event(&self, event: Event<'_>, quiet: bool, buffer: &mut Buffer) {
        match event {
            // An error is no result, and has been told on standard error.
            Event::Result {
                source,
                outcome,
                is_first,
            } if !quiet && outcome.status() != Status::Error => {
                let out = buffer.on(Stream::Data);
                if is_first {
                    results::line(out, "# ", &path_text(source.path));
                }
                results::write(outcome, out);
                out.push(b'\n');
            }
            Event::Compared {
                file,
                snapshot,
                comparison,
            } => {
                let (status, reason) = match comparison {
                    Comparison::Same | Comparison::Failed(..) => return,
                    Comparison::Missing => ("missing", None),
                    Comparison::Changed { .. } | Comparison::Unusable(..) => ("changed", None),
                    Comparison::Stale(reason) => ("stale", Some(format!(", since {reason}"))),
                };
                let (status, snapshot) = (paint(BAD, status), shown(snapshot));
                let reason = reason.unwrap_or_else(|| format!(" for {}", shown(file)));
                buffer.line(Stream::Styled, &format!("{status}: {snapshot}{reason}"));
                if let Comparison::Changed { old, new } = comparison {
                    buffer.diff(|| diff::texts(old, new));
                }
            }
            Event::Blessed(path, change) if let Some(label) = change_label(change) => {
                buffer.line(Stream::Data, &format!("{label}: {}", shown(path)));
            }
            Event::Trial {
                case,
                trial,
                detail,
            } if detail != Detail::Nothing => {
                buffer.line(Stream::Styled, &trial::line(trial, &case.label()));
                if detail == Detail::Full {
                    buffer.line(
                        Stream::Styled,
                        &trial::details(trial, &case.puzzle, case.description.as_deref()),
                    );
                }
            }
            Event::UnlistedFailures(verdict, count) => {
                buffer.line(
                    Stream::Data,
                    &format!("… and {count} more {}", verdict.code()),
                );
            }
            Event::Missed {
                mistakes: all @ [first, ..],
                of,
                ..
            } => {
                let name = paint(BAD, first.kind().name);
                let places = all
                    .iter()
                    .take(PLACES_LISTED)
                    .map(|mistake| mistake.place());
                let places = Vec::from_iter(
                    places.chain((all.len() > PLACES_LISTED).then(|| "…".to_owned())),
                );
                let reach = match all.len() {
                    _ if of == 1 => String::new(),
                    missed if missed == of => format!(", in all {of} places"),
                    missed => format!(", in {missed} of {of} places: {}", places.join("; ")),
                };
                buffer.line(Stream::Styled, &format!("missed: {name}{reach}"));
            }
            _ => {}
        }
    }

    fn result(&self, _: &Source<'_>, outcome: &Outcome, is_first: bool, out: &mut Vec<u8>) {
        out.extend((!is_first).then_some(b'\n'));
        results::write(outcome, out);
    }

    fn prose(&self) -> Stream {
        Stream::Styled
    }
}

/// What goes before the path of a file, if its change is worth a line.
pub fn change_label(change: &Change) -> Option<&'static str> {
    match change {
        Change::Created => Some("new"),
        Change::Replaced => Some("updated"),
        Change::Deleted => Some("deleted"),
        Change::Kept => Some("stale, and kept without --prune"),
        Change::Unchanged | Change::Refused(_) | Change::Spared(_) => None,
    }
}
