//! Breaking the ties that refinement leaves.
//!
//! The search takes the first cell that is not one class of twins, individualises each of its classes
//! in turn, and goes on until no such cell is left. Each leaf of this tree is a numbering, and the
//! least of their graphs is canonical. Two leaves with the same graph give an automorphism, and
//! subtrees that it maps to earlier ones are skipped.

use super::Partition;
use crate::game::graph::position::{Graph, List};
use crate::game::graph::root;
use crate::machine::with_stack;

/// The bound on the work for one graph, in vertices and edges looked at. Each node of the tree is
/// charged for the whole graph.
const MAX_WORK: usize = 1 << 23;

/// The canonical form of a graph of two or more vertices.
pub(super) fn least<P: Partition>(graph: &Graph) -> Graph {
    let mut cells = P::new(graph);
    if cells.next_tie(0).is_none() {
        return graph.renumbered(&cells.order());
    }
    let mut search = Search {
        graph,
        twins: graph.first_twins(),
        node_work: 0,
        work: 0,
        path: List::new(),
        leaves: Vec::new(),
        automorphisms: Vec::new(),
    };
    let Some(tie) = search.next_tie(&cells, 0) else {
        return graph.renumbered(&cells.order());
    };
    let (vertices, edges) = (graph.nodes.len(), graph.edge_count());
    if edges < vertices && edges + graph.component_count() == vertices {
        // In a forest the cells are the orbits of the automorphisms, so all the leaves agree.
        let mut next = Some(tie);
        while let Some((start, cell)) = next.filter(|_| search.work < MAX_WORK) {
            search.work += cell.len();
            cells.individualise(graph, start, &search.class(&cell, cell[0]));
            next = search.next_tie(&cells, start);
        }
    } else {
        search.node_work = vertices + edges;
        search.branch(&cells, tie.0, &tie.1);
    }
    match search.leaves.pop() {
        Some(leaf) => leaf.graph,
        None => graph.renumbered(&cells.order()),
    }
}

struct Leaf {
    graph: Graph,
    order: List,
    path: List,
}

/// A class of twins is known by its first vertex.
struct Search<'g> {
    graph: &'g Graph,
    /// The class of each vertex.
    twins: List,
    node_work: usize,
    work: usize,
    /// The classes that have been individualised on the way to this node.
    path: List,
    /// The first leaf, and then the least if that is another.
    leaves: Vec<Leaf>,
    /// For each automorphism that has been found, the class of the image of each vertex.
    automorphisms: Vec<List>,
}

impl Search<'_> {
    fn next_tie(&self, cells: &impl Partition, mut from: usize) -> Option<(usize, List)> {
        loop {
            let (start, cell) = cells.next_tie(from)?;
            if cell
                .iter()
                .any(|&vertex| self.twins[vertex as usize] != cell[0])
            {
                return Some((start, cell));
            }
            from = start + cell.len();
        }
    }

    fn class(&self, cell: &[u32], first: u32) -> List {
        let mut class = List::from_slice(cell);
        class.retain(|vertex| self.twins[*vertex as usize] == first);
        class
    }

    /// Searches below the node that has this tie. The result is the depth of the node at which the
    /// search goes on, if that is above this one.
    fn branch(&mut self, cells: &impl Partition, start: usize, cell: &[u32]) -> Option<usize> {
        let depth = self.path.len();
        // The orbits of the classes, under the automorphisms that fix the path.
        let (mut orbits, mut applied) = (self.twins.clone(), 0);
        for &first in cell {
            if first != cell[0] {
                self.join_orbits(&mut orbits, applied, cell);
                applied = self.automorphisms.len();
            }
            if root(&mut orbits, first) != first {
                continue;
            }
            self.work += self.node_work;
            if self.work > MAX_WORK {
                return Some(0);
            }
            let mut child = cells.clone();
            child.individualise(self.graph, start, &self.class(cell, first));
            self.path.push(first);
            let resume = match self.next_tie(&child, start) {
                Some((start, cell)) => {
                    with_stack(|| Ok(self.branch(&child, start, &cell))).unwrap_or(Some(0))
                }
                None => self.leaf(child.order()),
            };
            self.path.pop();
            if resume.is_some_and(|resume| resume < depth) {
                return resume;
            }
        }
        None
    }

    fn join_orbits(&mut self, orbits: &mut [u32], from: usize, cell: &[u32]) {
        for images in &self.automorphisms[from..] {
            self.work += self.path.len() + cell.len();
            if self
                .path
                .iter()
                .all(|&class| images[class as usize] == class)
            {
                for &vertex in cell {
                    let (one, other) =
                        (root(orbits, vertex), root(orbits, images[vertex as usize]));
                    orbits[one.max(other) as usize] = one.min(other);
                }
            }
        }
    }

    fn leaf(&mut self, order: List) -> Option<usize> {
        let graph = self.graph.renumbered(&order);
        if let Some(earlier) = self.leaves.iter().find(|leaf| leaf.graph == graph) {
            let mut images = order.clone();
            for (&from, &to) in earlier.order.iter().zip(&order) {
                images[from as usize] = self.twins[to as usize];
            }
            self.automorphisms.push(images);
            // Where the paths part, this subtree is the image of one that is finished.
            let mut pairs = earlier.path.iter().zip(&self.path);
            return pairs.position(|(one, other)| one != other);
        }
        if (self.leaves.last()).is_none_or(|least| graph.precedes(&least.graph)) {
            let path = self.path.clone();
            self.leaves.truncate(1);
            self.leaves.push(Leaf { graph, order, path });
        }
        None
    }
}
