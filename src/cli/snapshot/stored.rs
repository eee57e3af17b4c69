//! Holds the file in a snapshot's place to the results that it should lock.

use std::io::{self, ErrorKind};

use super::layout::Layout;
use super::owner::{Header, Owner};
use super::{Expected, format};
use crate::diagnostic::Diagnostic;
use crate::output::Existing;

/// What is in a snapshot's place.
pub enum Stored<'a> {
    Missing,
    /// It holds the results.
    Same,
    /// It holds this other body.
    Different(&'a str),
    /// It is ours, but insta would not take it.
    Broken(Diagnostic),
    /// It does not hold the results, and is not ours. The text follows its path in a message.
    Foreign(String),
}

/// What `check` makes of these bytes, and what they mean for `bless`.
pub fn compare<'a>(
    bytes: &'a io::Result<Vec<u8>>,
    expected: &Expected<'_>,
    layout: &Layout<'_>,
) -> (Stored<'a>, Existing) {
    let foreign = |why: String| (Stored::Foreign(why.clone()), Existing::Protected(why));
    let bytes = match bytes {
        Ok(bytes) => bytes,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return (Stored::Missing, Existing::Nothing);
        }
        Err(error) => return foreign(format!("cannot be read: {error}")),
    };
    if expected.is_exactly(bytes) {
        return (Stored::Same, Existing::Same);
    }

    let text =
        str::from_utf8(bytes).map_err(|_| format::broken(0..0, "the snapshot is not in UTF-8"));
    let parts = text.clone().and_then(format::parse);
    let is_named = parts
        .as_ref()
        .is_ok_and(|parts| parts.input_file.as_deref() == Some(expected.input_file));
    let owner = match is_named {
        true => Owner::This,
        false => Header::of(bytes).owner(layout, expected.path, expected.file, expected.body),
    };
    if parts
        .as_ref()
        .is_ok_and(|parts| format::matches(parts.body, expected.body))
    {
        let existing = match owner {
            // Only the header needs writing, as after a move.
            Owner::This | Owner::Unsure(_) if !is_named => Existing::Ours,
            Owner::OtherCase(why) => Existing::Protected(why),
            _ => Existing::Same,
        };
        return (Stored::Same, existing);
    }
    if let Owner::Unsure(why) | Owner::Shared(why) | Owner::OtherCase(why) | Owner::NotACase(why) =
        owner
    {
        return foreign(why);
    }

    let conflict = text
        .ok()
        .and_then(|text| Diagnostic::conflict_marker(text, 0..text.len()));
    let error = match (conflict, parts) {
        (Some(conflict), _) => Diagnostic {
            help: "merge the case file, then let `solve bless` write this snapshot anew".into(),
            ..conflict
        },
        (None, Ok(parts)) if parts.has_yaml => {
            return (Stored::Different(parts.body), Existing::Ours);
        }
        (None, Err(error)) => error,
        _ if bytes.starts_with("\u{feff}".as_bytes()) => {
            format::broken(0..0, "the snapshot starts with a byte-order mark")
        }
        _ => format::broken(0..0, "the snapshot does not start with a `---` line"),
    };
    (Stored::Broken(error), Existing::Ours)
}
