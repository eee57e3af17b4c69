//! Events as text for people.

use super::console::{Buffer, Stream};
use super::style::{BAD, paint};
use super::{Comparison, Event, Format, diff, results};
use crate::case::{Outcome, Status};
use crate::input::Source;
use crate::output::Change;
use crate::printable::{path_text, shown};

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
                in_full,
            } => {
                buffer.line(Stream::Styled, &trial.line(&case.label()));
                if in_full {
                    buffer.line(Stream::Styled, &trial.details(&case.puzzle, &case.input));
                }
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
