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
use super::lines::Lines;
use crate::Domineering;

/// The most rows in a piece.
const MAX_ROWS: usize = 4;

/// The most cells in a piece of two rows, which has far fewer followers than a taller one.
pub(super) const MAX_STRIP: u32 = 40;

/// The most rows in a band of a large region.
const MAX_BAND_ROWS: usize = 8;

/// A first piece is followed up only if it [looks](look) at most this much worse than the best.
/// Following all of them costs several times as much, for a slightly closer bound.
const BEAM: f32 = 1.0;
/// Of those, at most this many are followed up.
const CHOICES: usize = 4;

/// The best cuts that have been found, and the values of their pieces.
#[derive(Default)]
pub(super) struct Strips {
    plans: Cache<u128, Plan, 14>,
    pieces: Cache<u64, Piece, 18>,
    /// For the top rows of a set of cells, the first pieces to follow up, each with its own mean.
    choices: Cache<u128, [Plan; CHOICES], 14>,
    plans_made: u64,
    /// Whether a strip may have up to [`MAX_STRIP`] cells, which can take a tenth of a second.
    pub(super) takes_long_strips: bool,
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
    /// Gives `found` the cells and the value of each piece of the best cuts that it finds.
    #[inline]
    pub(super) fn divide(
        &mut self,
        frame: Frame,
        mut free: u128,
        scale: &mut impl Scale<Domineering>,
        mut found: impl FnMut(u128, Piece),
    ) -> Result<()> {
        let mut shift = 0;
        while let Some(rest) = tidied(frame, free) {
            shift += frame.playable(free).trailing_zeros() - rest.trailing_zeros();
            let first = self.plan(frame, rest, scale)?.first;
            found(u128::from(first) << shift, self.piece(frame, first, scale)?);
            free = rest ^ u128::from(first);
        }
        Ok(())
    }

    /// The value of what a move has left of a piece, unless that is nothing.
    #[inline]
    pub(super) fn remains(
        &mut self,
        frame: Frame,
        cells: u128,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<Option<Piece>> {
        let weigh = |cells| self.piece(frame, cells as u64, scale);
        tidied(frame, cells).map(weigh).transpose()
    }

    /// As [`divide`](Self::divide), for a region that is too large for a frame. It is first cut along
    /// whole rows, into the bands whose plans have the greatest total. `found` gets the top row of the band too.
    pub(super) fn divide_large(
        &mut self,
        lines: &Lines,
        scale: &mut impl Scale<Domineering>,
        mut found: impl FnMut(usize, u128, Piece),
    ) -> Result<()> {
        let frame = Frame::new(lines.width);
        let most = MAX_BAND_ROWS.min((u128::BITS / lines.width) as usize);
        let band = |rows: &[u64]| {
            (rows.iter().rev()).fold(0, |band, &row| band << frame.width() | u128::from(row))
        };
        // For the rows from each on, the best total and the height of the first band.
        let mut best = vec![(0.0, 0); lines.rows.len() + 1];
        for top in (0..lines.rows.len()).rev() {
            best[top] = (f32::NEG_INFINITY, 1);
            for height in 1..=most.min(lines.rows.len() - top) {
                let mean = self.mean(frame, band(&lines.rows[top..top + height]), scale)?;
                let total = mean + best[top + height].0;
                if total > best[top].0 {
                    best[top] = (total, height);
                }
            }
        }
        let mut top = 0;
        while let (_, height @ 1..) = best[top] {
            let free = band(&lines.rows[top..top + height]);
            self.divide(frame, free, scale, |cells, piece| found(top, cells, piece))?;
            top += height;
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
        if let Some(&plan) = self.plans.get(frame, free) {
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
        let top = free & frame.top_rows(max_rows(frame) as u32 + 1);
        let choices = match self.choices.get(frame, top) {
            Some(&choices) => choices,
            None => {
                let choices = self.new_choices(frame, top, scale)?;
                self.choices.insert(frame, top, choices);
                choices
            }
        };
        let mut best = Plan {
            mean: f32::NEG_INFINITY,
            first: choices[0].first,
        };
        for Plan { first, mean } in choices {
            if first == 0 {
                break;
            }
            let mean = mean + self.mean(frame, free ^ u128::from(first), scale)?;
            if mean > best.mean {
                best = Plan { mean, first };
            }
        }
        Ok(best)
    }

    #[inline(never)]
    fn new_choices(
        &mut self,
        frame: Frame,
        free: u128,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<[Plan; CHOICES]> {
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
        let mut kept = [Plan {
            mean: 0.0,
            first: 0,
        }; CHOICES];
        let choices = &mut choices[..count];
        choices.sort_by(|a, b| b.2.total_cmp(&a.2));
        for (kept, &mut (first, mean, look)) in kept.iter_mut().zip(choices) {
            if look >= best_look - BEAM {
                *kept = Plan { mean, first };
            }
        }
        Ok(kept)
    }

    #[inline]
    fn piece(
        &mut self,
        frame: Frame,
        cells: u64,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<Piece> {
        let cells = frame.flush_left(cells);
        if let Some(&piece) = self.pieces.get(frame, cells) {
            return Ok(piece);
        }
        let piece = scale.weigh(&frame.position(cells))?;
        self.pieces.insert(frame, cells, piece);
        Ok(piece)
    }

    /// The most cells in a piece of this many rows. Larger pieces give a closer bound, but there are
    /// many more of them to evaluate, so the limit rises with the work that has been done.
    fn max_cells(&self, rows: usize) -> u32 {
        let earned = (self.plans_made >> 20).checked_ilog2().unwrap_or(0).min(4);
        match rows {
            1 => u64::BITS,
            2 if self.takes_long_strips => MAX_STRIP,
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
        for rows in 1..=max_rows(frame) {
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

/// A piece fits a word.
#[inline]
fn max_rows(frame: Frame) -> usize {
    match frame.width() {
        ..=16 => MAX_ROWS,
        17..=21 => 3,
        22..=32 => 2,
        _ => 1,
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
