//! The rules of a take-and-break game: what may be taken from a heap, and what may be left of it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Heaps, Take, Theorem, read_take};

/// The bits of an octal digit, which say what a move may leave of a heap.
const NOTHING: u8 = 1;
const ONE_HEAP: u8 = 2;
const TWO_HEAPS: u8 = 4;

/// One player's moves in a heap. They print as the text that they were made with, and cloning them
/// is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct HeapRules(Arc<Rules>);

#[derive(PartialEq, Eq)]
struct Rules {
    text: String,
    /// The numbers of counters that a move may take, in rising order, and the digit of each.
    counts: Vec<u64>,
    digits: Vec<u8>,
    /// Those of `counts` after which the rest may be split.
    splitting_counts: Vec<u64>,
    allows_equal_pieces: bool,
    theorem: Option<Theorem>,
}

impl HeapRules {
    /// Digit k says what taking k counters may leave: bit 0 allows nothing, bit 1 one heap, and
    /// bit 2 two heaps. Digit 0 is 0 or 4, and there are no trailing zeros.
    pub fn octal(text: String, digits: &[u8]) -> Self {
        let longest = digits.len() as u64 - 1;
        let allowed = (0..).zip(digits.iter().copied());
        let splitting = allowed.clone().filter(|(_, digit)| digit & TWO_HEAPS != 0);
        let (counts, digits) = allowed.filter(|&(_, digit)| digit != 0).unzip();
        Self(Arc::new(Rules {
            text,
            counts,
            splitting_counts: splitting.map(|(count, _)| count).collect(),
            digits,
            allows_equal_pieces: true,
            theorem: Some(Theorem::GuySmith { longest }),
        }))
    }

    /// A move takes one of `counts`, which are positive and rising.
    pub(super) fn subtraction(text: String, counts: Vec<u64>) -> Self {
        let longest = counts.last().copied().unwrap_or(0);
        Self(Arc::new(Rules {
            text,
            digits: vec![NOTHING | ONE_HEAP; counts.len()],
            counts,
            splitting_counts: Vec::new(),
            allows_equal_pieces: true,
            theorem: Some(Theorem::Window { longest }),
        }))
    }

    /// A move takes nothing, and splits a heap into two of different sizes.
    pub fn unequal_splits(name: &str) -> Self {
        Self(Arc::new(Rules {
            text: name.to_owned(),
            counts: vec![0],
            digits: vec![TWO_HEAPS],
            splitting_counts: vec![0],
            allows_equal_pieces: false,
            theorem: None,
        }))
    }

    /// The numbers of counters that a move may take, in rising order.
    pub fn counts(&self) -> &[u64] {
        &self.0.counts
    }

    /// The theorem by which the nimbers of these rules can be proved to repeat.
    pub fn theorem(&self) -> Option<Theorem> {
        self.0.theorem
    }

    /// Those of the [`counts`](Self::counts) after which the rest may be split.
    pub(super) fn splitting_counts(&self) -> &[u64] {
        &self.0.splitting_counts
    }

    /// In how many ways `rest` counters may be split, which is the most that the smaller heap has.
    #[inline]
    pub(super) fn splits(&self, rest: u64) -> u64 {
        rest.saturating_sub(u64::from(!self.0.allows_equal_pieces)) / 2
    }

    /// The ways to move in a heap of `size`, by the number of counters that they take.
    #[inline]
    pub(super) fn takes(&self, size: u64) -> impl Iterator<Item = Takes> {
        let allowed = self.0.counts.iter().zip(&self.0.digits);
        allowed.map_while(move |(&count, &digit)| {
            let rest = size.checked_sub(count)?;
            Some(Takes {
                count,
                rest,
                whole: digit & if rest == 0 { NOTHING } else { ONE_HEAP } != 0,
                splits: match digit & TWO_HEAPS {
                    0 => 0,
                    _ => self.splits(rest),
                },
            })
        })
    }

    /// The [`takes`](Self::takes) of each heap, with its index.
    pub(super) fn all_takes(&self, heaps: &Heaps) -> impl Iterator<Item = (usize, Takes)> {
        let heaps = heaps.sizes().iter().enumerate();
        heaps.flat_map(|(heap, &size)| self.takes(size).map(move |takes| (heap, takes)))
    }

    /// Every move, by heap, then by the count, and then by the smaller piece.
    pub fn moves(&self, heaps: &Heaps) -> impl Iterator<Item = Take> {
        self.all_takes(heaps).flat_map(|(heap, takes)| {
            let pieces = takes.smaller();
            pieces.map(move |smaller| takes.in_heap(heap, smaller))
        })
    }

    /// The move that [prints](Take) as `name`, in any letter case.
    pub fn find_move(&self, heaps: &Heaps, name: &str) -> Option<Take> {
        let name = name.to_ascii_lowercase();
        let (name, pieces) = match name.split_once(" and split ") {
            Some((name, pieces)) => (name, Some(pieces)),
            None => (name.as_str(), None),
        };
        let (count, heap) = read_take(name)?;
        self.legal_move(heaps, heap, count, pieces)
    }

    /// The move that takes `count` from the heap at this index, if it is legal. The `pieces` of a
    /// split are written like `3+5`, in either order.
    pub fn legal_move(
        &self,
        heaps: &Heaps,
        heap: usize,
        count: u64,
        pieces: Option<&str>,
    ) -> Option<Take> {
        let size = *heaps.sizes().get(heap)?;
        let takes = self.takes(size).find(|takes| takes.count == count)?;
        let mut smaller = 0;
        if let Some(pieces) = pieces {
            let (one, other) = pieces.split_once('+')?;
            let [one, other] = [one, other].map(|size| size.trim().parse::<u64>().ok());
            smaller = one?.min(other?);
            if smaller == 0 || one?.checked_add(other?)? != takes.rest {
                return None;
            }
        }
        let is_allowed = takes.smaller().contains(&smaller);
        is_allowed.then(|| takes.in_heap(heap, smaller))
    }
}

/// The text determines the rest.
impl Hash for HeapRules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.text.hash(state);
    }
}

impl fmt::Display for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

impl fmt::Debug for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0.text, f)
    }
}

/// The moves that take `count` counters from a heap, leaving `rest`.
#[derive(Clone, Copy)]
pub(super) struct Takes {
    pub(super) count: u64,
    pub(super) rest: u64,
    whole: bool,
    /// The rest may be split into two heaps, of which the smaller has from 1 to this many.
    pub(super) splits: u64,
}

impl Takes {
    /// Whether the rest may be left as it is.
    #[inline]
    pub(super) fn allows_whole(self) -> bool {
        self.whole
    }

    /// The sizes that the smaller heap may have, where 0 stands for no split.
    pub(super) fn smaller(self) -> RangeInclusive<u64> {
        u64::from(!self.whole)..=self.splits
    }

    /// The one of these moves with this smaller piece, made in the heap at this index.
    pub(super) fn in_heap(self, heap: usize, smaller: u64) -> Take {
        Take {
            heap,
            count: self.count,
            pieces: [smaller, self.rest - smaller],
        }
    }
}
