//! A cache of results for sets of cells.

use super::frame::Frame;

/// The cache has two to this power entries. Most reuse is among neighbours in the search tree, so
/// it is better to fit the processor's own cache.
const BITS: u32 = 14;

/// Direct-mapped, with whole keys. It takes no memory until it is written to.
pub(super) struct Cache<K, T>(Vec<(K, u32, T)>);

impl<K, T> Default for Cache<K, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Copy + Eq + Into<u128>, T: Copy> Cache<K, T> {
    #[inline]
    fn slot(cells: K) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let cells: u128 = cells.into();
        let mixed = (cells as u64).wrapping_mul(ODD) ^ (cells >> 64) as u64;
        ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> (64 - BITS)) as usize
    }

    #[inline]
    pub(super) fn get(&self, frame: Frame, cells: K) -> Option<T> {
        let &(key, width, result) = self.0.get(Self::slot(cells))?;
        (key == cells && width == frame.width()).then_some(result)
    }

    #[inline]
    pub(super) fn insert(&mut self, frame: Frame, cells: K, result: T) {
        let entry = (cells, frame.width(), result);
        if self.0.is_empty() {
            self.0 = vec![entry; 1 << BITS];
        }
        self.0[Self::slot(cells)] = entry;
    }
}
