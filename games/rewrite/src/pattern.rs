//! Rules as they are matched: all the cells of a board at once, by shifting sets of cells.

use cgt_core::game::bits::{CellSet, Planes};

use crate::rule::{ANY, Directed, Step, Symbol};

/// The directions in which the numbers of the cells rise. Every pattern runs along one of them.
pub(crate) const AXES: [Step; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// What a move needs of one cell, and what it leaves there, which is [`ANY`] for no change.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Change {
    pub(crate) from: Symbol,
    pub(crate) to: Symbol,
}

/// The moves that make the changes `head`, then `body` any number of times, then `tail`.
///
/// The head is never empty. Where there is no body, there is no tail.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    /// A place in [`AXES`].
    pub(crate) axis: usize,
    pub(crate) head: Vec<Change>,
    pub(crate) body: Vec<Change>,
    pub(crate) tail: Vec<Change>,
}

impl Pattern {
    /// Patterns that together have the moves of a rule.
    pub(crate) fn all_of(rule: &Directed) -> Vec<Self> {
        if rule.runs_backwards() {
            return Self::all_of(&rule.reversed());
        }
        let [before, after] = &rule.sides;
        let changes = |repeats| -> Vec<Change> {
            let pairs = before.cells(repeats).into_iter().zip(after.cells(repeats));
            let change = |(from, to)| Change {
                from,
                to: if to == from { ANY } else { to },
            };
            pairs.map(change).collect()
        };
        let axis = AXES.iter().position(|&axis| axis == rule.step);
        let axis = axis.expect("a step or its opposite is an axis");
        let fixed = |head: Vec<Change>| Self {
            // A single cell has no direction.
            axis: if head.len() == 1 { 0 } else { axis },
            head,
            body: Vec::new(),
            tail: Vec::new(),
        };
        let period = before.body.len();
        if period == 0 {
            return vec![fixed(changes(0))];
        }
        // The repeats of the two sides may start at different cells. Once both reach `start`, one
        // more adds the same cells there each time. The shorter moves are patterns of their own.
        let heads = [before.head.len(), after.head.len()];
        let start = heads[0].max(heads[1]).max(1);
        let repeats = (start - heads[0].min(heads[1])).div_ceil(period);
        let repeats = repeats.max(usize::from(changes(0).len() == 1));
        let mut patterns = Vec::from_iter((0..repeats).map(changes).map(fixed));
        let mut head = changes(repeats);
        let tail = head.split_off(start);
        let body = changes(repeats + 1)[start..start + period].to_vec();
        patterns.push(Self {
            axis,
            head,
            body,
            tail,
        });
        patterns
    }

    /// How many cells a move with so many repeats has.
    #[inline(always)]
    pub(crate) fn length(&self, repeats: usize) -> usize {
        self.head.len() + repeats * self.body.len() + self.tail.len()
    }

    /// The changes of a move with so many repeats, in order.
    pub(crate) fn changes(&self, repeats: usize) -> Vec<Change> {
        [&self.head[..], &self.body.repeat(repeats), &self.tail].concat()
    }
}

/// How the number of a cell grows along an axis, on a board of this width.
#[inline(always)]
pub(crate) fn stride(axis: usize, columns: u32) -> u32 {
    let (down, right) = AXES[axis];
    (down * columns as i32 + right) as u32
}

/// Finds where changes can be made on one board.
pub(crate) struct Matcher<S> {
    /// The cells that each symbol matches.
    pub(crate) cells: [S; 5],
    /// For each axis, the cells from which a step does not cross a side of the board.
    inner: [S; 4],
    pub(crate) strides: [u32; 4],
}

impl<S: CellSet> Matcher<S> {
    #[inline(always)]
    pub(crate) fn new(planes: &Planes<S, 4>) -> Self {
        let [x, o, empty, blocked] = planes.kinds.clone();
        let inner = |axis: usize| planes.clear_of_side(AXES[axis].1);
        let stride = |axis| stride(axis, planes.columns());
        Self {
            cells: [x, o, empty, blocked, planes.occupied()],
            inner: [inner(0), inner(1), inner(2), inner(3)],
            strides: [stride(0), stride(1), stride(2), stride(3)],
        }
    }

    /// The next cell along an axis from each of `cells`, and perhaps some past the last cell.
    #[inline(always)]
    pub(crate) fn next(&self, cells: S, axis: usize) -> S {
        cells.and(&self.inner[axis]).later(self.strides[axis])
    }

    /// The last cell of each place where `changes` match just after one of `cells`.
    #[inline(always)]
    pub(crate) fn follow(&self, mut cells: S, axis: usize, changes: &[Change]) -> S {
        for change in changes {
            cells = (self.next(cells, axis)).and(&self.cells[usize::from(change.from)]);
        }
        cells
    }

    /// The last cell of each place where the head of a pattern matches.
    #[inline(always)]
    pub(crate) fn heads(&self, pattern: &Pattern) -> S {
        let first = self.cells[usize::from(pattern.head[0].from)].clone();
        self.follow(first, pattern.axis, &pattern.head[1..])
    }
}
