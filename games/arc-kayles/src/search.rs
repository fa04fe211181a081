//! What Arc Kayles tells the search for a nimber.
//!
//! The default difficulty, which is the number of edges, does as well as a fitted one.

use cgt_core::Method;
use cgt_core::game::SearchHints;
use cgt_core::game::graph::Graph;

use crate::ArcKayles;

pub(crate) struct Hints;

impl SearchHints<ArcKayles> for Hints {
    fn method(&mut self, ArcKayles(graph): &ArcKayles) -> Method {
        match is_thin_tree(graph) {
            true => Method::Exhaustive,
            false => Method::Search,
        }
    }
}

/// Whether a connected graph is a tree that forks once at most, if its leaves are left out. Such a
/// tree has few distinct parts and they have large nimbers, so a search would visit each many times.
fn is_thin_tree(graph: &Graph) -> bool {
    let is_fork = |&vertex: &u32| {
        let inner = graph
            .neighbours(vertex)
            .filter(|&next| graph.degree(next) > 1);
        inner.count() > 2
    };
    graph.edges().count() < graph.vertices().len() && graph.vertices().filter(is_fork).count() <= 1
}
