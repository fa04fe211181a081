//! The canonical numbering of a graph, by individualisation and refinement (McKay and Piperno,
//! "Practical graph isomorphism, II").
//!
//! Vertices are put in ordered *cells* by their owners, and cells are split until the vertices of a
//! cell have equally many neighbours in each cell. If each cell is then a class of twins, their order
//! is the numbering. If not, [`search`] breaks the ties.

mod bits;
mod lists;
mod search;

use super::position::{Graph, List, Node, SMALL, kind, members};
use super::subgraph::Binding;
use super::twins::scramble;
use crate::{Player, Sign};

/// An ordered partition of the vertices that is *equitable*: no cell can be split by counting
/// neighbours. Where each cell stands does not depend on the numbering of the graph.
trait Partition: Clone {
    /// The coarsest one that keeps the owners apart.
    fn new(graph: &Graph) -> Self;

    /// The first cell of several vertices that starts at `from` or later, and where it starts.
    fn next_tie(&self, from: usize) -> Option<(usize, List)>;

    /// Gives some of the vertices of the cell at `start` a cell of their own, and refines.
    fn individualise(&mut self, graph: &Graph, start: usize, vertices: &[u32]);

    /// The vertices, cell by cell.
    fn order(&self) -> List;
}

impl Graph {
    /// For [`Game::normalize`](crate::Game::normalize): the one graph that stands for all its
    /// renumberings, and for those with the owners exchanged, which have the negative value.
    ///
    /// The work is bounded. A large and very regular graph may reach the bound, and then gets a
    /// renumbering that its other renumberings need not share.
    pub fn normalize(self) -> (Self, Sign) {
        // Whatever tells the players apart without a numbering spares the second one.
        let mut weights = [0_u64; 3];
        for vertex in self.vertices() {
            if let owner @ Some(_) = self.owner(vertex) {
                let weight = scramble(self.degree(vertex) as u32) >> 32;
                weights[kind(owner)] += weight + 1;
            }
        }
        let [_, left, right] = weights;
        if left < right {
            return (self.negated().canonical(), Sign::Negated);
        }
        if left > right || left == 0 {
            return (self.canonical(), Sign::Same);
        }
        let (same, negated) = (self.clone().canonical(), self.negated().canonical());
        match negated.precedes(&same) {
            true => (negated, Sign::Negated),
            false => (same, Sign::Same),
        }
    }

    /// For [`Game::key`](crate::Game::key): packs a graph of up to 10 vertices that are named from 0
    /// up, as those of a [normal form](Self::normalize) are.
    pub fn key(&self) -> Option<u64> {
        let count = self.nodes.len();
        if count > 10 || (self.nodes.last()).is_some_and(|last| last.name as usize >= count) {
            return None;
        }
        // A leading 1, the owners in base 3, and a bit for each pair of vertices. So each size has
        // a range of keys of its own, above those of the smaller sizes.
        let (mut owners, mut edges, mut pairs) = (1, 0, 0);
        for (vertex, node) in self.nodes.iter().enumerate() {
            owners = 3 * owners + kind(node.owner) as u64;
            edges |= (node.row & ((1 << vertex) - 1)) << pairs;
            pairs += vertex;
        }
        Some(owners << pairs | edges)
    }

    fn negated(mut self) -> Self {
        for node in &mut self.nodes {
            node.owner = node.owner.map(Player::opponent);
        }
        self
    }

    fn canonical(mut self) -> Self {
        match &mut *self.nodes {
            [] => self,
            [only] => {
                only.name = 0;
                self
            }
            nodes if nodes.len() <= SMALL => search::least::<bits::Cells>(&self),
            _ => search::least::<lists::Cells>(&self),
        }
    }

    /// The graph with its vertices in this order, and named from 0.
    fn renumbered(&self, order: &[u32]) -> Self {
        if self.is_small() {
            let mut places = [0; SMALL];
            for (place, &vertex) in order.iter().enumerate() {
                places[vertex as usize] = place as u8;
            }
            let mut nodes = Vec::with_capacity(order.len());
            for (name, &vertex) in (0..).zip(order) {
                let (
                    Node {
                        row: old, owner, ..
                    },
                    mut row,
                ) = (self.nodes[vertex as usize], 0);
                for neighbour in members(old) {
                    row |= 1 << places[neighbour as usize];
                }
                nodes.push(Node { row, name, owner });
            }
            return Self::small(nodes.into());
        }
        let mut places = vec![0; order.len()];
        for (place, &vertex) in (0..).zip(order) {
            places[vertex as usize] = place;
        }
        let mut graph = self.gathered(order, &places, &Binding::ALL);
        for (name, node) in (0..).zip(&mut graph.nodes) {
            node.name = name;
        }
        graph
    }

    fn precedes(&self, other: &Self) -> bool {
        (&self.nodes, &self.lists) < (&other.nodes, &other.lists)
    }
}
