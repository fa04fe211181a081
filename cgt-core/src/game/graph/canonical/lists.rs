//! Refinement for a large graph, in time that is nearly linear in its edges.

use super::Partition;
use crate::game::graph::position::{Graph, List, kind};

/// A cell is a run of `order`, and is known by its start.
#[derive(Clone)]
pub(super) struct Cells {
    order: Vec<u32>,
    /// Where each vertex is in `order`.
    places: Vec<u32>,
    /// The start of the cell of each vertex.
    starts: Vec<u32>,
    /// The end of the cell at each start.
    ends: Vec<u32>,
    /// The starts of the cells whose neighbours are yet to be counted.
    pending: Vec<u32>,
    is_pending: Vec<bool>,
    /// For counting neighbours. All are 0 between uses.
    counts: Vec<u32>,
}

/// The start of a vertex's cell, a count and the vertex, packed so that they sort in that order.
type Counted = u128;

#[inline]
fn counted(start: u32, count: u32, vertex: u32) -> Counted {
    u128::from(start) << 64 | u128::from(count) << 32 | u128::from(vertex)
}

impl Cells {
    /// Moves some vertices of one cell into new cells behind it, one for each count.
    fn divide(&mut self, leaving: &[Counted]) {
        let start = (leaving[0] >> 64) as u32;
        let end = self.ends[start as usize];
        let boundary = end - leaving.len() as u32;
        let (mut place, mut largest) = (boundary, (boundary - start, start));
        self.ends[start as usize] = boundary;
        for class in leaving.chunk_by(|one, other| one >> 32 == other >> 32) {
            let first = place;
            for &vertex in class {
                let vertex = vertex as u32;
                let (old, displaced) = (self.places[vertex as usize], self.order[place as usize]);
                self.order.swap(old as usize, place as usize);
                self.places[displaced as usize] = old;
                (self.places[vertex as usize], self.starts[vertex as usize]) = (place, first);
                place += 1;
            }
            self.ends[first as usize] = place;
            largest = largest.max((place - first, first));
        }
        // Hopcroft's rule: the counts in a whole cell and in all its pieces but one give the rest.
        let spared = if self.is_pending[start as usize] {
            start
        } else {
            largest.1
        };
        let mut piece = start;
        while piece < end {
            if piece != spared {
                self.is_pending[piece as usize] = true;
                self.pending.push(piece);
            }
            piece = self.ends[piece as usize];
        }
    }

    fn refine(&mut self, graph: &Graph) {
        let mut touched: Vec<Counted> = Vec::new();
        while let Some(start) = self.pending.pop() {
            self.is_pending[start as usize] = false;
            touched.clear();
            for &vertex in &self.order[start as usize..self.ends[start as usize] as usize] {
                for neighbour in graph.neighbours(vertex) {
                    let count = &mut self.counts[neighbour as usize];
                    if *count == 0 {
                        touched.push(neighbour.into());
                    }
                    *count += 1;
                }
            }
            for entry in &mut touched {
                let vertex = *entry as usize;
                let count = std::mem::take(&mut self.counts[vertex]);
                *entry = counted(self.starts[vertex], count, vertex as u32);
            }
            touched.sort_unstable();
            for cell in touched.chunk_by(|one, other| one >> 64 == other >> 64) {
                let start = (cell[0] >> 64) as usize;
                if self.ends[start] as usize > start + 1 {
                    self.divide(cell);
                }
            }
        }
    }
}

impl Partition for Cells {
    fn new(graph: &Graph) -> Self {
        let count = graph.nodes.len();
        let mut cells = Self {
            order: graph.vertices().collect(),
            places: graph.vertices().collect(),
            starts: vec![0; count],
            ends: vec![count as u32; count],
            pending: vec![0],
            is_pending: vec![false; count],
            counts: vec![0; count],
        };
        cells.is_pending[0] = true;
        let by_owner = |vertex| counted(0, kind(graph.owner(vertex)) as u32, vertex);
        let mut all: Vec<_> = graph.vertices().map(by_owner).collect();
        all.sort_unstable();
        cells.divide(&all);
        cells.refine(graph);
        cells
    }

    fn next_tie(&self, mut start: usize) -> Option<(usize, List)> {
        while *self.ends.get(start)? as usize == start + 1 {
            start += 1;
        }
        let mut cell = List::from_slice(&self.order[start..self.ends[start] as usize]);
        cell.sort_unstable();
        Some((start, cell))
    }

    fn individualise(&mut self, graph: &Graph, start: usize, vertices: &[u32]) {
        let leaving = vertices
            .iter()
            .map(|&vertex| counted(start as u32, 0, vertex));
        self.divide(&leaving.collect::<Vec<_>>());
        self.refine(graph);
    }

    fn order(&self) -> List {
        List::from_slice(&self.order)
    }
}
