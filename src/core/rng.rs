//! Random numbers that are the same on every platform.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng as _, SeedableRng};

/// Only the generator's raw output is used. That is fixed by its definition, whereas a library's
/// ranges and shuffles may change between versions, and with them every seed's cases.
pub(crate) struct Rng(Pcg64Mcg);

impl Rng {
    /// The generator for one case. Each index starts at its own place in the seed's sequence, so
    /// cases can be made in any order.
    pub fn new(seed: u64, index: u64) -> Self {
        // Odd, because outputs a power of two apart share their low bits.
        const STRIDE: u128 = 1_000_003;
        let mut generator = Pcg64Mcg::seed_from_u64(seed);
        generator.advance(u128::from(index) * STRIDE);
        Self(generator)
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// One of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
