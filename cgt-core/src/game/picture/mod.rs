//! The vocabulary in which a game says what a position looks like.

mod after;
mod lowest;
mod place;

use std::sync::Arc;

use self::after::Domino;
pub(crate) use self::place::Place;
use crate::Player;

/// A picture keeps about this many vertices of a graph, or edges on the ground. No figure shows as many.
const MAX_KEPT: usize = 1024;

/// What a position looks like: a grid, some heaps, a graph, or just text.
///
/// A picture says what is there and nothing about how it is drawn. The [`render`](crate::render)
/// module turns it into terminal art, SVG and TikZ, and cuts it down when it is too large.
///
/// ```
/// use cgt_core::Player;
/// use cgt_core::game::{Edge, Picture, Tile, Vertex};
///
/// let strip = Picture::grid(1, 3, |_row, column| match column {
///     0 => Tile::Piece(Player::Left, 'x'),
///     1 => Tile::Empty,
///     _ => Tile::Piece(Player::Right, 'o'),
/// });
/// let heaps = Picture::heaps([3, 4, 5]).with_caption("take one or two");
/// let stalk = Picture::grounded([
///     Edge::new(0, 1).owned_by(Player::Left),
///     Edge::new(1, 2).owned_by(Player::Right),
/// ]);
/// let path = Picture::graph([Vertex::new("a"), Vertex::new("b")], [Edge::new(0, 1)]);
/// # let _ = (strip, heaps, stalk, path);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) shape: Shape,
    pub(crate) caption: Option<String>,
    pub(crate) omitted: Omitted,
    /// The graph that moves have left this one of.
    pub(crate) start: Option<Arc<Picture>>,
}

/// How much of a huge graph its picture does not keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Omitted {
    pub(crate) vertices: usize,
    pub(crate) edges: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Text(String),
    Grid(Board),
    Heaps(Vec<u64>),
    Graph(Vec<Vertex>, Vec<Edge>),
    Grounded(Vec<Edge>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) tiles: Vec<Tile>,
    /// Those that have been played, in a game that has dominoes. Their tiles are blocked.
    dominoes: Option<Vec<Domino>>,
}

impl Board {
    pub(crate) fn tile(&self, row: usize, column: usize) -> Tile {
        self.tiles[row * self.columns + column]
    }
}

impl Picture {
    fn new(shape: Shape) -> Self {
        Self {
            shape,
            caption: None,
            omitted: Omitted::default(),
            start: None,
        }
    }

    /// Text, shown as it is. This is the picture of a game that describes no other.
    pub fn text(text: impl Into<String>) -> Self {
        Self::new(Shape::Text(text.into()))
    }

    /// A board whose cell at `(row, column)`, counted from 0 at the top left, is `tile(row, column)`.
    ///
    /// The columns are labelled with letters, and the rows with numbers from 1 at the top.
    pub fn grid(rows: usize, columns: usize, mut tile: impl FnMut(usize, usize) -> Tile) -> Self {
        let tiles = (0..rows)
            .flat_map(|row| (0..columns).map(move |column| (row, column)))
            .map(|(row, column)| tile(row, column))
            .collect();
        Self::new(Shape::Grid(Board {
            rows,
            columns,
            tiles,
            dominoes: None,
        }))
    }

    /// Heaps of counters, given by their sizes.
    pub fn heaps(sizes: impl IntoIterator<Item = u64>) -> Self {
        Self::new(Shape::Heaps(sizes.into_iter().collect()))
    }

    /// A graph whose edges name their ends by index into `vertices`.
    ///
    /// An edge with an end that is not among the vertices is left out.
    pub fn graph(
        vertices: impl IntoIterator<Item = Vertex>,
        edges: impl IntoIterator<Item = Edge>,
    ) -> Self {
        let mut rest = vertices.into_iter().fuse();
        let vertices: Vec<Vertex> = rest.by_ref().take(MAX_KEPT).collect();
        let mut omitted = Omitted {
            vertices: rest.count(),
            edges: 0,
        };
        let mut kept = Vec::new();
        for edge in edges {
            let last = edge.ends[0].max(edge.ends[1]);
            if last < vertices.len() {
                kept.push(edge);
            } else if last - vertices.len() < omitted.vertices {
                omitted.edges += 1;
            }
        }
        Self {
            omitted,
            ..Self::new(Shape::Graph(vertices, kept))
        }
    }

    /// A graph that stands on the ground, which is vertex 0.
    ///
    /// The other vertices may have any numbers, and are drawn as plain joints. Loops and parallel
    /// edges are allowed. An edge with no path to the ground is left out.
    pub fn grounded(edges: impl IntoIterator<Item = Edge>) -> Self {
        let mut rest = edges.into_iter();
        let mut kept: Vec<Edge> = rest.by_ref().take(MAX_KEPT).collect();
        let mut omitted = Omitted::default();
        if kept.len() == MAX_KEPT {
            (kept, omitted.edges) = lowest::lowest(kept.into_iter().chain(rest), MAX_KEPT);
        }
        Self {
            omitted,
            ..Self::new(Shape::Grounded(kept))
        }
    }

    /// Adds a short line under the picture, for a rule that the picture cannot show.
    #[must_use]
    pub fn with_caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = Some(caption.into());
        self
    }
}

/// What a cell of a [grid](Picture::grid) holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Empty,
    /// A cell that is out of play.
    Blocked,
    /// A player's piece, with the letter that stands for it in the position's text.
    Piece(Player, char),
    /// A piece that belongs to neither player, with its letter.
    Neutral(char),
}

/// A vertex of a [graph](Picture::graph).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vertex {
    pub(crate) label: String,
    pub(crate) owner: Option<Player>,
}

impl Vertex {
    /// A vertex that belongs to neither player. Its label should be the name that moves use for it.
    pub fn new(label: impl ToString) -> Self {
        Self {
            label: label.to_string(),
            owner: None,
        }
    }

    /// Gives the vertex to a player, or with `None` to neither.
    #[must_use]
    pub fn owned_by(mut self, owner: impl Into<Option<Player>>) -> Self {
        self.owner = owner.into();
        self
    }
}

/// An edge of a [graph](Picture::graph), or of one [on the ground](Picture::grounded).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub(crate) ends: [usize; 2],
    pub(crate) owner: Option<Player>,
    pub(crate) label: Option<String>,
}

impl Edge {
    /// An edge that belongs to neither player. On the ground, such an edge is green.
    pub fn new(from: usize, to: usize) -> Self {
        Self {
            ends: [from, to],
            owner: None,
            label: None,
        }
    }

    /// Gives the edge to a player, or with `None` to neither.
    #[must_use]
    pub fn owned_by(mut self, owner: impl Into<Option<Player>>) -> Self {
        self.owner = owner.into();
        self
    }

    /// Writes a short label beside the edge: the name of the move that removes it.
    #[must_use]
    pub fn labelled(mut self, label: impl ToString) -> Self {
        self.label = Some(label.to_string());
        self
    }

    pub(crate) fn joins(&self, one: usize, other: usize) -> bool {
        self.ends == [one, other] || self.ends == [other, one]
    }
}
