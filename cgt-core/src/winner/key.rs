//! Fingerprints of positions.

use std::hash::{BuildHasher, Hash};
use std::iter::Sum;

use foldhash::SharedSeed;
use foldhash::quality::SeedableRandomState;

/// Two unrelated seeds give the two halves of a key. They are fixed, so that node counts repeat.
static SEEDS: [SharedSeed; 2] = [
    SharedSeed::from_u64(0x243f_6a88_85a3_08d3),
    SharedSeed::from_u64(0x1319_8a2e_0370_7344),
];

/// A 128-bit fingerprint. The key of a sum is the sum of the keys of its terms, in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u128);

impl Key {
    pub(super) fn of(thing: &impl Hash) -> Self {
        let half = |i: usize| SeedableRandomState::with_seed(i as u64, &SEEDS[i]).hash_one(thing);
        Self(u128::from(half(0)) << 64 | u128::from(half(1)))
    }

    /// An unrelated key that stands for this one together with `tag`.
    pub(super) fn tagged(self, tag: impl Hash) -> Self {
        Self::of(&(self.0, tag))
    }

    pub(super) fn halves(self) -> [u64; 2] {
        [(self.0 >> 64) as u64, self.0 as u64]
    }
}

impl Sum for Key {
    fn sum<I: Iterator<Item = Self>>(keys: I) -> Self {
        Self(keys.fold(0, |sum, key| sum.wrapping_add(key.0)))
    }
}
