//! Coloured edges, and what the rules ask of a list of them.

use cgt_core::Player;
use cgt_core::game::graph;
use foldhash::HashMap;

/// The vertex that every edge must be connected to.
pub(crate) const GROUND: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Colour {
    Blue,
    Red,
    Green,
}

impl Colour {
    pub(crate) const ALL: [Self; 3] = [Self::Blue, Self::Red, Self::Green];

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'L' | 'B' => Some(Self::Blue),
            'R' => Some(Self::Red),
            'E' | 'G' => Some(Self::Green),
            _ => None,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::Blue => 'L',
            Self::Red => 'R',
            Self::Green => 'E',
        }
    }

    /// The only player who may cut this colour, or `None` if both may.
    pub(crate) fn owner(self) -> Option<Player> {
        match self {
            Self::Blue => Some(Player::Left),
            Self::Red => Some(Player::Right),
            Self::Green => None,
        }
    }

    pub(crate) fn is_cut_by(self, player: Player) -> bool {
        self.owner() != Some(player.opponent())
    }

    pub(crate) fn swapped(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
            Self::Green => Self::Green,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edge {
    pub(crate) ends: [u32; 2],
    pub(crate) colour: Colour,
}

impl Edge {
    /// The far end, seen from the end `vertex`.
    pub(crate) fn across(self, vertex: u32) -> u32 {
        self.ends[0] ^ self.ends[1] ^ vertex
    }
}

/// The edges of a stalk that stands on `foot`, with new vertices numbered from `next`.
pub(crate) fn stalk_on(foot: u32, next: u32, colours: &[Colour]) -> impl Iterator<Item = Edge> {
    (next..).zip(colours).map(move |(top, &colour)| Edge {
        ends: [if top == next { foot } else { top - 1 }, top],
        colour,
    })
}

/// Edges whose vertices are `0..names.len()`, numbered as they first appear after the root, 0.
pub(crate) struct Numbered {
    pub(crate) edges: Vec<Edge>,
    /// What each vertex was called before.
    pub(crate) names: Vec<u32>,
}

impl Numbered {
    pub(crate) fn new(root: u32, edges: impl IntoIterator<Item = Edge>) -> Self {
        let mut edges: Vec<Edge> = edges.into_iter().collect();
        // Names are mostly small enough to index a table, which is several times faster than hashing.
        let mut small = vec![None; 2 * edges.len() + 32];
        let mut large = HashMap::default();
        let mut names = Vec::with_capacity(edges.len() + 1);
        let mut number = |name: u32| {
            let known = match small.get_mut(name as usize) {
                Some(known) => known,
                None => large.entry(name).or_insert(None),
            };
            *known.get_or_insert_with(|| {
                names.push(name);
                names.len() as u32 - 1
            })
        };
        number(root);
        for edge in &mut edges {
            edge.ends = edge.ends.map(&mut number);
        }
        Self { edges, names }
    }

    pub(crate) fn on_ground(edges: &[Edge]) -> Self {
        Self::new(GROUND, edges.iter().copied())
    }

    /// For each edge, whether a path joins it to the root.
    pub(crate) fn standing(self) -> impl Iterator<Item = bool> {
        let ends = self.edges.iter().map(|edge| edge.ends);
        let components = graph::components(self.names.len(), ends);
        (self.edges.into_iter()).map(move |edge| components[edge.ends[0] as usize] == 0)
    }
}

/// The index of the first edge that does not reach the ground.
pub(crate) fn first_floating(edges: &[Edge]) -> Option<usize> {
    Numbered::on_ground(edges)
        .standing()
        .position(|stands| !stands)
}
