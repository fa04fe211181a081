//! Sets of cells for boards of any size.

use super::Grid;
use super::bits::{CellSet, Planes};
use super::word::ones;

/// A [`CellSet`] in as many words as its board needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LongSet(Vec<u64>);

impl LongSet {
    fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    fn combine(mut self, other: &Self, with: impl Fn(u64, u64) -> u64) -> Self {
        for (own, &theirs) in self.0.iter_mut().zip(&other.0) {
            *own = with(*own, theirs);
        }
        self
    }

    /// The first row and column that have a cell, and the numbers of rows and columns to the last.
    fn bounding_box(&self, width: usize) -> [usize; 4] {
        let [mut top, mut left, mut bottom, mut right] = [usize::MAX, usize::MAX, 0, 0];
        for (index, &word) in self.0.iter().enumerate() {
            for cell in ones(word.into()).map(|bit| 64 * index + bit) {
                (top, bottom) = (top.min(cell / width), cell / width);
                (left, right) = (left.min(cell % width), right.max(cell % width));
            }
        }
        [top, left, bottom - top + 1, right - left + 1]
    }
}

impl CellSet for LongSet {
    fn and(self, other: &Self) -> Self {
        self.combine(other, |own, theirs| own & theirs)
    }

    fn or(self, other: &Self) -> Self {
        self.combine(other, |own, theirs| own | theirs)
    }

    fn without(self, other: &Self) -> Self {
        self.combine(other, |own, theirs| own & !theirs)
    }

    fn later(mut self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        for index in (0..self.0.len()).rev() {
            let word = |back| index.checked_sub(back).map_or(0, |from| self.0[from]);
            self.0[index] = word(words) << bits | word(words + 1).unbounded_shr(64 - bits);
        }
        self
    }

    fn earlier(mut self, by: u32) -> Self {
        let (words, bits) = (by as usize / 64, by % 64);
        for index in 0..self.0.len() {
            let word = |ahead: usize| self.0.get(index + ahead).copied().unwrap_or(0);
            self.0[index] = word(words) >> bits | word(words + 1).unbounded_shl(64 - bits);
        }
        self
    }

    fn none(&self) -> Self {
        Self(vec![0; self.0.len()])
    }

    fn only(&self, cell: usize) -> Self {
        let mut set = self.none();
        set.insert(cell);
        set
    }

    fn first(&self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(64 * index + self.0[index].trailing_zeros() as usize)
    }

    fn pop(&mut self) -> Option<usize> {
        let first = self.first()?;
        self.0[first / 64].pop();
        Some(first)
    }

    fn count(&self) -> usize {
        self.0.iter().map(CellSet::count).sum()
    }

    fn crop<const N: usize>(&self, planes: &Planes<Self, N>) -> Grid<N> {
        let width = planes.columns as usize;
        let [top, left, rows, columns] = self.bounding_box(width);
        Grid::new(rows, columns, |cell| {
            let cell = (top + cell.row()) * width + left + cell.column();
            let kind = planes.kinds.iter().position(|kind| kind.contains(cell));
            kind.filter(|_| self.contains(cell))
        })
    }
}

impl<const N: usize> Grid<N> {
    /// The planes of any board.
    #[doc(hidden)]
    pub fn long_planes(&self) -> Planes<LongSet, N> {
        let (area, columns) = (self.rows() * self.columns(), self.columns());
        let none = || LongSet(vec![0; area.div_ceil(64)]);
        let mut planes = Planes {
            kinds: std::array::from_fn(|_| none()),
            rows: self.rows,
            columns: self.columns,
            all: none(),
            first_column: none(),
            last_column: none(),
        };
        for cell in 0..area {
            planes.all.insert(cell);
            if let Some(kind) = self.get(cell) {
                planes.kinds[kind].insert(cell);
            }
        }
        for start in (0..area).step_by(columns) {
            planes.first_column.insert(start);
            planes.last_column.insert(start + columns - 1);
        }
        planes
    }
}
