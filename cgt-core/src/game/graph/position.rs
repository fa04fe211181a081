//! The graph that a game is played on, and the questions that its rules ask.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use smallvec::SmallVec;

use crate::Player;
use crate::game::{Edge, Measure, Picture, Vertex};

/// Up to this many vertices, a set of vertices is the bits of a word.
pub(super) const SMALL: usize = 64;

/// Some vertices, or a number for each vertex. A small graph needs no allocation for it.
pub(super) type List = SmallVec<[u32; SMALL]>;

/// A simple graph whose vertices have names, and may each be reserved for a player.
///
/// A name is the vertex's number in the text, and stays with it as others are deleted. Methods
/// take and give *indices*, which count the vertices from 0 in the order of their names, and panic
/// at an index that the graph does not have.
///
/// ```
/// use cgt_core::game::graph::{Graph, Marks};
///
/// let path = Graph::parse("path(5),4:L", Marks::Allowed)?;
/// let mut parts = Vec::new();
/// path.without([2]).split(|part| parts.push(part.to_string()));
/// assert_eq!(parts, ["0-1", "3-4,4:L"]);
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Graph {
    pub(super) nodes: Box<[Node]>,
    /// The neighbours of each vertex in turn, in rising order, unless the graph is small.
    pub(super) lists: Box<[u32]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node {
    /// The set of its neighbours in a small graph. In a large one, the high and the low half say
    /// where its list starts and ends.
    pub(super) row: u64,
    pub(super) name: u32,
    pub(super) owner: Option<Player>,
}

/// The owners, in the order of their [`kind`]s.
pub(super) const OWNERS: [Option<Player>; 3] = [None, Some(Player::Left), Some(Player::Right)];

#[inline]
pub(super) fn kind(owner: Option<Player>) -> usize {
    match owner {
        None => 0,
        Some(Player::Left) => 1,
        Some(Player::Right) => 2,
    }
}

impl Node {
    #[inline]
    pub(super) fn list(&self) -> Range<usize> {
        (self.row >> 32) as usize..self.row as u32 as usize
    }

    #[inline]
    pub(super) fn with_list(self, start: usize, end: usize) -> Self {
        let row = (start as u64) << 32 | end as u64;
        Self { row, ..self }
    }
}

/// The members of a set, and then those of a list.
#[derive(Clone)]
pub(super) struct Members<'g>(u64, std::slice::Iter<'g, u32>);

#[inline]
pub(super) fn members(set: u64) -> Members<'static> {
    Members(set, [].iter())
}

impl Iterator for Members<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        if self.0 == 0 {
            return self.1.next().copied();
        }
        let first = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl Graph {
    /// The names must rise. The edges join different indices, in any order and with any repeats.
    pub(super) fn new(
        vertices: &mut dyn Iterator<Item = (u32, Option<Player>)>,
        edges: &mut dyn Iterator<Item = [u32; 2]>,
    ) -> Self {
        let node = |(name, owner)| Node {
            row: 0,
            name,
            owner,
        };
        let mut nodes: Box<[Node]> = vertices.map(node).collect();
        if nodes.len() <= SMALL {
            for [a, b] in edges {
                nodes[a as usize].row |= 1 << b;
                nodes[b as usize].row |= 1 << a;
            }
            return Self::small(nodes);
        }
        let mut arcs = Vec::new();
        for [a, b] in edges.map(|ends| ends.map(u64::from)) {
            arcs.extend([a << 32 | b, b << 32 | a]);
        }
        arcs.sort_unstable();
        arcs.dedup();
        let mut end = 0;
        for (index, node) in (0..).zip(&mut nodes) {
            let start = end;
            while arcs.get(end).is_some_and(|arc| arc >> 32 == index) {
                end += 1;
            }
            *node = node.with_list(start, end);
        }
        let lists = arcs.iter().map(|&arc| arc as u32).collect();
        Self { nodes, lists }
    }

    #[inline]
    pub(super) fn small(nodes: Box<[Node]>) -> Self {
        let lists = Box::default();
        Self { nodes, lists }
    }

    #[inline]
    pub(super) fn is_small(&self) -> bool {
        self.nodes.len() <= SMALL
    }

    /// The indices of the vertices.
    #[inline]
    pub fn vertices(&self) -> Range<u32> {
        0..self.nodes.len() as u32
    }

    /// The ends of each edge, the lower first, in rising order.
    pub fn edges(&self) -> impl Iterator<Item = [u32; 2]> {
        self.vertices().flat_map(|low| {
            let higher = self.neighbours(low).filter(move |&high| high > low);
            higher.map(move |high| [low, high])
        })
    }

    /// The neighbours of a vertex, in rising order.
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> + Clone {
        let node = &self.nodes[vertex as usize];
        match self.is_small() {
            true => members(node.row),
            false => Members(0, self.lists[node.list()].iter()),
        }
    }

    /// The number of neighbours of a vertex.
    #[inline]
    pub fn degree(&self, vertex: u32) -> usize {
        let node = &self.nodes[vertex as usize];
        match self.is_small() {
            true => node.row.count_ones() as usize,
            false => node.list().len(),
        }
    }

    /// The number of a vertex in the text.
    #[inline]
    pub fn name(&self, vertex: u32) -> u32 {
        self.nodes[vertex as usize].name
    }

    /// The player that a vertex is reserved for, if any.
    #[inline]
    pub fn owner(&self, vertex: u32) -> Option<Player> {
        self.nodes[vertex as usize].owner
    }

    /// Whether a vertex is not reserved for the opponent of `player`.
    #[inline]
    pub fn is_open_to(&self, player: Player, vertex: u32) -> bool {
        self.owner(vertex) != Some(player.opponent())
    }

    /// Whether `outer` and its neighbours include `inner` and its neighbours, counting only the
    /// vertices that are [open](Self::is_open_to) to `player`.
    #[doc(hidden)]
    pub fn covers(&self, outer: u32, inner: u32, player: Player) -> bool {
        let node = &self.nodes[outer as usize];
        if self.is_small() {
            let around = self.nodes[inner as usize].row | 1 << inner;
            for beyond in members(around & !(node.row | 1 << outer)) {
                if self.is_open_to(player, beyond) {
                    return false;
                }
            }
            return true;
        }
        let list = &self.lists[node.list()];
        let mut around = [inner].into_iter().chain(self.neighbours(inner));
        around.all(|vertex| {
            vertex == outer
                || !self.is_open_to(player, vertex)
                || list.binary_search(&vertex).is_ok()
        })
    }

    pub(super) fn edge_count(&self) -> usize {
        let ends: usize = self.vertices().map(|vertex| self.degree(vertex)).sum();
        ends / 2
    }

    pub(super) fn component_count(&self) -> usize {
        let components = super::components(self.nodes.len(), self.edges());
        components.iter().max().map_or(0, |&last| last as usize + 1)
    }

    /// For [`Game::picture`](crate::Game::picture). Each vertex is labelled with `prefix` and its name.
    pub fn picture(&self, prefix: &str) -> Picture {
        let vertex =
            |node: &Node| Vertex::new(format!("{prefix}{}", node.name)).owned_by(node.owner);
        let edge = |[a, b]: [u32; 2]| Edge::new(a as usize, b as usize);
        Picture::graph(self.nodes.iter().map(vertex), self.edges().map(edge))
    }

    /// For [`Game::measures`](crate::Game::measures), of a game whose positions each hold a `graph`:
    /// `vertices`, `edges`, `max_degree`, `is_connected` and `is_tree`.
    pub fn measures<G: 'static>(graph: fn(&G) -> &Self) -> Vec<Measure<G>> {
        let own = Self::own_measures().into_iter();
        own.map(|measure| measure.through(graph)).collect()
    }

    fn own_measures() -> [Measure<Self>; 5] {
        let count = |name, summary, count: fn(&Self) -> usize| {
            Measure::count(name, summary, move |graph| count(graph) as u64)
        };
        let test = |name, summary, test: fn(&Self) -> bool| Measure::test(name, summary, test);
        [
            count("vertices", "the number of vertices", |graph| {
                graph.nodes.len()
            }),
            count("edges", "the number of edges", Self::edge_count),
            count(
                "max_degree",
                "the most neighbours that a vertex has",
                |graph| {
                    let degrees = graph.vertices().map(|vertex| graph.degree(vertex));
                    degrees.max().unwrap_or(0)
                },
            ),
            test(
                "is_connected",
                "whether the graph has exactly one component",
                |graph| graph.component_count() == 1,
            ),
            test(
                "is_tree",
                "whether the graph is connected and has no cycle",
                |graph| graph.edge_count() + 1 == graph.nodes.len() && graph.component_count() == 1,
            ),
        ]
    }
}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.nodes.len());
        for node in &self.nodes {
            let label = u64::from(node.name) << 2 | kind(node.owner) as u64;
            state.write_u128(u128::from(label) << 64 | u128::from(node.row));
        }
        u32::hash_slice(&self.lists, state);
    }
}
