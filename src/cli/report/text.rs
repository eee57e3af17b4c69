//! Events as text for people.

use super::changes::changes;
use super::console::{Buffer, Stream};
use super::style::{BAD, paint};
use super::{Comparison, Detail, Event, Format, WIDTH, diagnostic, results, trial};
use crate::case::Status;
use crate::output::Change;
use crate::printable::{case_label, path_text, printable, shown};

/// A kind of mistake is listed with this many of its places.
const PLACES_LISTED: usize = 3;

/// What follows a rename whose results differ.
const AND_CHANGED: &str = ", and changed";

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
                let status = match comparison {
                    Comparison::Same | Comparison::Failed(..) => return,
                    Comparison::Missing => "missing",
                    Comparison::Renamed { .. } => "renamed",
                    Comparison::Changed { .. } | Comparison::Unusable(..) => "changed",
                    Comparison::Stale(_) => "stale",
                };
                let bodies = comparison.bodies();
                let (status, snapshot) = (paint(BAD, status), shown(snapshot));
                let line = match comparison {
                    Comparison::Stale(reason) => format!("{status}: {snapshot}, since {reason}"),
                    Comparison::Renamed { from, .. } => format!(
                        "{status}: {} to {snapshot} for {}{}",
                        shown(from),
                        shown(file),
                        bodies.map_or("", |_| AND_CHANGED)
                    ),
                    _ => format!("{status}: {snapshot} for {}", shown(file)),
                };
                buffer.line(Stream::Styled, &line);
                changed_cases(bodies, true, buffer);
            }
            Event::Blessed {
                path,
                change,
                from,
                bodies,
            } if let Some(label) = change_label(change) => {
                let line = match from {
                    Some(from) => format!(
                        "renamed: {} to {}{}",
                        shown(from),
                        shown(path),
                        bodies.map_or("", |_| AND_CHANGED)
                    ),
                    None => format!("{label}: {}", shown(path)),
                };
                buffer.line(Stream::Styled, &line);
                // After a rename, version control may not show the difference.
                changed_cases(bodies, from.is_some(), buffer);
            }
            Event::Mended {
                source,
                outcome,
                in_full,
            } => {
                let line = source.line(outcome.outdated_expect().map_or(0, |(span, _)| span.start));
                let label = case_label(
                    Some(&format!("{}:{line}", path_text(source.path))),
                    outcome.name(),
                );
                buffer.line(Stream::Styled, &format!("rewrote expect: {label}"));
                let drawing = in_full
                    .then(|| diagnostic::difference(outcome, WIDTH - 4))
                    .flatten();
                buffer
                    .on(Stream::Styled)
                    .extend(textwrap::indent(&drawing.unwrap_or_default(), "    ").bytes());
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

    fn prose(&self) -> Stream {
        Stream::Styled
    }
}

/// Names the cases that differ between an old body and a new, and may draw how.
fn changed_cases(bodies: Option<(&str, &str)>, draw: bool, buffer: &mut Buffer) {
    let Some(changes) = bodies.map(|(old, new)| changes(old, new)) else {
        return;
    };
    if changes.is_empty() {
        buffer.line(
            Stream::Styled,
            "  the results are the same, but their order or the lines between them are not",
        );
    }
    for change in changes {
        if let Some(name) = change.name {
            buffer.line(
                Stream::Styled,
                &format!("  {} case {}", change.verb(), printable(name)),
            );
        }
        if draw && change.is_drawable() {
            buffer.diff(|| change.drawing());
        }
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
