//! The raw handle of a value.

use std::ops::Neg;

/// A value in a store. Equal values have equal ids; the order of ids depends on history.
///
/// Bit 0 says that this is the negative of its record. Bit 1 says that the record differs from its
/// negative, so that bit 0 is in use. The other bits are the record's place in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(super) u32);

impl Id {
    /// The first record of every store. Place 0 is unused, so no id has the bits 0.
    pub(crate) const ZERO: Self = Self::new(1, true);

    pub(super) const fn new(place: u32, own_negative: bool) -> Self {
        Self(place << 2 | if own_negative { 0 } else { 2 })
    }

    #[inline(always)]
    pub(super) fn place(self) -> u32 {
        self.0 >> 2
    }

    #[inline(always)]
    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn negate_if(self, negate: bool) -> Self {
        Self(self.0 ^ (self.0 >> 1 & u32::from(negate)))
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    /// `None` for the bits of place 0.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        (bits >> 2 != 0).then_some(Self(bits))
    }

    /// Two ids as one table key, which is never 0.
    #[inline(always)]
    pub(super) fn pair(self, other: Self) -> u64 {
        u64::from(self.0) << 32 | u64::from(other.0)
    }
}

impl Neg for Id {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.negate_if(true)
    }
}
