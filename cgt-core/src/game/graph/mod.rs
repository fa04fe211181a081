//! What games on graphs share: reading edge lists, splitting, and listing small graphs.
//!
//! ```
//! use cgt_core::game::graph;
//!
//! let items = graph::parse("0-1, 2-3:R, 4")?;
//! assert_eq!(items[1].label(), Some("R"));
//! let edges = items.iter().filter_map(|item| item.edge());
//! assert_eq!(graph::components(5, edges), [0, 0, 1, 1, 2]);
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod family;
mod list;

use petgraph::unionfind::UnionFind;

pub use family::{Graphs, Sketch};
pub use list::{Item, parse, reading_note};

/// The connected component of each of the vertices `0..vertices`.
///
/// Components are numbered from 0, in the order of their first vertices.
///
/// # Panics
///
/// If an edge has an end that is not among the vertices.
pub fn components(vertices: usize, edges: impl IntoIterator<Item = [u32; 2]>) -> Vec<u32> {
    const UNSEEN: u32 = u32::MAX;
    let mut sets = UnionFind::<u32>::new(vertices);
    for [from, to] in edges {
        sets.union(from, to);
    }
    let mut numbers = vec![UNSEEN; vertices];
    let mut count = 0;
    let mut components = sets.into_labeling();
    for component in &mut components {
        let number = &mut numbers[*component as usize];
        if *number == UNSEEN {
            *number = count;
            count += 1;
        }
        *component = *number;
    }
    components
}
