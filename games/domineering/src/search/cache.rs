//! A cache of results for sets of cells.

use super::frame::Frame;

/// A cache starts with two to this power entries, which fit the processor's own cache.
const FIRST_BITS: u32 = 12;

/// It grows fourfold when it has been written this many times over.
const TURNOVER: usize = 8;

/// Direct-mapped, with whole keys, and at most two to the power `MAX_BITS` entries. It takes no
/// memory until it is written to.
pub(super) struct Cache<K, T, const MAX_BITS: u32> {
    entries: Vec<(K, u32, T)>,
    bits: u32,
    writes_left: usize,
}

impl<K, T, const MAX_BITS: u32> Default for Cache<K, T, MAX_BITS> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            bits: FIRST_BITS - 2,
            writes_left: 0,
        }
    }
}

impl<K: Copy + Eq + Into<u128>, T: Copy, const MAX_BITS: u32> Cache<K, T, MAX_BITS> {
    #[inline]
    fn slot(&self, cells: K) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let cells: u128 = cells.into();
        let mixed = (cells as u64).wrapping_mul(ODD) ^ (cells >> 64) as u64;
        ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> (64 - self.bits)) as usize
    }

    #[inline]
    pub(super) fn get(&self, frame: Frame, cells: K) -> Option<&T> {
        let (key, width, result) = self.entries.get(self.slot(cells))?;
        (*key == cells && *width == frame.width()).then_some(result)
    }

    #[inline]
    pub(super) fn insert(&mut self, frame: Frame, cells: K, result: T) {
        let entry = (cells, frame.width(), result);
        if self.writes_left == 0 {
            self.grow(entry);
        }
        self.writes_left -= 1;
        let slot = self.slot(cells);
        self.entries[slot] = entry;
    }

    /// Any true entry will do to fill the new slots.
    #[cold]
    fn grow(&mut self, filler: (K, u32, T)) {
        self.bits += 2;
        self.entries = vec![filler; 1 << self.bits];
        self.writes_left = match self.bits < MAX_BITS {
            true => TURNOVER << self.bits,
            false => usize::MAX,
        };
    }
}
