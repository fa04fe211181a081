//! What Node Kayles tells the search for a nimber.
//!
//! The weights are rounded from a fit to the counts of nodes on random graphs and on grids with holes.

use cgt_core::Method;
use cgt_core::game::SearchHints;

use crate::NodeKayles;

const VERTEX: f32 = 1.5;
/// A graph with more edges is slower to fall apart.
const EDGE: f32 = 0.5;
/// A leaf goes whenever its neighbour is played, so it adds fewer followers than another vertex.
const LEAF: f32 = 1.0;

pub(crate) struct Hints;

impl SearchHints<NodeKayles> for Hints {
    /// The search is quicker even on paths and trees, since it makes fewer normal forms.
    fn method(&mut self, _: &NodeKayles) -> Method {
        Method::Search
    }

    fn difficulty(&mut self, NodeKayles(graph): &NodeKayles) -> f32 {
        let weight = |vertex| {
            let degree = graph.degree(vertex);
            let own = if degree == 1 { LEAF } else { VERTEX };
            own + EDGE / 2.0 * degree as f32
        };
        graph.vertices().map(weight).sum()
    }
}
