//! Hints for the searches for winners and values.

mod bands;
mod cache;
mod frame;
mod lines;
mod strips;

use cgt_core::game::{Piece, Scale, SearchHints};
use cgt_core::{Method, Player, Result};

use crate::Domineering;
use frame::Frame;
use lines::Lines;
use strips::Strips;

/// The most free cells in a region that is evaluated exactly.
const SMALL_REGION: u32 = 12;
/// The fewest free cells in a region whose proofs are worth estimating.
const HARD_REGION: u32 = 56;

#[derive(Default)]
pub(crate) struct Hints {
    strips: Strips,
    lines: Lines,
    /// The latest region whose options were bounded, and the cells and the value of each of its pieces.
    divided: Option<(Domineering, Player)>,
    division: Vec<(u128, Piece)>,
}

impl Hints {
    /// Divides a region, unless it is too wide. `found` gets each piece as a top row, a width, cells
    /// in rows of that width from there down, and a value. Rows are as `player` sees them.
    fn divide(
        &mut self,
        part: &Domineering,
        player: Player,
        scale: &mut impl Scale<Domineering>,
        found: &mut dyn FnMut(usize, u32, u128, Piece),
    ) -> Result<bool> {
        if let Some((frame, free)) = Frame::upright(part, player) {
            let found = |cells, piece| found(0, frame.width(), cells, piece);
            self.strips.divide(frame, free, scale, found)?;
        } else if self.lines.read(part, player) {
            let found = |top, cells, piece| found(top, self.lines.width, cells, piece);
            self.strips.divide_large(&self.lines, scale, found)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

impl SearchHints<Domineering> for Hints {
    /// On a narrow board, a long strip would cost more than the search that it saves.
    fn start(&mut self, position: &Domineering) {
        self.strips.takes_long_strips |= position.0.rows().min(position.0.columns()) >= 4;
    }

    fn is_small(&mut self, part: &Domineering) -> bool {
        let is_line = part.0.rows().min(part.0.columns()) == 1;
        part.0
            .bits()
            .is_some_and(|[free]| is_line || free.count_ones() <= SMALL_REGION)
    }

    /// The search lives on the bounds.
    fn method(&mut self, part: &Domineering) -> Method {
        match self.is_small(part) || !Frame::fits(part) {
            true => Method::Exhaustive,
            false => Method::Search,
        }
    }

    /// The bounds make good use of a larger region without its value. A strip is their usual piece.
    fn is_affordable(&mut self, part: &Domineering) -> bool {
        let (rows, columns) = (part.0.rows(), part.0.columns());
        rows.min(columns) == 2 && rows * columns <= strips::MAX_STRIP as usize
    }

    fn is_hard(&mut self, part: &Domineering) -> bool {
        (part.0.bits()).is_none_or(|[free]| free.count_ones() >= HARD_REGION)
    }

    fn move_key(&mut self, _: &Domineering, (first, _): (usize, usize)) -> Option<u32> {
        Some(first as u32)
    }

    /// Compares the players' moves, and above all the safe ones, which the opponent cannot take.
    fn promise(&mut self, part: &Domineering, player: Player) -> f32 {
        let Some(upright) = (Player::BOTH.into_iter()).find(|&side| self.lines.read(part, side))
        else {
            return 0.0;
        };
        let counts = self.lines.counts();
        let [own, other] = [upright != player, upright == player].map(|i| counts[usize::from(i)]);
        0.8 * own.safe as f32 - 0.6 * other.safe as f32
            + 0.25 * (own.moves as f32 - other.moves as f32)
    }

    fn lower_bound(
        &mut self,
        part: &Domineering,
        player: Player,
        scale: &mut impl Scale<Domineering>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        self.divide(part, player, scale, &mut |_, _, _, piece| {
            pieces.push(piece)
        })
    }

    /// A cell that is in no piece, since nobody can use it, has the number 0.
    fn witness(
        &mut self,
        part: &Domineering,
        player: Player,
        scale: &mut impl Scale<Domineering>,
    ) -> Result<Option<Vec<u32>>> {
        let columns = part.0.columns();
        let (mut numbers, mut number) = (vec![0; part.0.rows() * columns], 0);
        let [down, across] = if player == Player::Left {
            [columns, 1]
        } else {
            [1, columns]
        };
        let is_divided = self.divide(part, player, scale, &mut |top, width, cells, _| {
            number += 1;
            for bit in (0..u128::BITS).filter(|bit| cells >> bit & 1 == 1) {
                let (row, column) = (top + (bit / width) as usize, (bit % width) as usize);
                numbers[row * down + column * across] = number;
            }
        })?;
        Ok(is_divided.then_some(numbers))
    }

    /// Cuts that keep every row of a region whole do the same for what a move leaves of it.
    fn bound_after(
        &mut self,
        part: &Domineering,
        option: &Domineering,
        player: Player,
        scale: &mut impl Scale<Domineering>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        let Some((frame, free)) = Frame::upright(option, player) else {
            return Ok(false);
        };
        if (self.divided.as_ref()).is_none_or(|(region, side)| (region, *side) != (part, player)) {
            self.divided = None;
            self.division.clear();
            let Some((_, whole)) = Frame::upright(part, player) else {
                return Ok(false);
            };
            let found = |cells, piece| self.division.push((cells, piece));
            self.strips.divide(frame, whole, scale, found)?;
            self.divided = Some((part.clone(), player));
        }
        for &(cells, piece) in &self.division {
            match cells & !free {
                0 => pieces.push(piece),
                _ => pieces.extend(self.strips.remains(frame, cells & free, scale)?),
            }
        }
        Ok(true)
    }

    fn restrictions(&mut self, part: &Domineering, player: Player) -> Vec<Vec<u32>> {
        bands::restrictions(&part.0, player)
    }
}
