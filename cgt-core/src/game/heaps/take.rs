//! Moves in heaps, and their names.

use std::fmt;

use super::Heaps;

/// A move in one heap, named like `take 2 from heap 1`, or with a split like
/// `take 2 from heap 1 and split 3+5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take {
    pub(super) heap: usize,
    pub(super) count: u64,
    /// What is left of the heap, the smaller piece first. That is 0 unless the heap is split.
    pub(super) pieces: [u64; 2],
}

impl Take {
    /// The index of the heap, and what is left of it.
    #[doc(hidden)]
    pub fn leaves(self) -> (usize, [u64; 2]) {
        (self.heap, self.pieces)
    }

    /// What this move leaves of `heaps`.
    #[doc(hidden)]
    pub fn apply(self, heaps: &Heaps) -> Heaps {
        let is_whole = self.pieces[0] == 0;
        heaps.replace(self.heap, &self.pieces[usize::from(is_whole)..])
    }
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&take_name(self.count, self.heap))?;
        match self.pieces {
            [0, _] => Ok(()),
            [smaller, larger] => write!(f, " and split {smaller}+{larger}"),
        }
    }
}

/// The name of the move that takes `count` counters from the heap at this index.
pub fn take_name(count: u64, heap: usize) -> String {
    format!("take {count} from heap {}", heap + 1)
}

/// The count and the index in a [`take_name`], which may be in any letter case.
pub fn read_take(name: &str) -> Option<(u64, usize)> {
    let name = name.to_ascii_lowercase();
    let (count, heap) = name.strip_prefix("take ")?.split_once(" from heap ")?;
    Some((
        count.parse().ok()?,
        heap.parse::<usize>().ok()?.checked_sub(1)?,
    ))
}
