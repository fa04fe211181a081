//! Strongly connected components, by Tarjan's algorithm on a stack of its own.

use smallvec::SmallVec;

use crate::{Result, Store};

/// The components of a graph. Each comes after all those that it has an edge to.
pub(super) struct Components {
    /// Component by component, and within one in the order of a depth-first search.
    members: Vec<u32>,
    ends: Vec<u32>,
    of: Vec<u32>,
}

const OPEN: u32 = u32::MAX;
/// Vertices between looks at the limits.
const POLL: usize = 1024;

impl Components {
    pub(super) fn new<I: Iterator<Item = u32>>(
        count: usize,
        successors: impl Fn(u32) -> I,
        store: &Store,
    ) -> Result<Self> {
        if count > POLL {
            store.reserve(count * 16)?;
        }
        let (mut members, mut ends) =
            (Vec::with_capacity(count), Vec::with_capacity(count.min(32)));
        let mut of = vec![OPEN; count];
        // A vertex that has been met has the lowest place on `open`, from 1, that it is known to reach.
        let mut low = vec![0; count];
        let (mut open, mut path) = (
            SmallVec::<[_; 32]>::new(),
            Vec::with_capacity(count.min(32)),
        );
        for root in 0..count as u32 {
            let mut entered = Some(root).filter(|_| low[root as usize] == 0);
            loop {
                if let Some(vertex) = entered.take() {
                    if vertex as usize % POLL == POLL - 1 {
                        store.check()?;
                    }
                    open.push(vertex);
                    low[vertex as usize] = open.len() as u32;
                    path.push((vertex as usize, open.len(), successors(vertex)));
                }
                let Some((vertex, place, rest)) = path.last_mut() else {
                    break;
                };
                let (vertex, place) = (*vertex, *place);
                match rest.next().map(|next| next as usize) {
                    Some(next) if low[next] == 0 => entered = Some(next as u32),
                    Some(next) if of[next] == OPEN => low[vertex] = low[vertex].min(low[next]),
                    Some(_) => {}
                    None if low[vertex] as usize == place => {
                        for member in open.drain(place - 1..) {
                            of[member as usize] = ends.len() as u32;
                            members.push(member);
                        }
                        ends.push(members.len() as u32);
                        path.pop();
                    }
                    None => {
                        path.pop();
                        let parent = path[path.len() - 1].0;
                        low[parent] = low[parent].min(low[vertex]);
                    }
                }
            }
        }
        Ok(Self { members, ends, of })
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> + ExactSizeIterator {
        (0..self.ends.len()).map(|index| {
            let start = index.checked_sub(1).map_or(0, |last| self.ends[last]);
            &self.members[start as usize..self.ends[index] as usize]
        })
    }

    /// The index of a vertex's component.
    pub(super) fn of(&self, vertex: u32) -> u32 {
        self.of[vertex as usize]
    }

    /// For each vertex, its place among the members of its component.
    pub(super) fn places(&self) -> Vec<u32> {
        let mut places = vec![0; self.of.len()];
        for members in self.iter() {
            for (place, &member) in (0..).zip(members) {
                places[member as usize] = place;
            }
        }
        places
    }
}

/// The edges of a graph, listed by the vertex that they lead to.
pub(super) struct Predecessors {
    sources: Vec<u32>,
    starts: Vec<u32>,
}

impl Predecessors {
    /// `edges` has the source and the target of each.
    pub(super) fn new(count: usize, edges: &[[u32; 2]]) -> Self {
        let mut starts = vec![0; count + 1];
        for &[_, target] in edges {
            starts[target as usize] += 1;
        }
        for vertex in 0..count {
            starts[vertex + 1] += starts[vertex];
        }
        let mut sources = vec![0; edges.len()];
        for &[source, target] in edges {
            starts[target as usize] -= 1;
            sources[starts[target as usize] as usize] = source;
        }
        Self { sources, starts }
    }

    pub(super) fn of(&self, vertex: u32) -> &[u32] {
        let vertex = vertex as usize;
        &self.sources[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}
