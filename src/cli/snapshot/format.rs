//! insta's file format: a YAML header between two `---` lines, then the body.

use std::io;
use std::path::Path;

use solve_core::Error;

use crate::case::conflict_marker;
use crate::input::{MAX_TEXT, Reader, Source};

/// Results can be a few times longer than their cases. This leaves room for UTF-16 and CRLF too.
pub(super) const MAX_SNAPSHOT: usize = 16 * MAX_TEXT;

/// What is on disk, beside what a case file gives now.
pub enum Stored<'a> {
    Same,
    Missing,
    /// The body that is there, and the case file that its header names.
    Different(String, Option<String>),
    /// Something that is no snapshot, or cannot be read.
    Broken(Source<'a>, Error),
}

/// Compares as insta does: line endings, and white space at the very end, do not count.
pub fn compare<'a>(path: &'a Path, body: &[u8], reader: &'a mut Reader) -> Stored<'a> {
    let bytes = reader.read(path, MAX_SNAPSHOT);
    let is_absent = |error: &io::Error| error.kind() == io::ErrorKind::NotFound;
    if bytes.as_ref().is_err_and(is_absent) {
        return Stored::Missing;
    }
    let (source, readable) = Source::decode(path, bytes);
    match readable.and_then(|()| stored_body(source.text())) {
        Ok(stored) => {
            let stored = stored.trim_end().replace("\r\n", "\n");
            match stored.as_bytes() == body.trim_ascii_end() {
                true => Stored::Same,
                false => Stored::Different(stored, input_file(source.text())),
            }
        }
        Err(error) => Stored::Broken(source, error),
    }
}

fn stored_body(text: &str) -> Result<&str, Error> {
    if let Some(conflict) = conflict_marker(text) {
        let help = "merge the case file, then let `solve bless` write this snapshot anew";
        return Err(Error::new(conflict.span(), conflict.message(), help));
    }
    let is_rule = |line: &str| line.trim_end() == "---";
    let mut lines = text.split_inclusive('\n');
    let mut read = lines.next().filter(|line| is_rule(line)).map(str::len);
    while let (Some(length), Some(line)) = (read, lines.next()) {
        read = Some(length + line.len());
        if is_rule(line) {
            return Ok(&text[length + line.len()..]);
        }
    }
    let message = "the snapshot has no header between two `---` lines";
    Err(Error::new(0..0, message, "`solve bless` writes it anew"))
}

/// The `input_file` in a snapshot's header, in the plain or the quoted form that insta writes.
pub(super) fn input_file(text: &str) -> Option<String> {
    let header = text.strip_suffix(stored_body(text).ok()?)?;
    let value = header
        .lines()
        .find_map(|line| line.strip_prefix("input_file:"))?
        .trim();
    match value.chars().next()? {
        '"' => serde_json::from_str(value).ok(),
        '\'' | '|' | '>' => None,
        _ => Some(value.to_owned()),
    }
}

/// The whole file that locks `input_file` with `body`.
pub fn file_text(input_file: &Path, body: &[u8]) -> io::Result<Vec<u8>> {
    let name = input_file.to_string_lossy();
    let mut text = b"---\ninput_file: ".to_vec();
    if name
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        text.extend([name.as_bytes(), b"\n"].concat());
    } else {
        // A JSON string is a YAML string.
        crate::report::json::line(&mut text, &name)?;
    }
    text.extend([b"---\n", body].concat());
    Ok(text)
}
