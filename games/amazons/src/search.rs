//! Hints for the search for winners.

use cgt_core::game::bits::{CellSet, Planes, closure};
use cgt_core::game::{Adjacency, Piece, Scale, SearchHints};
use cgt_core::{Method, Player, Result};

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

    /// The moves that `player` can make in her territory, less all that her opponent could make.
    ///
    /// Her territory is the open cells that he cannot reach while her amazons stand still. She keeps
    /// it closed by *plodding*: an amazon steps to a neighbouring cell and shoots at the one that it
    /// left. Each move of his blocks one of the cells that he can reach.
    fn lower_bound(
        &mut self,
        part: &Amazons,
        player: Player,
        scale: &mut impl Scale<Amazons>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        let Some(board) = part.0.narrow_planes() else {
            return Ok(false);
        };
        let near = |cells: u64| board.touching(&cells, Adjacency::SidesAndCorners);
        let open = board.kinds[OPEN];
        let his = open
            & closure(board.kinds[amazons(player.opponent())], |&cells| {
                near(cells) & open
            });
        let (mut territory, mut own) = (open & !his, board.kinds[amazons(player)]);
        let mut lead = -(his.count_ones() as i32);
        while let Some(start) = own.pop() {
            let mut steps = near(1 << start) & territory;
            // Warnsdorff's rule: go where the ways on are fewest, but to a dead end only at the last.
            while let Some(step) = std::iter::from_fn(|| steps.pop())
                .min_by_key(|&cell| (near(1 << cell) & territory).count_ones().wrapping_sub(1))
            {
                territory &= !(1 << step);
                (steps, lead) = (near(1 << step) & territory, lead + 1);
            }
        }
        pieces.push(scale.integer(lead)?);
        Ok(true)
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
