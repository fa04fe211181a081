//! The family of all small graphs, up to the numbering of their vertices.

use std::sync::Arc;

use crate::game::Family;
use crate::{Error, Result};

/// The most vertices that a family may have.
const MAX_VERTICES: usize = 256;

/// Up to this many vertices, every renumbering is tried. A larger family is too long to walk
/// through, and a sample loses nothing by repeats.
const MAX_RENUMBERED: usize = 8;

/// The simple graphs on some vertices, whose vertices and edges each come in some kinds.
///
/// ```
/// use cgt_core::game::graph::Graphs;
///
/// let sizes = Graphs::on(4).family(|graph| Some(graph.edges().count()))?;
/// assert_eq!(sizes.positions().count(), 11);
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Graphs {
    vertices: usize,
    vertex_kinds: u64,
    edge_kinds: u64,
    rooted: bool,
}

impl Graphs {
    /// The graphs on the vertices `0..vertices`, with one kind of vertex and one kind of edge.
    pub fn on(vertices: usize) -> Self {
        Self {
            vertices,
            vertex_kinds: 1,
            edge_kinds: 1,
            rooted: false,
        }
    }

    /// Each vertex is of one of the kinds `0..kinds`.
    #[must_use]
    pub fn vertex_kinds(mut self, kinds: u8) -> Self {
        self.vertex_kinds = kinds.into();
        self
    }

    /// Each edge is of one of the kinds `0..kinds`.
    #[must_use]
    pub fn edge_kinds(mut self, kinds: u8) -> Self {
        self.edge_kinds = kinds.into();
        self
    }

    /// Vertex 0 is special, and is never exchanged with another.
    #[must_use]
    pub fn rooted(mut self) -> Self {
        self.rooted = true;
        self
    }

    /// The positions that `build` makes of one graph from each isomorphism class. It leaves a graph
    /// out by returning `None`.
    ///
    /// # Errors
    ///
    /// More than 256 vertices are refused.
    pub fn family<G: 'static>(
        self,
        build: impl Fn(Sketch<'_>) -> Option<G> + Send + Sync + 'static,
    ) -> Result<Family<G>> {
        let vertices = self.vertices;
        if vertices > MAX_VERTICES {
            let message = format!("a family of graphs may have at most {MAX_VERTICES} vertices");
            return Err(Error::too_large(message));
        }
        let mut choices = vec![self.vertex_kinds; vertices];
        choices.extend(pairs(vertices).map(|_| self.edge_kinds + 1));

        let build = Arc::new(move |filling: &[u64]| build(Sketch { vertices, filling }));
        let accept = Arc::clone(&build);
        let symmetries = self.symmetries();
        let is_least = move |filling: &[u64]| {
            let image = |places: &Vec<u8>| {
                let moved = places.iter().map(|&place| &filling[usize::from(place)]);
                moved.lt(filling)
            };
            !symmetries.iter().any(image)
        };
        let family = Family::new(choices, move |filling| {
            build(filling).expect("only fillings that are kept are built")
        });
        Ok(family.keeping(move |filling| is_least(filling) && accept(filling).is_some()))
    }

    /// How each renumbering of the vertices moves the places of a filling.
    fn symmetries(self) -> Vec<Vec<u8>> {
        if self.vertices > MAX_RENUMBERED {
            return Vec::new();
        }
        let mut orders = vec![(0..self.vertices).collect::<Vec<_>>()];
        let first = usize::from(self.rooted);
        for last in first..self.vertices {
            let known = orders.len();
            for other in first..last {
                for index in 0..known {
                    let mut order = orders[index].clone();
                    order.swap(other, last);
                    orders.push(order);
                }
            }
        }
        // Exchanges of two vertices reject most fillings, so they are tried first.
        let moved = |order: &[usize]| {
            order
                .iter()
                .enumerate()
                .filter(|(at, to)| at != *to)
                .count()
        };
        orders.sort_by_cached_key(|order| moved(order));
        let places = |order: &Vec<usize>| {
            let edges = pairs(self.vertices).map(|[from, to]| {
                let (low, high) = (order[from].min(order[to]), order[from].max(order[to]));
                self.vertices + high * (high - 1) / 2 + low
            });
            order
                .iter()
                .copied()
                .chain(edges)
                .map(|place| place as u8)
                .collect()
        };
        orders[1..].iter().map(places).collect()
    }
}

/// One of the [`Graphs`], from which a game builds its position.
#[derive(Clone, Copy, Debug)]
pub struct Sketch<'f> {
    vertices: usize,
    /// The kind of each vertex, and then for each pair 0, or one more than the kind of its edge.
    filling: &'f [u64],
}

impl Sketch<'_> {
    /// The kind of each vertex.
    pub fn vertices(self) -> impl Iterator<Item = usize> {
        self.filling[..self.vertices]
            .iter()
            .map(|&kind| kind as usize)
    }

    /// The ends of each edge, the lower first, and its kind.
    pub fn edges(self) -> impl Iterator<Item = ([u32; 2], usize)> {
        pairs(self.vertices)
            .zip(&self.filling[self.vertices..])
            .filter(|&(_, &choice)| choice > 0)
            .map(|(ends, &choice)| (ends.map(|end| end as u32), choice as usize - 1))
    }
}

fn pairs(vertices: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..vertices).flat_map(|to| (0..to).map(move |from| [from, to]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(graphs: Graphs) -> usize {
        graphs.family(|_| Some(())).unwrap().positions().count()
    }

    #[test]
    fn each_isomorphism_class_comes_once() {
        let plain: Vec<_> = (1..=6).map(|n| count(Graphs::on(n))).collect();
        assert_eq!(plain, [1, 2, 4, 11, 34, 156]);
        // Marking the neighbours of the root turns a rooted graph into a two-coloured one.
        for n in 1..=4 {
            let coloured = count(Graphs::on(n).vertex_kinds(2));
            assert_eq!(count(Graphs::on(n + 1).rooted()), coloured);
        }
        assert_eq!(count(Graphs::on(3).edge_kinds(2)), 10);
    }
}
