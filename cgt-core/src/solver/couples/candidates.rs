//! What is known of a nimber.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// Nimbers from this one on are *large*. The search does not tell them apart.
pub(super) const LARGE: u64 = 16;

/// A set of nimbers, usually those that a position may still have. Bit `n` stands for `*n`, and the
/// last bit for all the large ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidates(u32);

impl Candidates {
    pub(super) const BITS: u32 = LARGE as u32 + 1;
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self((1 << Self::BITS) - 1);

    #[inline]
    pub(super) fn only(nimber: u64) -> Self {
        Self(1 << nimber.min(LARGE))
    }

    #[inline]
    pub(super) fn up_to(nimber: u64) -> Self {
        Self((2 << nimber.min(LARGE)) - 1)
    }

    #[inline]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits) & Self::ALL
    }

    #[inline]
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub(super) fn contains(self, nimber: u64) -> bool {
        self & Self::only(nimber) != Self::NONE
    }

    /// Rules out a small `nimber`. A large one changes nothing, since the other large ones remain.
    #[inline]
    pub(super) fn without(self, nimber: u64) -> Self {
        self & (!Self::only(nimber) | Self::only(LARGE))
    }

    #[inline]
    pub(super) fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The least member, which is [`LARGE`] or more if there is no small one.
    #[inline]
    pub(super) fn least(self) -> u64 {
        self.0.trailing_zeros().into()
    }

    /// The nimber, if one small one is all that is left.
    #[inline]
    pub(super) fn exact(self) -> Option<u64> {
        (self.0 & self.0.wrapping_sub(1) == 0 && self.least() < LARGE).then(|| self.least())
    }

    /// Whether the position is worth the small `nimber`, if that is known.
    #[inline]
    pub(super) fn decide(self, nimber: u64) -> Option<bool> {
        match self.contains(nimber) {
            true => (self == Self::only(nimber)).then_some(true),
            false => Some(false),
        }
    }

    /// The candidates for the sum of the position and `*nimber`.
    #[inline]
    pub(super) fn plus(self, nimber: u64) -> Self {
        if nimber >= LARGE {
            return Self::ALL;
        }
        // Adding a power of two exchanges neighbouring blocks of that length.
        let mut small = self.0 & 0xffff;
        for (block, lower) in [(1, 0x5555), (2, 0x3333), (4, 0x0f0f), (8, 0x00ff)] {
            let exchanged = (small & lower) << block | (small >> block) & lower;
            small = if nimber & block == 0 {
                small
            } else {
                exchanged
            };
        }
        Self(small) | self & Self::only(LARGE)
    }
}

impl BitAnd for Candidates {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Candidates {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Candidates {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::from_bits(!self.0)
    }
}

impl BitAndAssign for Candidates {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for Candidates {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[test]
fn a_sum_has_the_sums_of_the_candidates() {
    for (a, b, addend) in (0..40 * 40 * 40).map(|n| (n % 40, n / 40 % 40, n / 1600)) {
        let sum = (Candidates::only(a) | Candidates::only(b)).plus(addend);
        let expected = Candidates::only(a ^ addend) | Candidates::only(b ^ addend);
        assert_eq!(sum & expected, expected);
        assert!(addend >= LARGE || sum == expected);
    }
}
