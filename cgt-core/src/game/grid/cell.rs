//! Places and directions on a board.

use std::fmt;

/// A row and a column, counted from 0 at the top left.
///
/// It prints like a chess square, but with row 1 at the top: the first cell is `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell at a row and a column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column.
    pub const fn column(self) -> usize {
        self.column
    }

    /// The cell so many rows down and columns to the right, unless that is past the top or left edge.
    #[inline]
    pub fn offset(self, down: isize, right: isize) -> Option<Self> {
        Some(Self::new(
            self.row.checked_add_signed(down)?,
            self.column.checked_add_signed(right)?,
        ))
    }

    /// The cells that `text` names, if it has no other letter or digit.
    pub(crate) fn list(mut text: &str) -> Option<Vec<Self>> {
        let mut cells = Vec::new();
        loop {
            text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
            if text.is_empty() {
                return Some(cells);
            }
            let (letters, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
            let (row, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            let column = letters.bytes().try_fold(0_usize, |column, letter| {
                let digit = usize::from(letter.to_ascii_lowercase() - b'a') + 1;
                column.checked_mul(26)?.checked_add(digit)
            })?;
            let row = row.parse::<usize>().ok()?;
            cells.push(Self::new(row.checked_sub(1)?, column.checked_sub(1)?));
            text = rest;
        }
    }

    /// `a` to `z`, then `aa`, `ab` and so on.
    pub(crate) fn column_name(column: usize) -> String {
        let letter = char::from(b'a' + (column % 26) as u8);
        if column < 26 {
            letter.into()
        } else {
            format!("{}{letter}", Self::column_name(column / 26 - 1))
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::column_name(self.column), self.row + 1)
    }
}

/// The way from a cell to one that shares a side with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
    /// To the row below.
    Down,
}

impl Direction {
    /// The four sides of a cell.
    pub const SIDES: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// Rows down and columns to the right.
    #[inline(always)]
    pub(super) fn offset(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
            Self::Down => (1, 0),
        }
    }

    /// The difference between the numbers of the two cells.
    #[inline(always)]
    pub(super) fn step(self, columns: usize) -> isize {
        let (down, right) = self.offset();
        down * columns as isize + right
    }
}

/// Which cells touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adjacency {
    /// Those that share a side.
    Sides,
    /// Those that share a side or a corner.
    SidesAndCorners,
}
