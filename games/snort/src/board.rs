//! The graph that is still in play, and its text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use cgt_core::game::graph::{self, Item};
use cgt_core::{Error, Player, Result};

const EMPTY: &str = ".";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Vertex {
    /// Its number in the text.
    pub(crate) name: u32,
    /// The only player who may still colour it, or `None` if both may.
    pub(crate) owner: Option<Player>,
}

/// A Snort position: the vertices that someone may still colour, and the edges between them.
///
/// It is written as a list of edges and vertices. `0-1,1-2,0:L,5` is a path whose end 0 is reserved
/// for Left, beside a lone vertex 5. `.` is the empty graph. Moves are named like `v2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snort {
    /// In the order of their names.
    pub(crate) vertices: Vec<Vertex>,
    /// Pairs of indices into `vertices`, the lower first, in rising order.
    pub(crate) edges: Vec<[u32; 2]>,
}

impl Snort {
    /// The vertices are named from 0 up. The edges may come in any order, but each only once.
    pub(crate) fn numbered(
        owners: impl IntoIterator<Item = Option<Player>>,
        edges: impl IntoIterator<Item = [u32; 2]>,
    ) -> Self {
        let vertices = (0..)
            .zip(owners)
            .map(|(name, owner)| Vertex { name, owner });
        let mut edges: Vec<_> = edges
            .into_iter()
            .map(|[a, b]| [a.min(b), a.max(b)])
            .collect();
        edges.sort_unstable();
        Self {
            vertices: vertices.collect(),
            edges,
        }
    }

    /// The graph on those of the vertices that are `Some`.
    pub(crate) fn induced(&self, vertices: &[Option<Vertex>]) -> Self {
        let mut count = 0;
        let next_index = |vertex: &Option<Vertex>| {
            count += u32::from(vertex.is_some());
            vertex.map(|_| count - 1)
        };
        let indices: Vec<_> = vertices.iter().map(next_index).collect();
        let kept = |&[a, b]: &[u32; 2]| Some([indices[a as usize]?, indices[b as usize]?]);
        Self {
            vertices: vertices.iter().flatten().copied().collect(),
            edges: self.edges.iter().filter_map(kept).collect(),
        }
    }

    pub(crate) fn from_text(text: &str) -> Result<Self> {
        if text.trim() == EMPTY {
            return Ok(Self::numbered([], []));
        }
        let (mut owners, mut edges, mut lone) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        for item in graph::parse(text)? {
            let vertex = item.vertex();
            let fail = |message: String| Err(Error::input(message).at(item.span()));
            let owner = owners.entry(vertex).or_insert(None);
            match (item.edge(), read_owner(&item)?) {
                (Some([from, to]), _) if from == to => return fail("Snort has no loops".into()),
                (Some([from, to]), _) => {
                    owners.entry(to).or_insert(None);
                    edges.insert([from.min(to), from.max(to)]);
                }
                (None, Some(player)) if owner.replace(player) == Some(player.opponent()) => {
                    return fail(format!("vertex {vertex} is reserved for both players"));
                }
                // Pairs without a dash, as in `0 1, 1 2`, must not pass for lone vertices.
                (None, None) if !lone.insert(vertex) => {
                    return fail(format!("vertex {vertex} is listed twice"))
                        .map_err(|error| error.with_hint("write an edge with a dash, like `0-1`"));
                }
                (None, _) => {}
            }
        }
        if owners.is_empty() {
            return Err(Error::input("expected a graph")
                .at(0..text.len())
                .with_hint("write edges like `0-1,1-2`, or `.` for the empty graph"));
        }
        let vertices: Vec<_> = owners
            .into_iter()
            .map(|(name, owner)| Vertex { name, owner })
            .collect();
        let index = |name| vertices.partition_point(|vertex| vertex.name < name) as u32;
        let edges = edges.into_iter().map(|ends| ends.map(index)).collect();
        Ok(Self { vertices, edges })
    }
}

fn read_owner(item: &Item<'_>) -> Result<Option<Player>> {
    let message = match (item.label(), item.edge()) {
        (None, _) => return Ok(None),
        (Some("L" | "l"), None) => return Ok(Some(Player::Left)),
        (Some("R" | "r"), None) => return Ok(Some(Player::Right)),
        (Some(_), None) => "a vertex is reserved for L or R",
        (Some(_), Some(_)) => "an edge has no colour in Snort",
    };
    let hint = "reserve a vertex in an item of its own, like `0-1,1:L`";
    Err(Error::input(message).at(item.label_span()).with_hint(hint))
}

impl fmt::Display for Snort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.vertices.is_empty() {
            return f.write_str(EMPTY);
        }
        let mut is_lone = vec![true; self.vertices.len()];
        let mut comma = "";
        for ends in &self.edges {
            let [from, to] = ends.map(|end| {
                is_lone[end as usize] = false;
                self.vertices[end as usize].name
            });
            write!(f, "{comma}{from}-{to}")?;
            comma = ",";
        }
        for (&Vertex { name, owner }, is_lone) in self.vertices.iter().zip(is_lone) {
            match owner {
                Some(Player::Left) => write!(f, "{comma}{name}:L")?,
                Some(Player::Right) => write!(f, "{comma}{name}:R")?,
                None if is_lone => write!(f, "{comma}{name}")?,
                None => continue,
            }
            comma = ",";
        }
        Ok(())
    }
}
