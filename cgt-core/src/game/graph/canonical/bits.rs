//! Refinement for a small graph, whose cells are sets of bits.

use super::Partition;
use crate::game::graph::position::{Graph, List, SMALL, kind, members};

/// A cell is known by its *start*: the number of vertices in the cells before it.
#[derive(Clone)]
pub(super) struct Cells {
    /// The cell at each start, and 0 elsewhere.
    sets: [u64; SMALL],
    count: usize,
    /// The starts of the cells of several vertices.
    tied: u64,
    /// The starts of the cells whose neighbours are yet to be counted.
    pending: u64,
}

impl Cells {
    /// Moves the vertices of `set` out of the cell at `start`, into a new cell behind it.
    #[inline]
    fn divide(&mut self, start: usize, set: u64) {
        let (stay, leave) = (self.sets[start] & !set, self.sets[start] & set);
        if stay == 0 || leave == 0 {
            return;
        }
        let (staying, leaving) = (stay.count_ones(), leave.count_ones());
        let next = start + staying as usize;
        (self.sets[start], self.sets[next]) = (stay, leave);
        self.tied ^= u64::from(staying == 1) << start | u64::from(leaving > 1) << next;
        // Hopcroft's rule: the counts in a whole cell and in one half give those in the other half.
        let is_pending = self.pending >> start & 1 == 1;
        self.pending |= 1
            << if is_pending || leaving <= staying {
                next
            } else {
                start
            };
    }

    #[inline]
    fn divide_all(&mut self, set: u64) {
        for start in members(self.tied) {
            self.divide(start as usize, set);
        }
    }

    fn refine(&mut self, graph: &Graph) {
        while self.pending != 0 && self.tied != 0 {
            let cell = self.sets[self.pending.trailing_zeros() as usize];
            self.pending &= self.pending - 1;
            if cell.is_power_of_two() {
                self.divide_all(graph.nodes[cell.trailing_zeros() as usize].row);
                continue;
            }
            // Digit `i` is the set of the vertices whose count of neighbours in the cell has bit `i`.
            let mut digits = [0; 6];
            for vertex in members(cell) {
                let mut carry = graph.nodes[vertex as usize].row;
                for digit in &mut digits {
                    (*digit, carry) = (*digit ^ carry, *digit & carry);
                }
            }
            for digit in digits {
                if digit != 0 {
                    self.divide_all(digit);
                }
            }
        }
    }
}

impl Partition for Cells {
    #[inline]
    fn new(graph: &Graph) -> Self {
        let mut kinds = [0; 3];
        for (vertex, node) in graph.nodes.iter().enumerate() {
            kinds[kind(node.owner)] |= 1 << vertex;
        }
        let mut cells = Self {
            sets: [0; SMALL],
            count: graph.nodes.len(),
            tied: 1,
            pending: 1,
        };
        cells.sets[0] = kinds[0] | kinds[1] | kinds[2];
        cells.divide_all(kinds[1]);
        cells.divide_all(kinds[2]);
        cells.refine(graph);
        cells
    }

    #[inline]
    fn next_tie(&self, from: usize) -> Option<(usize, List)> {
        let start = from + members(self.tied.checked_shr(from as u32)?).next()? as usize;
        let mut cell = List::new();
        for vertex in members(self.sets[start]) {
            cell.push(vertex);
        }
        Some((start, cell))
    }

    fn individualise(&mut self, graph: &Graph, start: usize, vertices: &[u32]) {
        let set = vertices.iter().fold(0, |set, vertex| set | 1 << vertex);
        self.divide(start, set);
        self.refine(graph);
    }

    #[inline]
    fn order(&self) -> List {
        let (mut order, mut rest) = ([0; SMALL], 0);
        for (vertex, &set) in order.iter_mut().zip(&self.sets[..self.count]) {
            rest |= set;
            *vertex = rest.trailing_zeros();
            rest &= rest - 1;
        }
        List::from_buf_and_len(order, self.count)
    }
}
