//! Parses TOML, and explains or mends the usual ways in which a file fails to be TOML.

use std::sync::Mutex;

use solve_core::Error;
use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::value::Piece;

/// Parsing can take 80 times a text's size in memory, so texts longer than this get special care.
const HUGE: usize = 1 << 20;

/// Far more than the 16 rows of 16 that the largest value has.
const MOST_COMMAS: usize = 10_000;

/// Parses the piece, and gives its table to `take`.
pub fn parse(piece: Piece<'_>, take: impl FnOnce(&DeTable<'_>)) -> Result<(), Error> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let mut _turn = None;
    if piece.text.len() > HUGE {
        refuse_huge_array(piece.text).map_err(|error| error.after(piece.offset))?;
        _turn = Some(ONE_AT_A_TIME.lock());
    }
    table(piece).map(|table| take(&table))
}

/// The lexer alone needs no memory, so it can refuse such an array before the parser builds it.
fn refuse_huge_array(text: &str) -> Result<(), Error> {
    let (mut value, mut commas) = (0..0, 0);
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            TokenKind::Equals => (value, commas) = (token.span().start()..token.span().end(), 0),
            TokenKind::Comma if commas < MOST_COMMAS => commas += 1,
            TokenKind::Comma => {
                let help = "the limit of a board is 16×16, and a cube is 18×3";
                return Err(Error::new(
                    value,
                    "this array is larger than any grid",
                    help,
                ));
            }
            _ => {}
        }
    }
    Ok(())
}

fn table(piece: Piece<'_>) -> Result<DeTable<'_>, Error> {
    let parsed = DeTable::parse(piece.text).map(|table| table.into_inner());
    parsed.map_err(|error| {
        let span = error.span().unwrap_or_default();
        let start = piece.text.floor_char_boundary(span.start);
        let span = start..piece.text.ceil_char_boundary(span.end.max(start));
        let line_start = piece.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line = piece.text[line_start..].lines().next().unwrap_or_default();
        let message = format!("invalid TOML: {}", error.message());
        Error::new(span, message, help(line)).after(piece.offset)
    })
}

fn help(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if line.contains('\0') {
        "this looks like UTF-16 with no byte-order mark, or like no text at all; save it as UTF-8"
    } else if line.starts_with("```") {
        "this line is a Markdown fence, copied along with the case; delete it"
    } else if line.contains('\r') {
        "lines must end in LF or CRLF, not in CR alone"
    } else if value.starts_with(['‘', '’', '“', '”']) || value.ends_with(['“', '”']) {
        "put text between straight quotes (\"), not curly ones"
    } else if value.starts_with('\'') && value.matches('\'').count() > 2 {
        "a prime ends a string in single quotes; use double quotes: moves = \"R U'\""
    } else {
        "each key is given once, as key = \"text\"; a grid goes between lines of \"\"\""
    }
}

/// The text with the spaces and line ends that TOML knows, if it has others.
pub fn with_plain_spaces(text: &str) -> Option<String> {
    let mut plain = text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
    if !plain.contains('\n') {
        plain = plain.replace('\r', "\n");
    }
    (plain != text).then_some(plain)
}

/// The text with straight double quotes, if it has curly ones. Curly single quotes stay, since they
/// may be primes.
pub fn with_straight_quotes(text: &str) -> Option<String> {
    const CURLY: [char; 3] = ['“', '”', '„'];
    text.contains(CURLY).then(|| text.replace(CURLY, "\""))
}

/// The first line that a merge conflict left in `text`.
pub fn conflict_marker(text: &str) -> Option<Error> {
    let bytes = text.as_bytes();
    let at = memchr::memchr2_iter(b'<', b'>', bytes).find(|&at| {
        (at == 0 || bytes[at - 1] == b'\n') && bytes[at..].starts_with(&[bytes[at]; 7])
    })?;
    let help = "finish the merge: keep one side, and delete the marker lines";
    Some(Error::new(
        at..at + 7,
        "unresolved merge conflict marker",
        help,
    ))
}
