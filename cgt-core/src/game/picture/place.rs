//! The things in a picture that can be pointed at.

/// One thing in a [`Picture`](super::Picture). Numbers are indices into its shape, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// A cell, by its row and column.
    Cell(usize, usize),
    Heap(usize),
    /// A counter, by its heap and the number of counters under it.
    Counter(usize, u64),
    Vertex(usize),
    Edge(usize),
    /// A vertex of a graph on the ground, by its number. That of the ground is 0.
    Joint(usize),
}
