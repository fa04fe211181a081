//! Hints for the searches for winners and values.

use cgt_core::game::{Piece, Scale, SearchHints};
use cgt_core::{Player, Result};

use crate::bound::lead;
use crate::liberties::{Liberties, beside};
use crate::{NoGo, OPEN, stones};

pub(crate) struct Hints;

impl SearchHints<NoGo> for Hints {
    /// Values grow so fast with the empty cells that a search is quicker for all but the smallest parts.
    /// A strip splits so often that it may be longer.
    fn is_small(&mut self, part: &NoGo) -> bool {
        let is_strip = part.0.rows().min(part.0.columns()) == 1;
        part.0
            .cells(OPEN)
            .nth(if is_strip { 10 } else { 4 })
            .is_none()
    }

    fn move_key(&mut self, _: &NoGo, cell: usize) -> Option<u32> {
        Some(cell as u32)
    }

    /// Compares the cells that only one player may fill, and those that one more stone would make so.
    /// Cells that both may fill count against a move, above all side by side, since they lengthen play.
    fn promise(&mut self, part: &NoGo, player: Player) -> f32 {
        let Some(board) = part.0.narrow_planes() else {
            return 0.0;
        };
        let (own, other, open) = (stones(player), stones(player.opponent()), board.kinds[OPEN]);
        let legal = Liberties::of(&board).legal;
        let (a, b) = (board.step(open, 0, 1), board.step(open, 0, -1));
        let (c, d) = (board.step(open, 1, 0), board.step(open, -1, 0));
        let roomy = a & b | c & d | (a | b) & (c | d);
        let shared = legal[own] & legal[other];
        let count = |cells: u64| cells.count_ones() as f32;
        let [by_own, by_other] = [own, other].map(|kind| beside(&board, board.kinds[kind]));
        let nearly_eyes = |near: u64, far: u64| count(shared & !roomy & near & !far);
        0.8 * (count(legal[own]) - count(legal[other]))
            + 0.16 * (nearly_eyes(by_own, by_other) - nearly_eyes(by_other, by_own))
            - 0.1 * count(shared)
            - 0.2 * (count(open & a) + count(open & c))
    }

    fn lower_bound(
        &mut self,
        part: &NoGo,
        player: Player,
        scale: &mut impl Scale<NoGo>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        let Some(lead) = lead(part, player) else {
            return Ok(false);
        };
        pieces.push(scale.integer(lead)?);
        Ok(true)
    }

    fn witness(
        &mut self,
        part: &NoGo,
        player: Player,
        _: &mut impl Scale<NoGo>,
    ) -> Result<Option<Vec<u32>>> {
        Ok(lead(part, player).map(|_| Vec::new()))
    }
}
