//! Cuts a graph at its cut vertices, into the blocks that the colon principle treats one by one.

use std::ops::Range;

use crate::edge::Edge;

/// A bridge, a loop, or a largest set of edges any two of which lie on a common cycle.
pub(crate) struct Block<'b> {
    /// The vertex that it hangs from.
    pub(crate) root: u32,
    /// The indices of its edges, in rising order.
    pub(crate) edges: &'b [usize],
}

/// The blocks that are connected to vertex 0. Each comes after all that hang from it.
pub(crate) struct Blocks {
    blocks: Vec<(u32, Range<usize>)>,
    edges: Vec<usize>,
}

/// A vertex on the path of the depth-first search.
struct Visit {
    vertex: u32,
    /// The edge by which the search came.
    entry: Option<usize>,
    /// How many edges were waiting for a block before that one.
    waiting: usize,
    /// The least depth that an edge from here or above leads back to.
    low: usize,
}

impl Blocks {
    /// Hopcroft and Tarjan's search, in linear time and with its own stack: a path may be as long
    /// as the graph.
    pub(crate) fn new(vertices: usize, edges: &[Edge]) -> Self {
        let mut found = Self {
            blocks: Vec::new(),
            edges: Vec::with_capacity(edges.len()),
        };
        let mut incidence = Incidence::new(vertices, edges);
        let mut depths = vec![None; vertices];
        let mut waiting = Vec::with_capacity(edges.len());
        let mut path = Vec::with_capacity(vertices);
        depths[0] = Some(0);
        path.push(Visit {
            vertex: 0,
            entry: None,
            waiting: 0,
            low: 0,
        });
        while let Some(mut visit) = path.pop() {
            let depth = path.len();
            let Some(edge) = incidence.take(visit.vertex) else {
                if let Some(parent) = path.last_mut() {
                    parent.low = parent.low.min(visit.low);
                    if visit.low + 1 >= depth {
                        found.push(parent.vertex, waiting.drain(visit.waiting..));
                    }
                }
                continue;
            };
            let vertex = edges[edge].across(visit.vertex);
            let mut next = None;
            match depths[vertex as usize] {
                None => {
                    depths[vertex as usize] = Some(depth + 1);
                    next = Some(Visit {
                        vertex,
                        entry: Some(edge),
                        waiting: waiting.len(),
                        low: depth + 1,
                    });
                    waiting.push(edge);
                }
                Some(_) if vertex == visit.vertex => found.push(vertex, [edge]),
                Some(lower) if lower < depth && visit.entry != Some(edge) => {
                    visit.low = visit.low.min(lower);
                    waiting.push(edge);
                }
                Some(_) => {}
            }
            path.push(visit);
            path.extend(next);
        }
        found
    }

    fn push(&mut self, root: u32, edges: impl IntoIterator<Item = usize>) {
        let start = self.edges.len();
        self.edges.extend(edges);
        self.edges[start..].sort_unstable();
        self.blocks.push((root, start..self.edges.len()));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Block<'_>> {
        self.blocks.iter().map(|(root, range)| Block {
            root: *root,
            edges: &self.edges[range.clone()],
        })
    }
}

/// The edges at each vertex, as linked lists of edge ends: end `2 * edge + side`.
struct Incidence {
    first: Vec<Option<usize>>,
    next: Vec<Option<usize>>,
}

impl Incidence {
    fn new(vertices: usize, edges: &[Edge]) -> Self {
        let mut first = vec![None; vertices];
        let mut next = vec![None; 2 * edges.len()];
        for (index, edge) in edges.iter().enumerate().rev() {
            let sides = if edge.ends[0] == edge.ends[1] { 1 } else { 2 };
            for side in 0..sides {
                next[2 * index + side] = first[edge.ends[side] as usize].replace(2 * index + side);
            }
        }
        Self { first, next }
    }

    /// Takes the next edge off the list of `vertex`.
    fn take(&mut self, vertex: u32) -> Option<usize> {
        let end = self.first[vertex as usize]?;
        self.first[vertex as usize] = self.next[end];
        Some(end / 2)
    }
}
