//! Cuts text into lines and words, and remembers where each came from.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::Error;

/// How many bytes are classified at once: one to each bit of a `u64`.
pub(crate) const WINDOW: usize = 64;

/// The first [`WINDOW`] bytes of `text`, padded with spaces.
#[inline(always)]
pub(crate) fn window<S: Simd>(simd: S, text: &[u8]) -> u8x64<S> {
    if let Some(whole) = text.first_chunk() {
        return u8x64::load_array_ref(simd, whole);
    }
    let mut padded = [b' '; WINDOW];
    padded[..text.len()].copy_from_slice(text);
    u8x64::load_array(simd, padded)
}

/// The spans of the lines that are not blank, without the white space around them.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    text.split(['\n', '\r']).filter_map(move |line| {
        let span = next + line.len() - line.trim_start().len()..next + line.trim_end().len();
        next += line.len() + 1;
        (!span.is_empty()).then_some(span)
    })
}

/// Calls `visit` with each word's span and the index of its line among [`lines`].
///
/// Words are found from bit masks, a window at a time. A loop over the bytes would mispredict at
/// nearly every word's end, and that would cost more than all the rest of solving a case.
#[inline(always)]
pub(crate) fn for_each_word(
    text: &str,
    mut visit: impl FnMut(usize, Range<usize>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut at, mut line, mut new_line) = (0, usize::MAX, true);
    while at < text.len() {
        let (spaces, mut breaks) = separators(text, at);
        // A word that reaches the window's end is left for the next window, unless it fills this.
        let (mut starts, mut length) = (1, WINDOW);
        if let Some(last_space) = spaces.checked_ilog2() {
            length = last_space as usize + 1;
            starts = !spaces & (spaces << 1 | 1) & u64::MAX >> (WINDOW - length);
        }
        while starts != 0 {
            let start = starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let before = (1 << start) - 1;
            line = line.wrapping_add(usize::from(new_line | (breaks & before != 0)));
            (breaks, new_line) = (breaks & !before, false);
            let mut end = (spaces & !before).trailing_zeros() as usize;
            if spaces == 0 {
                end = text[at..]
                    .find(char::is_whitespace)
                    .unwrap_or(text.len() - at);
                length = end;
            }
            visit(line, at + start..at + end)?;
        }
        new_line |= breaks != 0;
        at = text.ceil_char_boundary(at + length);
    }
    Ok(())
}

/// One bit a byte for the window at `at`: white space, and line breaks.
fn separators(text: &str, at: usize) -> (u64, u64) {
    #[inline(always)]
    fn classify<S: Simd>(simd: S, text: &[u8]) -> [u64; 3] {
        let bytes = window(simd, text);
        let spaces = bytes.simd_eq(b' ') | (bytes.simd_ge(b'\t') & bytes.simd_le(b'\r'));
        let breaks = bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r');
        let wide = bytes.simd_ge(0x80);
        [spaces.to_bitmask(), breaks.to_bitmask(), wide.to_bitmask()]
    }

    let rest = &text[at..];
    let [mut spaces, breaks, wide] =
        dispatch!(Level::new(), simd => classify(simd, rest.as_bytes()));
    if wide != 0 {
        for (offset, c) in rest.char_indices().take_while(|(at, _)| *at < WINDOW) {
            if c.is_whitespace() {
                spaces |= ((1 << c.len_utf8()) - 1) << offset;
            }
        }
    }
    (spaces, breaks)
}
