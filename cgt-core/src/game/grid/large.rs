//! Boards of more than 128 cells, with a byte for each.

use std::sync::Arc;

use super::{Adjacency, Cell, Direction, Grid};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Large {
    rows: usize,
    columns: usize,
    /// 0 for an empty cell, and otherwise one more than its kind.
    cells: Vec<u8>,
}

fn encode(content: Option<usize>) -> u8 {
    content.map_or(0, |kind| u8::try_from(kind + 1).expect("at most 255 kinds"))
}

impl Large {
    pub(super) fn new(
        rows: usize,
        columns: usize,
        contents: impl Iterator<Item = Option<usize>>,
    ) -> Self {
        Self {
            rows,
            columns,
            cells: contents.map(encode).collect(),
        }
    }

    pub(super) fn get(&self, index: usize) -> Option<usize> {
        usize::from(self.cells[index]).checked_sub(1)
    }

    pub(super) fn with(mut self: Arc<Self>, index: usize, content: Option<usize>) -> Arc<Self> {
        Arc::make_mut(&mut self).cells[index] = encode(content);
        self
    }

    pub(super) fn cells(&self, kind: usize) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&index| self.get(index) == Some(kind))
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    fn neighbour(&self, cell: Cell, (down, right): (isize, isize)) -> Option<usize> {
        let next = cell
            .offset(down, right)
            .filter(|next| next.row() < self.rows && next.column() < self.columns)?;
        Some(next.row() * self.columns + next.column())
    }

    pub(super) fn pairs(
        &self,
        from: usize,
        to: usize,
        direction: Direction,
    ) -> impl Iterator<Item = usize> {
        self.cells(from).filter(move |&index| {
            self.neighbour(self.cell(index), direction.offset())
                .is_some_and(|next| self.get(next) == Some(to))
        })
    }

    pub(super) fn regions<const N: usize>(
        &self,
        adjacency: Adjacency,
        emit: &mut dyn FnMut(Grid<N>),
    ) {
        const STEPS: [(isize, isize); 8] = [
            (-1, 0),
            (0, -1),
            (0, 1),
            (1, 0),
            (-1, -1),
            (-1, 1),
            (1, -1),
            (1, 1),
        ];
        let steps = &STEPS[..if adjacency == Adjacency::Sides { 4 } else { 8 }];
        // Each cell gets the number of the first cell of its region.
        let mut labels = vec![usize::MAX; self.cells.len()];
        let mut pending = Vec::new();
        for first in 0..self.cells.len() {
            if self.cells[first] == 0 || labels[first] != usize::MAX {
                continue;
            }
            let corner = self.cell(first);
            let (top, mut bottom, mut left, mut right) =
                (corner.row(), corner.row(), corner.column(), corner.column());
            labels[first] = first;
            pending.push(first);
            while let Some(index) = pending.pop() {
                let cell = self.cell(index);
                (bottom, left, right) = (
                    bottom.max(cell.row()),
                    left.min(cell.column()),
                    right.max(cell.column()),
                );
                for next in steps.iter().filter_map(|&step| self.neighbour(cell, step)) {
                    if self.cells[next] != 0 && labels[next] == usize::MAX {
                        labels[next] = first;
                        pending.push(next);
                    }
                }
            }
            if (top, left) != (bottom, right) {
                emit(Grid::new(bottom - top + 1, right - left + 1, |cell| {
                    let index = (top + cell.row()) * self.columns + left + cell.column();
                    self.get(index).filter(|_| labels[index] == first)
                }));
            }
        }
    }
}

/// The cells of a board, if it is large.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct IfLarge(pub(super) Option<Arc<Large>>);

/// An `Arc` is dropped through its address, which would keep a whole bitboard out of registers.
impl Drop for IfLarge {
    #[inline(always)]
    fn drop(&mut self) {
        #[inline(never)]
        fn release(_: Arc<Large>) {}
        if let Some(large) = self.0.take() {
            release(large);
        }
    }
}
