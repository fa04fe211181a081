//! Twins: vertices that have the same owner and, apart from each other, the same neighbours.
//!
//! Exchanging two twins is a symmetry. Being twins is an equivalence, and the vertices of a class
//! are either all adjacent or none are.

use foldhash::HashMap;

use super::position::{Graph, List, SMALL, kind, members};

/// A class of two or more twins, as [`Graph::thinning_twins`] shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Twins {
    /// The number of vertices in the class.
    pub count: usize,
    /// The number of neighbours of each.
    pub degree: usize,
    /// Whether they are all adjacent. If not, no two are.
    pub are_adjacent: bool,
}

impl Graph {
    /// The first vertex of each class of *twins*, which have the same owner and, apart from each other,
    /// the same neighbours. A move at any other vertex is the image of a move at one of these.
    pub fn distinct_vertices(&self) -> impl Iterator<Item = u32> + use<> {
        let firsts = self.first_twins();
        self.vertices()
            .filter(move |&vertex| firsts[vertex as usize] == vertex)
    }

    /// The first edge of each class of edges under exchanges of [twins](Self::distinct_vertices).
    pub fn distinct_edges(&self) -> impl Iterator<Item = [u32; 2]> {
        let firsts = self.first_twins();
        let mut edges = Vec::new();
        for low in self.vertices().filter(|&low| firsts[low as usize] == low) {
            let mut has_inner = false;
            for high in self.neighbours(low) {
                let first = firsts[high as usize];
                if first == high && high > low || first == low && !has_inner {
                    has_inner |= first == low;
                    edges.push([low, high]);
                }
            }
        }
        edges.into_iter()
    }

    /// Keeps only the first `keep` vertices of each class of [`Twins`].
    #[must_use]
    #[doc(hidden)]
    pub fn thinning_twins(self, keep: fn(Twins) -> usize) -> Self {
        let firsts = self.first_twins();
        if self
            .vertices()
            .all(|vertex| firsts[vertex as usize] == vertex)
        {
            return self;
        }
        let (mut counts, mut ranks) = (List::from_elem(0, firsts.len()), List::new());
        for &first in &firsts {
            ranks.push(counts[first as usize]);
            counts[first as usize] += 1;
        }
        let mut gone = List::new();
        for (vertex, &first) in (0..).zip(&firsts) {
            let count = counts[first as usize] as usize;
            if count > 1 {
                let is_twin = |other: u32| firsts[other as usize] == first;
                let class = Twins {
                    count,
                    degree: self.degree(vertex),
                    are_adjacent: self.neighbours(vertex).any(is_twin),
                };
                if ranks[vertex as usize] as usize >= keep(class) {
                    gone.push(vertex);
                }
            }
        }
        if gone.is_empty() {
            self
        } else {
            self.deleting(&gone)
        }
    }

    /// For each vertex, the first of its class.
    pub(super) fn first_twins(&self) -> List {
        if !self.is_small() {
            return self.first_twins_by_hashing();
        }
        let mut firsts = [0; SMALL];
        for (vertex, node) in self.nodes.iter().enumerate() {
            firsts[vertex] = vertex as u32;
            // A twin is any one neighbour, or is next to it.
            let near = match node.row.trailing_zeros() {
                64 => u64::MAX,
                neighbour => self.nodes[neighbour as usize].row | 1 << neighbour,
            };
            for other in members(near & ((1 << vertex) - 1)) {
                let twin = &self.nodes[other as usize];
                if (twin.row ^ node.row) & !(1 << vertex | 1 << other) == 0
                    && twin.owner == node.owner
                {
                    firsts[vertex] = other;
                    break;
                }
            }
        }
        List::from_buf_and_len(firsts, self.nodes.len())
    }

    fn first_twins_by_hashing(&self) -> List {
        let mut seen = HashMap::default();
        seen.reserve(2 * self.nodes.len());
        let mut firsts = List::with_capacity(self.nodes.len());
        for vertex in self.vertices() {
            let mut apart = kind(self.owner(vertex)) as u64;
            for neighbour in self.neighbours(vertex) {
                apart = apart.wrapping_add(scramble(neighbour));
            }
            let mut first = vertex;
            // Adjacent twins have the same neighbours when each counts as its own.
            for hash in [apart, apart.wrapping_add(scramble(vertex))] {
                let other = *seen.entry(hash).or_insert(vertex);
                if other != vertex && self.are_twins(vertex, other) {
                    first = firsts[other as usize];
                }
            }
            firsts.push(first);
        }
        firsts
    }

    fn are_twins(&self, one: u32, other: u32) -> bool {
        let beside = |own, twin| self.neighbours(own).filter(move |&next| next != twin);
        self.owner(one) == self.owner(other) && beside(one, other).eq(beside(other, one))
    }
}

/// Numbers whose sums seldom agree.
#[inline]
pub(super) fn scramble(number: u32) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let spread = (u64::from(number) + 1).wrapping_mul(ODD);
    let spread = (spread ^ spread >> 32).wrapping_mul(ODD);
    spread ^ spread >> 29
}
