//! Parses TOML, and explains or mends the usual ways in which a file fails to be TOML.

use std::sync::Mutex;

use solve_core::Error;
use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::value::Piece;

/// Parsing can take 80 times a text's size in memory, so texts longer than this get special care.
const HUGE: usize = 1 << 20;

/// Keys, values and punctuation. The largest case has about 1,200.
const MOST_TOKENS: usize = 100_000;

/// Parses the piece, and gives its table to `take`.
pub fn parse(piece: Piece<'_>, take: impl FnOnce(&DeTable<'_>)) -> Result<(), Error> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let mut _turn = None;
    if piece.text.len() > HUGE {
        refuse_huge_case(piece.text).map_err(|error| error.after(piece.offset))?;
        _turn = Some(ONE_AT_A_TIME.lock());
    }
    table(piece).map(|table| take(&table))
}

/// The lexer alone needs no memory, so it can refuse what the parser would spend gigabytes on.
fn refuse_huge_case(text: &str) -> Result<(), Error> {
    use TokenKind::{Comment, Newline, Whitespace};
    let tokens = toml_parser::Source::new(text).lex();
    let mut solid = tokens.filter(|token| !matches!(token.kind(), Comment | Newline | Whitespace));
    let first = solid
        .next()
        .map_or(0..0, |token| token.span().start()..token.span().end());
    if solid.nth(MOST_TOKENS).is_some() {
        let help = "the limit of a board is 16×16, and many cases go each under its own [[case]]";
        return Err(Error::new(
            first,
            "this case has far more values than any can hold",
            help,
        ));
    }
    Ok(())
}

/// Where the lines that look like `[[case]]`, or like a slip for it, have their first bracket.
pub fn headers(text: &str) -> Vec<usize> {
    const BLANKS: [char; 2] = [' ', '\t'];
    let is_header = |&at: &usize| {
        let starts_line = matches!(
            text[..at].trim_end_matches(BLANKS).as_bytes(),
            [] | [.., b'\n']
        );
        let name = || {
            text[at..]
                .trim_start_matches('[')
                .trim_start_matches(BLANKS)
        };
        starts_line
            && name()
                .strip_prefix("case")
                .is_some_and(|rest| rest.trim_start_matches(BLANKS).starts_with(']'))
    };
    memchr::memchr_iter(b'[', text.as_bytes())
        .filter(is_header)
        .collect()
}

/// Those of `headers` that are not inside a string.
pub fn outside_strings(text: &str, headers: &[usize]) -> Vec<usize> {
    let starts = toml_parser::Source::new(text)
        .lex()
        .map(|token| token.span().start());
    starts
        .filter(|start| headers.binary_search(start).is_ok())
        .collect()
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

/// The text with the spaces and line ends that TOML knows, if it has others. A byte-order mark,
/// left where two files were joined, counts as a space.
pub fn with_plain_spaces(text: &str) -> Option<String> {
    let mut plain = text.replace(
        |c: char| c == '\u{feff}' || (c.is_whitespace() && !c.is_ascii()),
        " ",
    );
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
