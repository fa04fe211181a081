//! Hints for the searches for winners and values.

mod cache;
mod frame;
mod strips;

use cgt_core::game::{Piece, Scale, SearchHints};
use cgt_core::{Method, Player, Result};

use crate::Domineering;
use frame::Frame;
use strips::Strips;

/// The most free cells in a region that is evaluated exactly.
const SMALL_REGION: u32 = 12;

#[derive(Default)]
pub(crate) struct Hints {
    strips: Strips,
}

impl SearchHints<Domineering> for Hints {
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

    /// The bounds make good use of a larger region without its value.
    fn is_affordable(&mut self, _: &Domineering) -> bool {
        false
    }

    /// Compares the players' moves, and above all the safe ones, which the opponent cannot take.
    fn promise(&mut self, part: &Domineering, player: Player) -> f32 {
        let counts = |player| {
            let (frame, free) = Frame::upright(part, player)?;
            let safe = frame.disjoint_moves(frame.sheltered(free));
            Some((safe as f32, frame.moves(free).count_ones() as f32))
        };
        match (counts(player), counts(player.opponent())) {
            (Some((safe, moves)), Some((their_safe, their_moves))) => {
                0.8 * safe - 0.6 * their_safe + 0.25 * (moves - their_moves)
            }
            _ => 0.0,
        }
    }

    fn lower_bound(
        &mut self,
        part: &Domineering,
        player: Player,
        scale: &mut impl Scale<Domineering>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        let Some((frame, free)) = Frame::upright(part, player) else {
            return Ok(false);
        };
        self.strips.cut(frame, free, scale, pieces)?;
        Ok(true)
    }
}
