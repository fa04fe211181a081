//! Hints for the search for winners.

use cgt_core::game::bits::Planes;
use cgt_core::game::{Piece, Scale, SearchHints};
use cgt_core::{Method, Player, Result};

use crate::bound::lead;
use crate::{Amazons, DIRECTIONS, OPEN, amazons};

type Board = Planes<u64, 3>;

pub(crate) struct Hints;

impl SearchHints<Amazons> for Hints {
    /// With more than two open cells, the bound decides a sum sooner than its values would.
    fn is_small(&mut self, part: &Amazons) -> bool {
        part.0.cells(OPEN).nth(2).is_none()
    }

    /// The values are so complex that most options matter.
    fn method(&mut self, _: &Amazons) -> Method {
        Method::Exhaustive
    }

    fn move_key(&mut self, _: &Amazons, [from, to, arrow]: [usize; 3]) -> Option<u32> {
        Some((from << 20 ^ to << 10 ^ arrow) as u32)
    }

    /// Counts each open cell for the player whose amazons reach it in fewer moves. A tie leans to
    /// the opponent, who moves next.
    fn promise(&mut self, part: &Amazons, player: Player) -> f32 {
        let Some(board) = part.0.narrow_planes() else {
            return 0.0;
        };
        let mut fronts = [player, player.opponent()].map(|side| board.kinds[amazons(side)]);
        let (mut rest, mut lead) = (board.kinds[OPEN], 0.0);
        while fronts != [0; 2] {
            let [own, other] = fronts.map(|front| queen_moves(&board, front) & rest);
            let count = |cells: u64| cells.count_ones() as f32;
            lead += count(own & !other) - count(other & !own) - 0.6 * count(own & other);
            rest &= !(own | other);
            fronts = [own, other];
        }
        lead
    }

    fn lower_bound(
        &mut self,
        part: &Amazons,
        player: Player,
        scale: &mut impl Scale<Amazons>,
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
        part: &Amazons,
        player: Player,
        _: &mut impl Scale<Amazons>,
    ) -> Result<Option<Vec<u32>>> {
        Ok(lead(part, player).map(|_| Vec::new()))
    }
}

/// The open cells that a queen reaches in one move from any of `cells`.
fn queen_moves(board: &Board, cells: u64) -> u64 {
    let mut reached = 0;
    for (down, right) in DIRECTIONS {
        let mut front = cells;
        while front != 0 {
            front = board.step(front, down as i32, right as i32) & board.kinds[OPEN];
            reached |= front;
        }
    }
    reached
}
