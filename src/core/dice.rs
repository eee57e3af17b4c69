//! Random numbers that are the same on every platform.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Only the generator's raw output is used. That is fixed by its definition, whereas a library's
/// ranges and shuffles may change between versions, and with them every seed's cases.
pub(crate) struct Dice(Pcg64Mcg);

impl Dice {
    /// The dice for one case. Each index has its own stretch of the seed's sequence, so cases can
    /// be made in any order.
    pub fn new(seed: u64, index: u64) -> Self {
        // Odd, because stretches a power of two apart share their low bits.
        const STRETCH: u128 = 1_000_003;
        let mut generator = Pcg64Mcg::seed_from_u64(seed);
        generator.advance(u128::from(index) * STRETCH);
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
