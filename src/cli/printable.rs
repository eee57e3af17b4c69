//! Keeps users' text from steering a terminal or breaking a line of output.

use std::borrow::Cow;
use std::path::Path;

/// Control characters, line separators, the marks that reorder text, and what XML forbids.
pub fn is_hazard(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with each hazard spelt out, as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    // Not `all`, whose early exit would keep this from being vectorised.
    let plain = |so_far: bool, byte: u8| so_far & (b' '..=b'~').contains(&byte);
    if text.bytes().fold(true, plain) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::new();
    for c in text.chars() {
        match is_hazard(c) {
            true => safe.extend(c.escape_default()),
            false => safe.push(c),
        }
    }
    Cow::Owned(safe)
}

/// A path as it may be printed.
pub fn shown(path: &Path) -> Cow<'_, str> {
    match path.to_str() {
        Some(text) => printable(text),
        None => Cow::Owned(printable(&path.to_string_lossy()).into_owned()),
    }
}

/// A path as one word of a command that is to be pasted into a shell.
pub fn shell_word(path: &Path) -> String {
    let mut word = shown(path).into_owned();
    if word.starts_with('-') {
        word.insert_str(0, "./");
    }
    if word
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c))
    {
        return word;
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
