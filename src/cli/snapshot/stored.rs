//! Holds the file in a snapshot's place to the results that it should lock.

use std::io;
use std::path::Path;

use super::Expected;
use super::format::{self, Author};
use super::layout::{Layout, Named, real};
use crate::diagnostic::Diagnostic;
use crate::output::Existing;
use crate::printable::shown;

/// What is in a snapshot's place.
pub enum Stored<'a> {
    Missing,
    /// It holds the results. After a move its header may still name the old case file.
    Same {
        has_old_header: bool,
    },
    /// It holds this other body.
    Different(&'a str),
    /// It is ours, but insta would not take it.
    Broken(Diagnostic),
    /// It is not ours to replace. The text follows its path in a message.
    Foreign(String),
}

impl<'a> Stored<'a> {
    pub fn compare(
        bytes: &'a io::Result<Vec<u8>>,
        expected: &Expected<'_>,
        layout: &Layout<'_>,
    ) -> Self {
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Self::Missing,
            Err(error) => return Self::Foreign(format!("cannot be read: {error}")),
        };
        if bytes.strip_prefix(expected.header.as_bytes()) == Some(expected.body.as_bytes()) {
            return Self::Same {
                has_old_header: false,
            };
        }

        let text =
            str::from_utf8(bytes).map_err(|_| format::broken(0..0, "the snapshot is not in UTF-8"));
        let parts = text.clone().and_then(format::parse);
        let input_file = parts
            .as_ref()
            .ok()
            .and_then(|parts| parts.input_file.as_deref());
        let is_named = input_file == Some(expected.input_file);
        let start = format::start(bytes);
        let foreign = match Author::of(&start) {
            _ if is_named => None,
            Author::Solve | Author::Insta => {
                input_file.and_then(|named| other_owner(named, expected, layout))
            }
            Author::OtherTest => Some("is another test's snapshot".to_owned()),
            Author::Unknown if looks_like_snapshot(&start, expected.body) => None,
            Author::Unknown => Some("is not a snapshot".to_owned()),
        };
        let conflict = text
            .ok()
            .and_then(|text| Diagnostic::conflict_marker(text, 0..text.len()));
        match (parts, foreign, conflict) {
            (Ok(parts), foreign, _) if format::matches(parts.body, expected.body) => Self::Same {
                has_old_header: !is_named && foreign.is_none(),
            },
            (_, Some(why), _) => Self::Foreign(why),
            (_, _, Some(conflict)) => Self::Broken(Diagnostic {
                help: "merge the case file, then let `solve bless` write this snapshot anew".into(),
                ..conflict
            }),
            (Err(error), ..) => Self::Broken(error),
            (Ok(parts), ..) if parts.has_yaml => Self::Different(parts.body),
            (Ok(_), ..) if bytes.starts_with("\u{feff}".as_bytes()) => Self::Broken(
                format::broken(0..0, "the snapshot starts with a byte-order mark"),
            ),
            (Ok(_), ..) => Self::Broken(format::broken(
                0..0,
                "the snapshot does not start with a `---` line",
            )),
        }
    }

    /// What this means for writing the snapshot.
    pub fn existing(&self) -> Existing {
        match self {
            Self::Missing => Existing::Nothing,
            Self::Same {
                has_old_header: false,
            } => Existing::Same,
            Self::Same { .. } | Self::Different(_) | Self::Broken(_) => Existing::Ours,
            Self::Foreign(why) => Existing::Protected(why.clone()),
        }
    }
}

/// Says whose the snapshot is, if its header names another case file that needs it.
fn other_owner(input_file: &str, expected: &Expected<'_>, layout: &Layout<'_>) -> Option<String> {
    let owner = match layout.named(expected.path, input_file) {
        Named::Theirs(file) => file,
        // With `--snapshots`, names depend on the folder given, so two runs can want the same one.
        Named::Ours(file) if layout.is_chosen && file.exists() => real(&file),
        Named::Ours(_) | Named::Lost => return None,
    };
    let is_other = owner != real(&Path::new(".").join(expected.file));
    is_other.then(|| {
        format!(
            "is taken: {} and {} would share the name",
            shown(&owner),
            shown(expected.file)
        )
    })
}

/// Whether a file whose header says nothing is what is left of a snapshot of these results.
fn looks_like_snapshot(start: &str, results: &str) -> bool {
    start.trim().is_empty()
        || start.lines().any(|line| line.trim_end() == "---")
        || start.contains(results.trim_end())
}
