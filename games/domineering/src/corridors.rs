//! Corridors: lines of free cells that only one player can use, since nothing is free beside them.
//!
//! **Two more cells at a dead end are worth one more move** to the corridor's owner, if it has at
//! least one cell already. Of her moves inside it, the one at the very end is best, because any other
//! leaves the same cells with a cut between them, and a cut across her direction only hinders her.
//! That move matches her move in the integer, and every other move has its match by induction.

use cgt_core::Player;
use cgt_core::game::Grid;

/// One player's view of the board, along the direction of that player's dominoes.
struct Line<'g> {
    grid: &'g Grid<1>,
    player: Player,
}

impl Line<'_> {
    /// The free cell that is so far along and across from a cell, if there is one.
    fn free(&self, index: usize, along: isize, across: isize) -> Option<usize> {
        let (down, right) = match self.player {
            Player::Left => (along, across),
            Player::Right => (across, along),
        };
        let index = self
            .grid
            .index(self.grid.cell(index).offset(down, right)?)?;
        self.grid.get(index).map(|_| index)
    }

    /// The cell that is so far along, if it is part of a corridor.
    fn corridor(&self, index: usize, along: isize) -> Option<usize> {
        let is_walled = [-1, 1].map(|side| self.free(index, along, side)) == [None; 2];
        self.free(index, along, 0).filter(|_| is_walled)
    }
}

/// Whether the dead ends were most of the board, or what is left has little room in it. Otherwise
/// the value of `rest` may be out of reach, and a search for the winner must not ask for it.
pub(crate) fn is_mostly_corridor(board: &Grid<1>, rest: &Grid<1>) -> bool {
    const MAX_SQUARES: usize = 12;
    let line = Line {
        grid: rest,
        player: Player::Left,
    };
    let is_square = |&corner: &usize| {
        [(0, 1), (1, 0), (1, 1)]
            .iter()
            .all(|&(down, right)| line.free(corner, down, right).is_some())
    };
    let cells = |grid: &Grid<1>| grid.cells(crate::FREE).count();
    2 * cells(rest) < cells(board)
        || rest.cells(crate::FREE).filter(is_square).count() <= MAX_SQUARES
}

/// The board with each dead end cut to one or two cells, and the number of moves that this takes
/// from Left, less those that it takes from Right. `None` if there is nothing to cut.
pub(crate) fn shorten_dead_ends(grid: &Grid<1>) -> Option<(Grid<1>, i64)> {
    let (mut rest, mut moves, mut is_shorter) = (grid.clone(), 0, false);
    for (player, gain) in [(Player::Left, 1), (Player::Right, -1)] {
        for (start, step) in grid.cells(crate::FREE).flat_map(|i| [(i, 1), (i, -1)]) {
            let mut end = start;
            loop {
                let line = Line {
                    grid: &rest,
                    player,
                };
                let (None, Some(_), Some(second), Some(third)) = (
                    line.free(end, -step, 0),
                    line.corridor(end, 0),
                    line.corridor(end, step),
                    line.corridor(end, 2 * step),
                ) else {
                    break;
                };
                rest = rest.with(end, None).with(second, None);
                (end, moves, is_shorter) = (third, moves + gain, true);
            }
        }
    }
    is_shorter.then_some((rest, moves))
}

/// Whether the domino that starts at `first` is worth the same as the one two cells before it. It is
/// if it has three cells of corridor before it and one after: both leave two dead ends, and it does
/// not matter which of these has the two cells more.
pub(crate) fn is_repeat(grid: &Grid<1>, player: Player, first: usize) -> bool {
    let line = Line { grid, player };
    (-3..=2).all(|along| line.corridor(first, along).is_some())
}

#[cfg(test)]
mod tests {
    use cgt_core::{Game, Solver, Store};

    use super::*;
    use crate::{Domineering, FREE};

    /// A row of ten cells with every choice of cells above and below its ends and its middle, and
    /// the same boards turned on their side.
    fn boards() -> impl Iterator<Item = Grid<1>> {
        const SIDES: [usize; 8] = [0, 1, 4, 8, 9, 20, 22, 29];
        (0..1_usize << SIDES.len()).map(|choice| {
            let content = |row: usize, column: usize| {
                let side = SIDES.iter().position(|&side| side == 10 * row + column);
                (row == 1 || side.is_some_and(|bit| choice >> bit & 1 == 1)).then_some(FREE)
            };
            match choice % 3 {
                0 => Grid::new(10, 3, |cell| content(cell.column(), cell.row())),
                _ => Grid::new(3, 10, |cell| content(cell.row(), cell.column())),
            }
        })
    }

    #[test]
    fn both_theorems_agree_with_the_rules() {
        let store = Store::new();
        let bare = Solver::new(&store).threads(1).shortcuts(false);
        let value = |board: &Domineering| bare.value(board).unwrap();
        let (mut shortened, mut repeats) = (0, 0);
        for board in boards().map(Domineering) {
            if let Some((rest, moves)) = shorten_dead_ends(&board.0) {
                let found = value(&Domineering(rest)) + store.number(moves);
                assert_eq!(found, value(&board), "{board}");
                shortened += 1;
            }
            for player in Player::BOTH {
                let after = |mv| value(&board.play(player, mv));
                for (first, second) in board.moves(player) {
                    if is_repeat(&board.0, player, first) {
                        let back = 2 * (second - first);
                        let earlier = (first - back, second - back);
                        assert_eq!(after((first, second)), after(earlier), "{board}");
                        repeats += 1;
                    }
                }
            }
        }
        assert!(shortened > 30 && repeats > 30, "{shortened}, {repeats}");
    }
}
