//! A lower bound on a region, by the one-hand-tied principle.
//!
//! A cut between two rows crosses only vertical dominoes. So if the vertical player cuts a region
//! into pieces along such lines, she gives up some moves, her opponent keeps all of his, and the sum
//! of the pieces is at most the region. Any such cuts are sound; the rest of this file looks for
//! good ones.

use cgt_core::Result;
use cgt_core::game::{Piece, Scale};

use super::cache::Cache;
use super::frame::Frame;
use crate::Domineering;

/// The most rows in a piece.
const MAX_ROWS: usize = 4;

/// A first piece is followed up only if it [looks](look) at most this much worse than the best.
/// Following all of them costs several times as much, for a slightly closer bound.
const BEAM: f32 = 1.0;

/// The best cuts that have been found, and the values of their pieces.
#[derive(Default)]
pub(super) struct Strips {
    plans: Cache<u128, Plan>,
    pieces: Cache<u64, Piece>,
    plans_made: u64,
}

/// How to cut up a set of cells. It is packed so that two cache entries share a cache line.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Plan {
    /// The total of the means of all pieces.
    mean: f32,
    /// The piece that holds the first cell.
    first: u64,
}

impl Strips {
    /// Appends the pieces of the best cuts that it finds.
    pub(super) fn cut(
        &mut self,
        frame: Frame,
        mut free: u128,
        scale: &mut impl Scale<Domineering>,
        pieces: &mut Vec<Piece>,
    ) -> Result<()> {
        while let Some(rest) = tidied(frame, free) {
            let first = self.plan(frame, rest, scale)?.first;
            pieces.push(self.piece(frame, first, scale)?);
            free = rest ^ u128::from(first);
        }
        Ok(())
    }

    #[inline]
    fn mean(
        &mut self,
        frame: Frame,
        free: u128,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<f32> {
        tidied(frame, free).map_or(Ok(0.0), |free| Ok(self.plan(frame, free, scale)?.mean))
    }

    /// The best plan for cells that are [`tidied`].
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

    #[inline(never)]
    fn new_plan(
        &mut self,
        frame: Frame,
        free: u128,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<Plan> {
        self.plans_made += 1;
        let mut choices = [(0, 0.0, 0.0); 2 * MAX_ROWS];
        let mut count = 0;
        let mut best_look = f32::NEG_INFINITY;
        for first in self.first_pieces(frame, free) {
            let mean = self.piece(frame, first, scale)?.mean();
            let look = look(frame, free, first, mean);
            best_look = best_look.max(look);
            choices[count] = (first, mean, look);
            count += 1;
        }
        let mut best = Plan {
            mean: f32::NEG_INFINITY,
            first: choices[0].0,
        };
        for &(first, mean, look) in &choices[..count] {
            if look >= best_look - BEAM {
                let mean = mean + self.mean(frame, free ^ u128::from(first), scale)?;
                if mean > best.mean {
                    best = Plan { mean, first };
                }
            }
        }
        Ok(best)
    }

    #[inline]
    fn piece(
        &mut self,
        frame: Frame,
        cells: u64,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<Piece> {
        let cells = frame.flush_left(cells);
        if let Some(piece) = self.pieces.get(frame, cells) {
            return Ok(piece);
        }
        let piece = scale.weigh(&frame.position(cells))?;
        self.pieces.insert(frame, cells, piece);
        Ok(piece)
    }

    /// The most cells in a piece of this many rows. Larger pieces give a closer bound, but there are
    /// many more of them to evaluate, so the limit rises with the work that has been done.
    fn max_cells(&self, rows: usize) -> u32 {
        let earned = (self.plans_made >> 20).checked_ilog2().unwrap_or(0).min(7);
        match rows {
            1 => u64::BITS,
            2 => 24,
            3 => 18 + earned,
            _ => 13 + earned,
        }
    }

    /// The pieces that the first cell may go into: what it reaches within one row, two rows and so
    /// on. Each comes also with the sheltered cells just below it, which may be of use to either
    /// piece. No piece ends in the middle of a run of free cells, so the opponent loses no move.
    #[inline]
    fn first_pieces(&self, frame: Frame, free: u128) -> impl Iterator<Item = u64> + use<> {
        let mut found = [0; 2 * MAX_ROWS];
        let mut count = 0;
        let (crossings, sheltered) = (frame.crossings(free) as u64, frame.sheltered(free) as u64);
        let (mut piece, mut window) = (1 << free.trailing_zeros(), 0u64);
        for rows in 1..=MAX_ROWS.min((u64::BITS / frame.width()) as usize) {
            window = window << frame.width() | ((1 << frame.width()) - 1);
            piece = frame.flood(piece, free as u64 & window, crossings);
            if piece.count_ones() > self.max_cells(rows) {
                break;
            }
            let below = u128::from(piece) << frame.width() & free & !u128::from(piece);
            if below == 0 {
                (found[0], count) = (piece, 1);
                break;
            }
            found[count] = piece;
            count += 1;
            let with_shelter = piece | below as u64 & sheltered;
            if with_shelter != piece && with_shelter.count_ones() <= self.max_cells(rows + 1) {
                found[count] = with_shelter;
                count += 1;
            }
        }
        found.into_iter().take(count)
    }
}

/// A guess at how good it is to cut off `piece`, which has this `mean`. A taller piece is forgiven
/// the moves that it gives the opponent, and a sheltered cell is best kept with the cell below it.
#[inline]
fn look(frame: Frame, free: u128, piece: u64, mean: f32) -> f32 {
    let (crossings, sheltered) = (frame.crossings(free) as u64, frame.sheltered(free) as u64);
    let below = piece << frame.width() & free as u64 & !piece;
    let count = |cells: u64| cells.count_ones() as f32;
    mean + 0.04 * count(piece & crossings) + 0.05 * count(below) + 0.14 * count(below & sheltered)
        - 0.56 * count(below & sheltered << frame.width())
}

/// The cells of `free` that matter, moved up to the first row, if there are any.
#[inline]
fn tidied(frame: Frame, free: u128) -> Option<u128> {
    let playable = frame.playable(free);
    (playable != 0).then(|| frame.raised(playable))
}
