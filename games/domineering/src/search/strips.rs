//! A lower bound on a region, by the one-hand-tied principle.
//!
//! A cut between two rows crosses only vertical dominoes. So if the vertical player cuts a region
//! into pieces along such lines, she gives up some moves, her opponent keeps all of his, and the sum
//! of the pieces is at most the region. Any such cuts are sound; the rest of this file looks for
//! good ones.

use cgt_core::Result;
use cgt_core::game::{Piece, Scale};

use super::frame::Frame;
use crate::Domineering;

/// The most cells in a piece of one, two, three and four rows. Larger pieces give a closer bound,
/// but there are many more of them to evaluate.
const MAX_CELLS: [u32; 5] = [64, 24, 18, 13, 13];

/// The caches have two to this power entries. Most reuse is among neighbours in the search tree.
const CACHE_BITS: u32 = 16;

/// The best cuts that have been found, and the values of their pieces.
#[derive(Default)]
pub(super) struct Strips {
    plans: Cache<Plan>,
    pieces: Cache<Piece>,
}

/// How to cut up a set of cells.
#[derive(Clone, Copy)]
struct Plan {
    /// The total of the means of all pieces.
    mean: f32,
    /// The cells of the piece that holds the first cell.
    first: u128,
}

impl Strips {
    /// Appends the pieces of the cuts that have the greatest mean.
    pub(super) fn cut(
        &mut self,
        frame: Frame,
        mut free: u128,
        scale: &mut impl Scale<Domineering>,
        pieces: &mut Vec<Piece>,
    ) -> Result<()> {
        while free != 0 {
            free = frame.raised(free);
            let first = self.plan(frame, free, scale)?.first;
            pieces.push(self.piece(frame, first, scale)?);
            free ^= first;
        }
        Ok(())
    }

    /// The best plan for cells that touch the first row.
    #[inline]
    fn plan(
        &mut self,
        frame: Frame,
        free: u128,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<Plan> {
        if let Some(plan) = self.plans.get(frame, free) {
            return Ok(plan);
        }
        let plan = self.new_plan(frame, free, scale)?;
        self.plans.insert(frame, free, plan);
        Ok(plan)
    }

    #[inline]
    fn mean(
        &mut self,
        frame: Frame,
        free: u128,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<f32> {
        Ok(if free == 0 {
            0.0
        } else {
            self.plan(frame, frame.raised(free), scale)?.mean
        })
    }

    fn new_plan(
        &mut self,
        frame: Frame,
        free: u128,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<Plan> {
        let first_cell = free & free.wrapping_neg();
        let region = frame.flood(first_cell, free);
        if region != free {
            let plan = self.plan(frame, region, scale)?;
            return Ok(Plan {
                mean: plan.mean + self.mean(frame, free ^ region, scale)?,
                ..plan
            });
        }
        let mut best = Plan {
            mean: f32::NEG_INFINITY,
            first: 0,
        };
        for first in first_pieces(frame, free) {
            let mean =
                self.piece(frame, first, scale)?.mean() + self.mean(frame, free ^ first, scale)?;
            if mean > best.mean {
                best = Plan { mean, first };
            }
        }
        Ok(best)
    }

    #[inline]
    fn piece(
        &mut self,
        frame: Frame,
        cells: u128,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<Piece> {
        if let Some(piece) = self.pieces.get(frame, cells) {
            return Ok(piece);
        }
        let piece = scale.weigh(&frame.position(cells))?;
        self.pieces.insert(frame, cells, piece);
        Ok(piece)
    }
}

/// The pieces that the first cell of a connected region may go into: what it reaches within one row,
/// two rows and so on. Each comes also with the sheltered cells just below it, which may be of use
/// to either piece. No piece ends in the middle of a run of free cells, so the opponent loses no move.
fn first_pieces(frame: Frame, free: u128) -> impl Iterator<Item = u128> {
    let mut found = [0; 2 * MAX_CELLS.len()];
    let mut count = 0;
    let sheltered = frame.sheltered(free);
    let (mut piece, mut rows) = (free & free.wrapping_neg(), 0u128);
    for (height, limits) in MAX_CELLS.windows(2).enumerate() {
        rows = rows << frame.width() | ((1 << frame.width()) - 1);
        let grown = frame.flood(piece, free & rows);
        if height > 0 && grown == piece || grown.count_ones() > limits[0] {
            break;
        }
        piece = grown;
        if piece == free {
            (found[0], count) = (piece, 1);
            break;
        }
        let with_shelter = piece | piece << frame.width() & sheltered;
        found[count] = piece;
        count += 1;
        if with_shelter != piece && with_shelter.count_ones() <= limits[1] {
            found[count] = with_shelter;
            count += 1;
        }
    }
    found.into_iter().take(count)
}

/// A direct-mapped cache that keeps whole keys. It takes no memory until it is written to.
struct Cache<T>(Vec<Option<(u128, u8, T)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Cache<T> {
    fn slot(cells: u128) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (cells as u64).wrapping_mul(ODD) ^ (cells >> 64) as u64;
        ((mixed ^ mixed >> 32).wrapping_mul(ODD) >> (64 - CACHE_BITS)) as usize
    }

    #[inline]
    fn get(&self, frame: Frame, cells: u128) -> Option<T> {
        let (key, width, value) = (*self.0.get(Self::slot(cells))?)?;
        (key == cells && u32::from(width) == frame.width()).then_some(value)
    }

    fn insert(&mut self, frame: Frame, cells: u128, value: T) {
        self.0.resize(1 << CACHE_BITS, None);
        self.0[Self::slot(cells)] = Some((cells, frame.width() as u8, value));
    }
}
