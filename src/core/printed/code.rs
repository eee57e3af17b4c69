//! Erases the code around a grid's brackets: `board = np.array(…, dtype=int);`.

use super::pieces;

const OPENERS: &[u8] = b"[{(";
const CONSTRUCTORS: [&[u8]; 4] = [b"array", b"asarray", b"matrix", b"tensor"];

/// Erases a declaration and a call. Returns the largest side that the declaration gives.
pub(super) fn erase(bytes: &mut [u8]) -> Option<usize> {
    let declared = declaration(bytes).unwrap_or(0);
    let sides = pieces(bytes, 0..declared, |byte| b"[]".contains(&byte)).skip(1);
    let sides = sides.filter_map(|side| str::from_utf8(&bytes[side]).ok()?.trim().parse().ok());
    let size = sides.max();
    bytes[..declared].fill(b' ');
    if let Some((open, close, end)) = call(bytes) {
        bytes[..open].fill(b' ');
        bytes[close..end].fill(b' ');
    }
    size
}

/// Where `int board[4][4] =` or `new int[][]` ends, if one starts the text.
fn declaration(bytes: &[u8]) -> Option<usize> {
    let text = bytes.trim_ascii_start();
    text.first().filter(|first| first.is_ascii_alphabetic())?;
    let start = bytes.len() - text.len();
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b" _.:<>[]".contains(byte);
    let name = text.iter().take_while(|byte| is_name(byte)).count();
    let mut end = start;
    if text.get(name) == Some(&b'=') {
        end += name + 1;
    }
    let value = bytes[end..].trim_ascii_start();
    if value.starts_with(b"new ") {
        end = bytes.len() - value.len() + value.iter().take_while(|byte| is_name(byte)).count();
    }
    let value = bytes[end..].trim_ascii_start();
    (OPENERS.contains(value.first()?) || call(value).is_some()).then_some(end)
}

/// In `array([…], dtype=int)`, where the argument starts and ends, and where the call ends.
fn call(bytes: &[u8]) -> Option<(usize, usize, usize)> {
    let text = bytes.trim_ascii_start();
    text.first().filter(|first| first.is_ascii_alphabetic())?;
    let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    let (name, rest) = text.split_at(text.iter().take_while(is_name).count());
    // Any other function may change the grid, as `transpose` does.
    let function = name.rsplit(|&byte| byte == b'.').next()?;
    CONSTRUCTORS
        .iter()
        .find(|known| function.eq_ignore_ascii_case(known))?;
    let argument = rest.strip_prefix(b"(")?;
    argument.trim_ascii_start().strip_prefix(b"[")?;
    let close = bytes.iter().rposition(|&byte| byte == b']')? + 1;
    let end = bytes.iter().rposition(|&byte| byte == b')')? + 1;
    let options = bytes.get(close..end - 1)?.trim_ascii();
    let option = options.strip_prefix(b",").map(<[u8]>::trim_ascii);
    let is_right = options.is_empty()
        || option?
            .strip_prefix(b"dtype=")?
            .iter()
            .all(|byte| is_name(&byte) || b"'\"<".contains(byte));
    is_right.then_some((bytes.len() - argument.len(), close, end))
}
