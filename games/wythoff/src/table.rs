//! The nimbers of all the pairs of heaps up to a given pair.
//!
//! A pair (a, b) with a ≤ b has a nimber from b - 2a to a + b. It is at most
//! the number of counters. And each nimber n turns up beside the heap a by the time that the other
//! heap is n + 2a: the pairs that it skips have one of the n smaller nimbers, or can reach n in one
//! of the a smaller rows, by a column or by a diagonal. So the work on a pair, and the room for its
//! nimber, depend on the smaller heap alone.

use cgt_core::game::heaps::Sequences;
use cgt_core::{Result, Store};

/// The most pairs that may lie at or below a position. The smaller heap is then below 2^14, so that
/// the 3a + 1 nimbers that a pair may have fit in 16 bits.
pub(crate) const MAX_PAIRS: u64 = 1 << 28;

/// Whether a table may reach this pair, whose smaller heap is first.
pub(crate) fn fits([a, b]: [u64; 2]) -> bool {
    b < MAX_PAIRS && (a + 1) * (b + 1) <= MAX_PAIRS
}

/// The tables of a solver, none of which covers another. There is one unless positions of different
/// shapes have been asked for, such as a square and a long one, whose common table would be huge.
#[derive(Default)]
pub(crate) struct Tables(Sequences<(), Vec<Table>>);

impl Tables {
    /// Calls `read` with a table that reaches `pair`, which [`fits`].
    pub(crate) fn with<T>(
        &self,
        pair: [u64; 2],
        store: &Store,
        read: impl FnOnce(&Table) -> T,
    ) -> Result<T> {
        // A table is added only when it is whole, so a panic elsewhere leaves the list right.
        self.0.with(&(), store, |tables| {
            let index = match tables.iter().rposition(|table| covers(table.corner, pair)) {
                Some(index) => index,
                None => {
                    // A second question suggests many more, so leave room for them.
                    let roomy =
                        Some(pair.map(round_up)).filter(|&roomy| !tables.is_empty() && fits(roomy));
                    let corner = roomy.unwrap_or(pair);
                    tables.retain(|table| !covers(corner, table.corner));
                    tables.push(Table::new(corner, store)?);
                    tables.len() - 1
                }
            };
            Ok(read(&tables[index]))
        })
    }
}

fn covers(corner: [u64; 2], pair: [u64; 2]) -> bool {
    pair[0] <= corner[0] && pair[1] <= corner[1]
}

/// Adds at most a quarter, so that a run of rising heaps needs few tables.
fn round_up(heap: u64) -> u64 {
    heap.next_multiple_of(heap.next_power_of_two().div_ceil(8))
}

pub(crate) struct Table {
    /// The largest pair.
    corner: [u64; 2],
    /// For each b in turn and each a up to b, the nimber of (a, b) plus 2a - b.
    offsets: Vec<u16>,
}

impl Table {
    /// The nimber of a pair, whose smaller heap is first.
    pub(crate) fn nimber(&self, [a, b]: [u64; 2]) -> u64 {
        let offset = self.offsets[pairs_before(b, self.corner[0]) + a as usize];
        u64::from(offset) + b - 2 * a
    }

    fn new(corner: [u64; 2], store: &Store) -> Result<Self> {
        let [height, width] = corner.map(|heap| heap as usize);
        let pairs = pairs_before(corner[1] + 1, corner[0]);
        // Column b holds nimbers from b - 2·height to b + height, which may start within a word.
        let words = ((3 * height) / 64 + 2).next_power_of_two();
        store.reserve(2 * pairs + 2 * (height + 2) * words * 8)?;
        let mut offsets = Vec::with_capacity(pairs);

        // The nimbers seen so far beside each small heap, and on each diagonal that is not finished.
        // Nimber n is bit n % 64 of word n / 64 % words, which is cleared before it is used again.
        let mut rows = vec![0_u64; (height + 1) * words];
        let mut diagonals = rows.clone();
        let mut column = vec![0_u64; words];
        // For each row, the first word that is not full.
        let mut open = vec![0; height + 1];
        let (mut newest, mut unchecked) = (0, 0);
        for b in 0..=width {
            if (b + height) % 64 == 0 {
                let word = ((b + height) / 64) & (words - 1);
                for set in (0..rows.len()).step_by(words) {
                    (rows[set + word], diagonals[set + word]) = (0, 0);
                }
            }
            column.fill(0);
            diagonals[newest * words..][..words].fill(0);
            let mut slot = newest;
            for a in 0..=b.min(height) {
                let row = &mut rows[a * words..][..words];
                let diagonal = &mut diagonals[slot * words..][..words];
                if a == b {
                    // By symmetry, the start of row b is column b.
                    row.copy_from_slice(&column);
                }
                while row[open[a] & (words - 1)] == u64::MAX {
                    open[a] += 1;
                }
                let nimber = insert_mex([row, &mut column, diagonal], open[a]);
                offsets.push((nimber + 2 * a - b) as u16);
                slot = slot.checked_sub(1).unwrap_or(height);
            }
            newest = if newest == height { 0 } else { newest + 1 };
            unchecked += b.min(height) + 1;
            if unchecked > 4096 {
                unchecked = 0;
                store.check()?;
            }
        }
        Ok(Self { corner, offsets })
    }
}

/// How many pairs have a larger heap below `b`, and a smaller one of at most `height`.
fn pairs_before(b: u64, height: u64) -> usize {
    let slope = b.min(height);
    (slope * (slope + 1) / 2 + (b - slope) * (height + 1)) as usize
}

/// Adds to all three sets the least nimber from this word on that is in none of them.
#[inline]
fn insert_mex([row, column, diagonal]: [&mut [u64]; 3], mut word: usize) -> usize {
    loop {
        let at = word & (row.len() - 1);
        let seen = row[at] | column[at] | diagonal[at];
        if seen != u64::MAX {
            let bit = seen.trailing_ones();
            row[at] |= 1 << bit;
            column[at] |= 1 << bit;
            diagonal[at] |= 1 << bit;
            return 64 * word + bit as usize;
        }
        word += 1;
    }
}
