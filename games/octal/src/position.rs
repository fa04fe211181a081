//! Positions and moves, and their text.

use std::fmt;

use cgt_core::game::Heaps;

use crate::code::Code;

/// A code and some heaps, written like `0.77:40` or `0.07:5,9`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Octal {
    pub(crate) code: Code,
    pub(crate) heaps: Heaps,
}

impl Octal {
    /// The size of each heap.
    pub fn heaps(&self) -> &[u64] {
        self.heaps.sizes()
    }

    /// The same game on other heaps.
    pub(crate) fn with_heaps(&self, heaps: Heaps) -> Self {
        Self {
            code: self.code.clone(),
            heaps,
        }
    }
}

impl fmt::Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.code, self.heaps)
    }
}

/// A move of an [`Octal`] game, named like `take 2 from heap 1`, or with a split like
/// `take 2 from heap 1 and split 3+5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take {
    pub(crate) heap: usize,
    pub(crate) count: u64,
    /// What is left of the heap, the smaller piece first. That is 0 unless the heap is split.
    pub(crate) pieces: [u64; 2],
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "take {} from heap {}", self.count, self.heap + 1)?;
        match self.pieces {
            [0, _] => Ok(()),
            [smaller, larger] => write!(f, " and split {smaller}+{larger}"),
        }
    }
}
