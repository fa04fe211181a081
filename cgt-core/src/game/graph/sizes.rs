//! The positions of a given size, for searches.

use super::Graphs;
use super::position::{Graph, OWNERS};
use super::text::Marks;
use crate::Result;
use crate::game::{Family, Grid, Symmetry, read_size};

const SIZES: &str = "`5` is the graphs on 5 vertices, and `2x4` is the parts of a 2 by 4 grid";

impl Graph {
    /// For [`Game::family`](crate::Game::family). A size such as `5` is the graphs on that many
    /// vertices, up to isomorphism. One such as `2x4` is the induced subgraphs of that grid graph,
    /// up to its symmetries. If `marks` allows it, each vertex is free or reserved.
    ///
    /// # Errors
    ///
    /// Any other size is refused, and so are graphs on more than 256 vertices.
    pub fn family(size: &str, marks: Marks) -> Result<Family<Self>> {
        let (_, vertices) = read_size(size).map_err(|error| error.with_hint(SIZES))?;
        if size.trim().parse() != Ok(vertices) {
            return match marks {
                Marks::Allowed => on_grid::<3>(size),
                Marks::Refused => on_grid::<1>(size),
            };
        }
        let kinds = if marks == Marks::Allowed { 3 } else { 1 };
        Graphs::on(vertices).vertex_kinds(kinds).family(|sketch| {
            let mut vertices = (0..).zip(sketch.vertices().map(|kind| OWNERS[kind]));
            Some(Self::new(
                &mut vertices,
                &mut sketch.edges().map(|(ends, _)| ends),
            ))
        })
    }
}

/// A vertex for each cell that is not empty. The last kind is free, and any others are the players'.
fn on_grid<const KINDS: usize>(size: &str) -> Result<Family<Graph>> {
    let (rows, columns) = read_size(size)?;
    let whole = Graph::grid(rows as u32, columns as u32);
    Ok(
        Grid::<KINDS>::family(size, Symmetry::Colours)?.map(move |cells| {
            let (mut graph, mut empty) = (whole.clone(), Vec::new());
            for (index, node) in graph.nodes.iter_mut().enumerate() {
                match cells.get(index) {
                    Some(kind) => node.owner = OWNERS[(kind + 1) % KINDS],
                    None => empty.push(index as u32),
                }
            }
            graph.deleting(&empty)
        }),
    )
}
