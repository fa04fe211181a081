//! The machine words that bitboards are made of.

use num_traits::{PrimInt, WrappingMul};

use crate::machine::processor::{pdep, pext};

pub(super) trait Word: PrimInt + WrappingMul + Into<u128> {
    fn narrow(bits: u128) -> Self;

    /// Shifts that give zero from the whole width on.
    fn up(self, by: u32) -> Self;
    fn down(self, by: u32) -> Self;

    /// The bits under `mask`, packed at the low end.
    fn gather(self, mask: Self) -> Self;

    #[inline(always)]
    fn wide(self) -> u128 {
        self.into()
    }

    #[inline(always)]
    fn width() -> u32 {
        Self::zero().count_zeros()
    }

    /// The lowest `count` bits, for a count of at least 1.
    #[inline(always)]
    fn low_bits(count: u32) -> Self {
        Self::max_value().unsigned_shr(Self::width() - count)
    }
}

macro_rules! word {
    ($word:ty, $gather:ident) => {
        impl Word for $word {
            #[inline(always)]
            fn narrow(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn up(self, by: u32) -> Self {
                self.unbounded_shl(by)
            }

            #[inline(always)]
            fn down(self, by: u32) -> Self {
                self.unbounded_shr(by)
            }

            #[inline(always)]
            fn gather(self, mask: Self) -> Self {
                $gather(self, mask)
            }
        }
    };
}
word!(u64, gather);
word!(u128, gather_halves);

#[inline(always)]
fn gather_halves(bits: u128, mask: u128) -> u128 {
    let [low, high] =
        [0, 64].map(|shift| u128::from(gather((bits >> shift) as u64, (mask >> shift) as u64)));
    low | high << (mask as u64).count_ones()
}

#[inline(always)]
fn gather(bits: u64, mask: u64) -> u64 {
    pext(bits, mask).unwrap_or_else(|| gather_by_runs(bits, mask))
}

/// The low bits of `bits`, spread over the places of `mask`.
#[inline(always)]
pub(super) fn scatter(bits: u64, mask: u64) -> u64 {
    pdep(bits, mask).unwrap_or_else(|| scatter_by_runs(bits, mask))
}

/// Each run of ones in `mask`, with how far it lies above its packed place. A run is a row of a board.
fn runs(mut mask: u64) -> impl Iterator<Item = (u64, u32)> {
    let mut packed = 0;
    std::iter::from_fn(move || {
        let run = mask & !mask.wrapping_add(mask & mask.wrapping_neg());
        let distance = (run != 0).then(|| run.trailing_zeros() - packed)?;
        packed += (run >> run.trailing_zeros()).trailing_ones();
        mask ^= run;
        Some((run, distance))
    })
}

#[inline(never)]
fn gather_by_runs(bits: u64, mask: u64) -> u64 {
    runs(mask).fold(0, |packed, (run, distance)| {
        packed | (bits & run) >> distance
    })
}

#[inline(never)]
fn scatter_by_runs(bits: u64, mask: u64) -> u64 {
    runs(mask).fold(0, |spread, (run, distance)| spread | bits << distance & run)
}

/// The indices of the bits that are set, from the lowest.
#[inline(always)]
pub(super) fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn both_ways_to_gather_and_scatter_follow_the_definition() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for _ in 0..2000 {
            let bits: u64 = random.random();
            for mask in [random.random(), 0, u64::MAX] {
                let places = || ones(mask.into()).enumerate();
                let packed: u64 = places().map(|(to, from)| (bits >> from & 1) << to).sum();
                assert_eq!(
                    [gather(bits, mask), gather_by_runs(bits, mask)],
                    [packed; 2]
                );
                let spread: u64 = places().map(|(from, to)| (bits >> from & 1) << to).sum();
                assert_eq!(
                    [scatter(bits, mask), scatter_by_runs(bits, mask)],
                    [spread; 2]
                );
            }
        }
    }
}
