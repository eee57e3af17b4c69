//! Results as text: the one rendering behind standard output, `.out` files and snapshots.
//!
//! Users' snapshots hold this text, so a change to it needs a migration.

use crate::case::{Fate, Outcome};
use crate::printable::printable;

/// Appends the cases' results, with a blank line between them.
pub fn write<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, out: &mut Vec<u8>) {
    for (index, outcome) in outcomes.into_iter().enumerate() {
        if index > 0 {
            out.push(b'\n');
        }
        if let Some(name) = outcome.name() {
            line(out, "## ", name);
        }
        match &outcome.fate {
            Fate::Solved(solved) | Fate::Mismatch { solved, .. } => {
                solved.answer.state.write(out);
                if let Some(play) = solved.answer.play {
                    let moved = if play.moved {
                        ", moved\n"
                    } else {
                        ", nothing moved\n"
                    };
                    for part in ["score ", itoa::Buffer::new().format(play.score), moved] {
                        out.extend_from_slice(part.as_bytes());
                    }
                }
            }
            // The case's own words, not the message, which a later version may put differently.
            Fate::Refused { wanted, .. } => line(out, "refused: ", wanted.trim()),
            Fate::Invalid(error) => line(out, "error: ", error.message()),
        }
    }
}

/// Appends `prefix` and someone's `text` as one line.
pub fn line(out: &mut Vec<u8>, prefix: &str, text: &str) {
    out.extend_from_slice(prefix.as_bytes());
    out.extend_from_slice(printable(text).as_bytes());
    out.push(b'\n');
}
