//! The eight symmetries of a square.

use super::Cell;

/// A way to turn a board round or over. It may first be transposed, and then have its rows, its
/// columns or both put in reverse order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip(u8);

impl Flip {
    /// The identity, upside down, the half turn and the mirror image; then these of the transpose.
    pub const ALL: [Self; 8] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];

    /// The place in [`ALL`](Self::ALL).
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether rows become columns.
    #[inline(always)]
    pub fn transposes(self) -> bool {
        self.0 >= 4
    }

    /// The image of a step of so many rows down and columns to the right.
    pub fn step(self, (down, right): (i32, i32)) -> (i32, i32) {
        let (down, right) = match self.transposes() {
            true => (right, down),
            false => (down, right),
        };
        [
            (down, right),
            (-down, right),
            (-down, -right),
            (down, -right),
        ][self.index() % 4]
    }

    /// The image of a cell of a board of this size.
    pub fn cell(self, cell: Cell, rows: usize, columns: usize) -> Cell {
        let (down, right) = self.step((1, 1));
        let mut places = [(cell.row(), rows), (cell.column(), columns)];
        places.rotate_left(self.transposes().into());
        let along = |(place, size): (usize, usize), sign| match sign {
            1 => place,
            _ => size - 1 - place,
        };
        Cell::new(along(places[0], down), along(places[1], right))
    }
}
