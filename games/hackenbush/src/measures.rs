//! The measures of a picture, as a graph in which the ground is one vertex.

use cgt_core::game::Measure;

use crate::edge::Numbered;
use crate::position::Hackenbush;

pub(crate) fn all() -> Vec<Measure<Hackenbush>> {
    vec![
        Measure::count(
            "vertices",
            "the number of vertices, with the ground as one",
            vertices,
        ),
        Measure::count("edges", "the number of edges", edges),
        Measure::count(
            "max_degree",
            "the most ends of edges at one vertex",
            max_degree,
        ),
        // Every picture is connected.
        Measure::test(
            "is_tree",
            "whether there is no cycle, through the ground or above it",
            |picture| edges(picture) + 1 == vertices(picture),
        ),
    ]
}

fn vertices(picture: &Hackenbush) -> u64 {
    picture.numbered().names.len() as u64
}

fn edges(picture: &Hackenbush) -> u64 {
    picture.edges().len() as u64
}

fn max_degree(picture: &Hackenbush) -> u64 {
    let Numbered { edges, names } = picture.numbered();
    let mut degrees = vec![0; names.len()];
    for end in edges.iter().flat_map(|edge| edge.ends) {
        degrees[end as usize] += 1;
    }
    degrees.into_iter().max().unwrap_or(0)
}
