//! Why a text was refused, and where.

use std::fmt;
use std::ops::Range;

/// A refusal: what is wrong, what would be right, and the bytes at fault.
///
/// ```
/// let error = "2 3\n0 0".parse::<solve_core::Board>().unwrap_err();
/// assert_eq!(error.to_string(), "tile `3` is not a power of two");
/// assert_eq!(error.span(), 2..3);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

// Boxed, so that the parsers' `Result`s fit in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    span: Range<usize>,
    message: String,
    help: String,
}

impl Error {
    /// A refusal of the bytes `span`.
    #[cold]
    pub fn new(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self(Box::new(Details {
            span,
            message: message.into(),
            help: help.into(),
        }))
    }

    /// The bytes at fault in the text that was parsed. Empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What would be right.
    pub fn help(&self) -> &str {
        &self.0.help
    }

    /// The same refusal, placed in the larger text that the parsed one came from.
    pub fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = span;
        self
    }

    /// The same refusal, in a larger text where the parsed one starts at `offset`.
    pub fn after(self, offset: usize) -> Self {
        let span = self.span();
        self.at(span.start + offset..span.end + offset)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

/// Someone's text as a message shows it: in backticks, cut short, invisible characters spelt out.
///
/// ```
/// assert_eq!(solve_core::quote("R'\u{200b}"), r"`R'\u{200b}`");
/// ```
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut quoted = String::from("`");
    let mut chars = text.chars();
    for c in chars.by_ref().take(SHOWN) {
        match c {
            '\'' | '"' | '\\' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    if chars.next().is_some() {
        quoted.push('…');
    }
    quoted + "`"
}

/// `1 row`, `2 rows`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
