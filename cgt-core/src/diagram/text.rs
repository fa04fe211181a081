//! From a picture back to a position, through the text that games usually have for such a picture.

use itertools::Itertools;

use crate::game::picture::Shape;
use crate::game::{Edge, Picture, Tile, Vertex};
use crate::registry::Position;
use crate::{Error, Player, Result, sort};

/// Reads positions of one game, under the rules of one position.
pub(super) struct Reader<'a> {
    position: &'a Position,
    caption: &'a Option<String>,
    /// What stands before the usual text, such as the code of an octal game.
    rules: String,
}

impl<'a> Reader<'a> {
    /// `None` if the game does not read the usual text of this very picture.
    pub(super) fn new(position: &'a Position, picture: &'a Picture) -> Option<Self> {
        let (own, usual) = (position.to_string(), usual(&picture.shape)?);
        let reader = Self {
            position,
            caption: &picture.caption,
            rules: own.strip_suffix(&usual).unwrap_or_default().to_owned(),
        };
        reader.read(&picture.shape).is_ok().then_some(reader)
    }

    /// The position that looks like this. A game may read the text otherwise than it is meant, so the
    /// picture of what it has read is checked.
    pub(super) fn read(&self, shape: &Shape) -> Result<Position> {
        let (game, wanted) = (self.position.game(), usual(shape));
        let unlike = || Error::input(format!("{} has no such position", game.name()));
        let read = |text: &String| {
            let position = game.parse(&format!("{}{text}", self.rules))?;
            let picture = position.picture();
            let is_like = usual(&picture.shape) == wanted && picture.caption == *self.caption;
            is_like.then_some(position).ok_or_else(unlike)
        };
        match stalk(shape).as_ref().map(read) {
            Some(Ok(position)) => Ok(position),
            _ => read(wanted.as_ref().ok_or_else(unlike)?),
        }
    }
}

/// Rows of cells, a list of sizes, or a list of edges. Pictures that look alike have one text.
fn usual(shape: &Shape) -> Option<String> {
    Some(match shape {
        Shape::Text(_) => return None,
        Shape::Grid(board) => {
            let row = |row: &[Tile]| String::from_iter(row.iter().map(symbol));
            board.tiles.chunks(board.columns.max(1)).map(row).join("|")
        }
        Shape::Heaps(sizes) => sizes.iter().join(","),
        Shape::Graph(vertices, _) if vertices.is_empty() => ".".into(),
        Shape::Graph(vertices, edges) => edge_list(vertices, edges)?,
        Shape::Grounded(edges) if edges.is_empty() => "0".into(),
        Shape::Grounded(edges) => {
            let item = |it: &Edge| format!("{}-{}:{}", it.ends[0], it.ends[1], letter(it.owner));
            edges.iter().map(item).join(",")
        }
    })
}

fn symbol(tile: &Tile) -> char {
    match *tile {
        Tile::Empty => '.',
        Tile::Blocked => '#',
        Tile::Piece(_, letter) | Tile::Neutral(letter) => letter,
    }
}

fn letter(owner: Option<Player>) -> char {
    match owner {
        Some(Player::Left) => 'L',
        Some(Player::Right) => 'R',
        None => 'E',
    }
}

/// The number that a label such as `v3` ends in.
pub(super) fn number(vertex: &Vertex) -> Option<u64> {
    let digits = vertex.label.trim_start_matches(|c: char| !c.is_numeric());
    digits.parse().ok()
}

fn edge_list(vertices: &[Vertex], edges: &[Edge]) -> Option<String> {
    let numbers: Vec<u64> = vertices.iter().map(number).collect::<Option<_>>()?;
    let ends = |edge: &Edge| {
        let [from, to] = edge.ends.map(|end| numbers[end]);
        (from.min(to), from.max(to), edge.owner)
    };
    let mut ends = Vec::from_iter(edges.iter().map(ends));
    sort::by_key(&mut ends, |&(from, to, _)| (from, to));
    let mark =
        |owner: Option<Player>| owner.map_or(String::new(), |_| format!(":{}", letter(owner)));
    let joined = ends
        .iter()
        .map(|&(from, to, owner)| format!("{from}-{to}{}", mark(owner)));
    let is_alone = |index| !edges.iter().any(|edge| edge.ends.contains(&index));
    let listed = (0..vertices.len())
        .filter(|&index| vertices[index].owner.is_some() || is_alone(index))
        .map(|index| format!("{}{}", numbers[index], mark(vertices[index].owner)));
    Some(joined.chain(listed).join(","))
}

/// A stalk reads better as its letters than as a list of edges.
fn stalk(shape: &Shape) -> Option<String> {
    let Shape::Grounded(edges) = shape else {
        return None;
    };
    let letter =
        |(edge, low): (&Edge, _)| (edge.ends == [low, low + 1]).then(|| letter(edge.owner));
    edges.iter().zip(0..).map(letter).collect()
}
