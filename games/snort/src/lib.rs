//! Snort: the players colour the vertices of a graph, Left blue and Right red, and neighbours may
//! never have different colours.
//!
//! A coloured vertex matters only for the neighbours that it reserves, so a position holds just the
//! vertices that are still in play.
//!
//! ```
//! use cgt_core::{Solver, Store};
//! use cgt_snort::Snort;
//!
//! let store = Store::new();
//! let path: Snort = "0-1,1-2,0:L".parse()?;
//! assert_eq!(Solver::new(&store).value(&path)?.to_string(), "{2|-1}");
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod board;
mod sizes;
mod symmetry;

use cgt_core::game::{self, Family, Picture, Workload, graph};
use cgt_core::{Game, Player, Result, Sign};

pub use board::Snort;

cgt_core::register_game!(
    Snort,
    name = "snort",
    summary = "Colour a vertex of a graph that is not next to one of your opponent's.",
    syntax =
        "A list of edges such as 0-1, and of vertices: 3:L is reserved for Left, 3:R for Right.",
    examples = [
        "0-1,1-2,0:L",
        "0-1,0-2,0-3,3-4",
        "0-1,1-2,2-3,3-4,4-5,0-5,1-4,2:R"
    ],
);

impl Game for Snort {
    /// The index of the vertex to colour.
    type Move = u32;

    fn parse(text: &str) -> Result<Self> {
        Self::from_text(text)
    }

    fn reading_note(&self, text: &str) -> Option<String> {
        graph::reading_note(text)
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = u32> {
        let vertices = (0..).zip(&self.vertices);
        vertices.filter_map(move |(index, vertex)| {
            (vertex.owner != Some(player.opponent())).then_some(index)
        })
    }

    fn play(&self, player: Player, coloured: u32) -> Self {
        let mut vertices: Vec<_> = self.vertices.iter().copied().map(Some).collect();
        vertices[coloured as usize] = None;
        for [a, b] in self.edges.iter().filter(|ends| ends.contains(&coloured)) {
            // A neighbour is reserved for the player, and out of play if it was the opponent's.
            let neighbour = &mut vertices[(a ^ b ^ coloured) as usize];
            neighbour.take_if(|vertex| vertex.owner.replace(player) == Some(player.opponent()));
        }
        self.induced(&vertices)
    }

    fn move_name(&self, _: Player, vertex: u32) -> String {
        format!("v{}", self.vertices[vertex as usize].name)
    }

    /// An edge between two vertices that are reserved for the same player forbids nothing.
    fn split(&self, part: impl FnMut(Self)) {
        let binds = |ends: &[u32; 2]| {
            let [a, b] = ends.map(|end| self.vertices[end as usize].owner);
            a.is_none() || a != b
        };
        let edges = self.edges.iter().copied().filter(binds);
        let components = graph::components(self.vertices.len(), edges.clone());
        let mut parts = Vec::new();
        let mut indices = Vec::with_capacity(components.len());
        for (&vertex, &component) in self.vertices.iter().zip(&components) {
            if component as usize == parts.len() {
                parts.push(Self::numbered([], []));
            }
            let vertices = &mut parts[component as usize].vertices;
            indices.push(vertices.len() as u32);
            vertices.push(vertex);
        }
        for ends in edges {
            let home = &mut parts[components[ends[0] as usize] as usize];
            home.edges.push(ends.map(|end| indices[end as usize]));
        }
        parts.into_iter().for_each(part);
    }

    fn normalize(self) -> (Self, Sign) {
        symmetry::normal_form(&self)
    }

    fn key(&self) -> Option<u64> {
        symmetry::key(self)
    }

    fn picture(&self) -> Picture {
        let vertices = self.vertices.iter();
        Picture::graph(
            vertices.map(|vertex| {
                game::Vertex::new(format!("v{}", vertex.name)).owned_by(vertex.owner)
            }),
            self.edges
                .iter()
                .map(|&[a, b]| game::Edge::new(a as usize, b as usize)),
        )
    }

    fn family(size: &str) -> Result<Family<Self>> {
        sizes::family(size)
    }

    fn workloads() -> Vec<Workload> {
        sizes::workloads()
    }
}
