//! A short cut through runs of plain face turns, such as `R U' F2`.
//!
//! Nearly all move text is of this kind, and a branch on each suffix would mispredict. So bit masks
//! find how far a window of text stays plain, and tables give each turn. All else, and every
//! refusal, is left to the grammar.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x64};

use super::permutation::Permutation;
use super::turn::{FACE_LAYERS, LAYERS, TURNS};
use crate::words::{WINDOW, padded};

/// Makes the plain turns at the start of `text`. Returns their length in bytes and their number.
pub(super) fn run(text: &[u8], permutation: &mut Permutation) -> (usize, u32) {
    dispatch!(Level::new(), simd => run_with(simd, text, permutation))
}

#[inline(always)]
fn run_with<S: Simd>(simd: S, text: &[u8], permutation: &mut Permutation) -> (usize, u32) {
    let bytes = u8x64::load_array(simd, padded(text));
    let (prime, half) = (bytes.simd_eq(b'\''), bytes.simd_eq(b'2'));

    // For each letter, its place in the table of turns.
    let mut letters = mask8x64::splat(simd, false);
    let mut turns = u8x64::splat(simd, 0);
    for (layer, (name, ..)) in LAYERS[..FACE_LAYERS].iter().enumerate() {
        let here = bytes.simd_eq(name.as_bytes()[0]);
        letters |= here;
        turns = here.select(u8x64::splat(simd, 4 * layer as u8), turns);
    }
    let quarters = half.select(u8x64::splat(simd, 2), u8x64::splat(simd, 1));
    let quarters = prime.select(u8x64::splat(simd, 3), quarters);
    let turns = (turns + quarters.shift_elements_left::<1>(1)).to_array();

    let mut letters = letters.to_bitmask();
    let suffixes = (prime | half).to_bitmask() & letters << 1;
    let spaces = (bytes.simd_eq(b' ') | bytes.simd_eq(b'\n')).to_bitmask();
    let plain = (letters | suffixes | spaces).trailing_ones() as usize;
    let mut length = text.len();
    if plain < length {
        // What comes next may belong to the last turn, as in `R2'` or `Rw`, so stop before that.
        let within = u64::MAX.unbounded_shr((WINDOW - plain) as u32);
        length = (letters & within).checked_ilog2().unwrap_or(0) as usize;
        letters &= (1 << length) - 1;
    }

    let count = letters.count_ones();
    let mut state = u8x64::load_array(simd, permutation.0);
    while letters != 0 {
        let turn = turns[letters.trailing_zeros() as usize];
        state = state.swizzle_dyn(TURNS.as_flattened()[usize::from(turn)].0);
        letters &= letters - 1;
    }
    permutation.0 = state.to_array();
    (length, count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::notation::Meaning;

    /// Stopping early would only cost time, so no test of results can notice it.
    #[test]
    fn the_short_cut_takes_all_that_is_plain() {
        let long = "R2 ".repeat(30);
        let runs = [
            ("U D'\nL2RF B'", (12, 6)),
            ("R U F2'", (4, 2)),
            ("R U (F)", (2, 1)),
            ("x R", (0, 0)),
            (&long, (63, 21)),
            (&long[..64], (64, 22)),
        ];
        for (text, taken) in runs {
            let mut permutation = Permutation::IDENTITY;
            assert_eq!(run(text.as_bytes(), &mut permutation), taken, "{text}");
            assert_eq!(
                crate::cube::moves::Effect::default().push_run(text),
                taken.0
            );
        }
    }
}
