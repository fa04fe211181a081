//! The machine words that bitboards are made of.

use num_traits::{PrimInt, WrappingMul};

use crate::machine::processor::{pdep, pext};

pub(super) trait Word: PrimInt + WrappingMul + Into<u128> {
    fn narrow(bits: u128) -> Self;

    /// Shifts that give zero from the whole width on.
    fn up(self, by: u32) -> Self;
    fn down(self, by: u32) -> Self;

    /// The bits under `mask`, packed at the low end, if the processor can do that quickly.
    fn extract(self, mask: Self) -> Option<Self>;

    /// The first `width` bits of each row of `stride` bits, packed at the low end. `window` has
    /// just those bits set.
    #[inline(always)]
    fn gather(self, window: Self, width: u32, stride: u32) -> Self {
        (self.extract(window)).unwrap_or_else(|| moved_rows(self, width, stride, width))
    }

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
    ($word:ty, $extract:ident) => {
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
            fn extract(self, mask: Self) -> Option<Self> {
                $extract(self, mask)
            }
        }
    };
}
word!(u64, pext);
word!(u128, pext_by_halves);

#[inline(always)]
fn pext_by_halves(bits: u128, mask: u128) -> Option<u128> {
    let low = pext(bits as u64, mask as u64)?;
    let high = pext((bits >> 64) as u64, (mask >> 64) as u64)?;
    Some(u128::from(low) | u128::from(high) << (mask as u64).count_ones())
}

/// The first `width` bits of each byte.
#[inline(always)]
pub(super) fn byte_window(width: u32) -> u64 {
    0x0101_0101_0101_0101 * u64::low_bits(width)
}

/// Up to eight rows of `width` bits, each in a byte of its own.
#[inline(always)]
pub(super) fn scatter(bits: u64, width: u32) -> u64 {
    pdep(bits, byte_window(width)).unwrap_or_else(|| moved_rows(bits, width, width, 8))
}

/// The first `width` bits of rows that start `from` bits apart, moved to start `to` bits apart.
#[inline(never)]
fn moved_rows<W: Word>(mut bits: W, width: u32, from: u32, to: u32) -> W {
    let (row, mut moved, mut start) = (W::low_bits(width), W::zero(), 0);
    while bits != W::zero() {
        moved = moved | (bits & row).unsigned_shl(start);
        bits = bits.down(from);
        start += to;
    }
    moved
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
            let (bits, stride): (u128, u32) = (random.random(), random.random_range(1..=128));
            let width = random.random_range(1..=stride);
            check_gather(bits, width, stride);
            check_gather(bits as u64, width.min(64), stride.min(64));

            let width = random.random_range(1..=8);
            let rows = bits as u64 & u64::low_bits(8 * width);
            let place = |bit| bit / width as usize * 8 + bit % width as usize;
            let spread: u64 = ones(rows.into()).map(|bit| 1 << place(bit)).sum();
            let both = [scatter(rows, width), moved_rows(rows, width, width, 8)];
            assert_eq!(both, [spread; 2]);
        }
    }

    fn check_gather<W: Word>(bits: W, width: u32, stride: u32) {
        let places = (0..W::width()).filter(|bit| bit % stride < width);
        let window = W::narrow(places.clone().map(|bit| 1 << bit).sum());
        let moved = |(to, from): (usize, u32)| (bits.wide() >> from & 1) << to;
        let packed: u128 = places.enumerate().map(moved).sum();
        let both = [
            bits.gather(window, width, stride),
            moved_rows(bits, width, stride, width),
        ];
        assert_eq!(both.map(W::wide), [packed; 2]);
    }
}
