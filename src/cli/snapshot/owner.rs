//! Tells from its header whose a snapshot is.

use std::path::{Path, PathBuf};

use super::format::{self, MAX_HEADER};
use super::layout::{Layout, Named, real};
use crate::input::{is_case_file, read_start};
use crate::printable::{printable, shown};

/// What the first lines of a file say about it. They are read leniently, so that this also works
/// for a snapshot that is broken or in another encoding.
pub struct Header {
    start: String,
    /// The case file that it names. `None` for another test's input.
    pub input_file: Option<String>,
    /// Whether a test wrote it, as `cargo test` does, and not `solve bless`.
    pub has_source: bool,
    is_other_tests: bool,
}

/// Whose the snapshot in a case file's place is.
pub enum Owner {
    /// That case file's, though its header may be broken or name it by an earlier path.
    This,
    /// It names a case file that cannot be found: this one before a rename, or another corpus's.
    Unsure(String),
    /// Another case file of this corpus leads to the very same file, through a link.
    Shared(String),
    /// Another case file's.
    OtherCase(String),
    /// It locks no case file.
    NotACase(String),
}

impl Header {
    pub fn read(path: &Path) -> std::io::Result<Self> {
        Ok(Self::of(&read_start(path, MAX_HEADER)?))
    }

    pub fn of(bytes: &[u8]) -> Self {
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(MAX_HEADER)]);
        let start = text.trim_start().replace("\r\n", "\n").replace('\r', "\n");
        let value = |key: &str| {
            let mut fields = start.lines().filter_map(|line| line.split_once(':'));
            Some(
                fields
                    .find(|field| field.0.eq_ignore_ascii_case(key))?
                    .1
                    .trim(),
            )
        };
        let as_yaml = format::parse(&start)
            .ok()
            .and_then(|parts| parts.input_file);
        let named =
            as_yaml.or_else(|| Some(value("input_file")?.trim_matches(['"', '\'']).to_owned()));
        let has_source = value("source").is_some();
        let is_other_tests = value("expression").is_some()
            || named
                .as_ref()
                .map_or(has_source, |file| !is_case_file(file.as_ref()));
        Self {
            input_file: named.filter(|_| !is_other_tests),
            has_source,
            is_other_tests,
            start,
        }
    }

    /// The owner of the snapshot at `path`, which is the place of `file`'s. The texts follow `path`
    /// in a message.
    pub fn owner(&self, layout: &Layout<'_>, path: &Path, file: &Path, results: &str) -> Owner {
        let Some(input_file) = &self.input_file else {
            let has_broken_header = || format::parse(&self.start).is_err();
            return match self.is_other_tests {
                true => Owner::NotACase("is another test's snapshot".to_owned()),
                false
                    if self.start.is_empty()
                        || has_broken_header()
                        || self.start.contains(results.trim_end()) =>
                {
                    Owner::This
                }
                false => Owner::NotACase("is not a snapshot of a case file".to_owned()),
            };
        };
        let clash = |other: &Path| {
            format!(
                "is taken: {} and {} would share the name",
                shown(other),
                shown(file)
            )
        };
        let is_other =
            |other: &PathBuf| other.exists() && real(other) != real(&Path::new(".").join(file));
        match layout.named(path, input_file) {
            Named::Lost => Owner::Unsure(format!(
                "locks {}, which cannot be found",
                printable(input_file)
            )),
            Named::Ours(other) if other.exists() && layout.shares_file(&other, path) => {
                Owner::Shared(clash(&other))
            }
            // With `--snapshots`, names depend on the folder given, so two runs can want the same one.
            Named::Ours(other) if layout.is_chosen && is_other(&other) => {
                Owner::OtherCase(clash(&other))
            }
            Named::Theirs(other) if is_other(&other) => Owner::OtherCase(clash(&other)),
            Named::Ours(_) | Named::Theirs(_) => Owner::This,
        }
    }
}

/// The file in which insta has proposed a new version of `file`'s snapshot, if there is one.
pub fn pending(layout: &Layout<'_>, snapshot: &Path, file: &Path) -> Option<PathBuf> {
    let path = snapshot.with_added_extension("new");
    let header = Header::read(&path)
        .ok()
        .filter(|header| header.input_file.is_some())?;
    matches!(header.owner(layout, snapshot, file, ""), Owner::This).then_some(path)
}
