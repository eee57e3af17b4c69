//! A file's text, and the line and column of any byte in it.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::OnceLock;

use solve_core::Error;

use super::{MAX_TEXT, Reader};

/// How many bytes apart the remembered positions are.
const STRIDE: usize = 4096;

/// Text, and the file that it came from.
pub struct Source<'a> {
    pub path: &'a Path,
    text: Cow<'a, str>,
    /// The position at every `STRIDE` bytes, so that a big file's many errors do not each rescan it.
    milestones: OnceLock<Vec<Position>>,
}

/// A line and a column in characters, both counted from 1.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a Path, text: impl Into<Cow<'a, str>>) -> Self {
        Self {
            path,
            text: text.into(),
            milestones: OnceLock::new(),
        }
    }

    /// Decodes UTF-8, or UTF-16 with a byte-order mark. If the bytes are neither, or could not be
    /// read, there is an error beside what could be made of them.
    pub fn decode(path: &'a Path, bytes: io::Result<&'a [u8]>) -> (Self, Result<(), Error>) {
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(cause) => {
                let error = Error::new(0..0, format!("cannot be read: {cause}"), "");
                return (Self::new(path, ""), Err(error));
            }
        };
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        let fault = malformed.then(|| {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let span = at..text.ceil_char_boundary(at + 1);
            let message = format!("the text is not valid {}", encoding.name());
            Error::new(span, message, "save the file as UTF-8")
        });
        (Self::new(path, text), fault.map_or(Ok(()), Err))
    }

    /// Reads standard input to its end, and decodes it.
    pub fn standard_input(reader: &'a mut Reader) -> (Self, Result<(), Error>) {
        Self::decode(
            Path::new("<stdin>"),
            reader.read_from(io::stdin(), MAX_TEXT),
        )
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where a byte is. `None` if there is no text to point into.
    pub fn position(&self, offset: usize) -> Option<Position> {
        let bytes = self.text.as_bytes();
        let milestones = self.milestones.get_or_init(|| {
            let mut at = Position { line: 1, column: 1 };
            let mut all = vec![at];
            for chunk in bytes.chunks(STRIDE) {
                at = at.after(chunk);
                all.push(at);
            }
            all
        });
        let since = bytes.get(offset - offset % STRIDE..offset)?;
        (!bytes.is_empty()).then(|| milestones[offset / STRIDE].after(since))
    }
}

impl Position {
    fn after(mut self, mut bytes: &[u8]) -> Self {
        if let Some(last) = memchr::memrchr(b'\n', bytes) {
            self.line += memchr::memchr_iter(b'\n', bytes).count();
            self.column = 1;
            bytes = &bytes[last + 1..];
        }
        let starts_a_character = |byte: &&u8| !(0x80..0xc0).contains(*byte);
        self.column += bytes.iter().filter(starts_a_character).count();
        self
    }
}
