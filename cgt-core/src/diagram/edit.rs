//! What each edit makes of a picture.

use super::text::number;
use crate::Player;
use crate::game::picture::{Board, Place, Shape};
use crate::game::{Edge, Picture, Tile, Vertex, graph};

const OWNERS: [Option<Player>; 3] = [Some(Player::Left), Some(Player::Right), None];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Change,
    Swap,
    Grow,
    Join,
    Erase,
    Add,
    Remove,
    AddRow,
    RemoveRow,
    AddColumn,
    RemoveColumn,
}

impl Edit {
    /// Whether this may be done at `place` in `shape`.
    pub(super) fn takes(self, place: Place, shape: &Shape) -> bool {
        match place {
            Place::Cell(..) => matches!(self, Self::Change | Self::Swap),
            Place::Heap(_) => self == Self::Grow,
            Place::Counter(..) => self == Self::Erase,
            Place::Vertex(_) => {
                matches!(self, Self::Change | Self::Grow | Self::Join | Self::Erase)
            }
            Place::Edge(_) => {
                self == Self::Erase || self == Self::Change && matches!(shape, Shape::Grounded(_))
            }
            Place::Joint(_) => matches!(self, Self::Grow | Self::Join),
        }
    }

    /// What this may make of `shape`, the likeliest first. A cell may hold any of `tiles`.
    pub(super) fn results(self, shape: &Shape, places: &[Place], tiles: &[Tile]) -> Vec<Shape> {
        match shape {
            Shape::Text(_) => Vec::new(),
            Shape::Grid(board) => self.on_grid(board, places, tiles),
            Shape::Heaps(sizes) => Vec::from_iter(self.in_heaps(sizes.clone(), places)),
            Shape::Graph(vertices, edges) => self.on_graph(vertices, edges, places),
            Shape::Grounded(edges) => self.on_ground(edges, places),
        }
    }

    fn on_grid(self, board: &Board, places: &[Place], tiles: &[Tile]) -> Vec<Shape> {
        let (rows, columns) = (board.rows, board.columns);
        let with = |changes: &[((usize, usize), Tile)]| {
            let tile = |row, column| {
                let change = changes.iter().find(|(cell, _)| *cell == (row, column));
                change.map_or_else(|| board.tile(row, column), |&(_, tile)| tile)
            };
            Picture::grid(rows, columns, tile).shape
        };
        let resized = |new_rows: usize, new_columns: usize| {
            let filled = |&fill: &Tile| {
                let tile = |row, column| match row < rows && column < columns {
                    true => board.tile(row, column),
                    false => fill,
                };
                Picture::grid(new_rows, new_columns, tile).shape
            };
            let is_board = |_: &&Tile| new_rows > 0 && new_columns > 0;
            tiles.iter().filter(is_board).map(filled).collect()
        };
        match (self, places) {
            (Self::Change, &[Place::Cell(row, column)]) => (after(tiles, board.tile(row, column)))
                .map(|tile| with(&[((row, column), tile)]))
                .collect(),
            (Self::Swap, &[Place::Cell(a, b), Place::Cell(c, d)]) => {
                vec![with(&[
                    ((a, b), board.tile(c, d)),
                    ((c, d), board.tile(a, b)),
                ])]
            }
            (Self::AddRow, []) => resized(rows + 1, columns),
            (Self::RemoveRow, []) => resized(rows.saturating_sub(1), columns),
            (Self::AddColumn, []) => resized(rows, columns + 1),
            (Self::RemoveColumn, []) => resized(rows, columns.saturating_sub(1)),
            _ => Vec::new(),
        }
    }

    fn in_heaps(self, mut sizes: Vec<u64>, places: &[Place]) -> Option<Shape> {
        match (self, places) {
            (Self::Grow, &[Place::Heap(heap)]) => sizes[heap] = sizes[heap].checked_add(1)?,
            (Self::Erase, &[Place::Counter(heap, under)]) => sizes[heap] = under,
            (Self::Add, []) => sizes.push(1),
            (Self::Remove, []) if sizes.len() > 1 => sizes.truncate(sizes.len() - 1),
            _ => return None,
        }
        Some(Shape::Heaps(sizes))
    }

    fn on_graph(self, vertices: &[Vertex], edges: &[Edge], places: &[Place]) -> Vec<Shape> {
        let (mut vertices, mut edges) = (vertices.to_vec(), edges.to_vec());
        let highest = vertices.iter().filter_map(number).max();
        let new = Vertex::new(highest.map_or(0, |highest| u128::from(highest) + 1));
        match (self, places) {
            (Self::Change, &[Place::Vertex(index)]) => {
                let owners = after(&OWNERS, vertices[index].owner);
                let coloured = |owner| {
                    vertices[index].owner = owner;
                    Shape::Graph(vertices.clone(), edges.clone())
                };
                return owners.map(coloured).collect();
            }
            (Self::Add, []) => vertices.push(new),
            (Self::Grow, &[Place::Vertex(index)]) => {
                edges.push(Edge::new(index, vertices.len()));
                vertices.push(new);
            }
            (Self::Join, &[Place::Vertex(from), Place::Vertex(to)]) if from != to => {
                match edges.iter().position(|edge| edge.joins(from, to)) {
                    Some(index) => drop(edges.remove(index)),
                    None => edges.push(Edge::new(from, to)),
                }
            }
            (Self::Erase, &[Place::Edge(index)]) => drop(edges.remove(index)),
            (Self::Erase, &[Place::Vertex(index)]) => {
                vertices.remove(index);
                edges.retain(|edge| !edge.ends.contains(&index));
                for end in edges.iter_mut().flat_map(|edge| &mut edge.ends) {
                    *end -= usize::from(*end > index);
                }
            }
            _ => return Vec::new(),
        }
        vec![Shape::Graph(vertices, edges)]
    }

    fn on_ground(self, edges: &[Edge], places: &[Place]) -> Vec<Shape> {
        let with = |new: Edge| {
            let owned = |owner| [edges, &[new.clone().owned_by(owner)]].concat();
            OWNERS.map(owned).map(Shape::Grounded).into()
        };
        match (self, places) {
            (Self::Change, &[Place::Edge(index)]) => {
                let coloured = |owner| {
                    let mut edges = edges.to_vec();
                    edges[index].owner = owner;
                    Shape::Grounded(edges)
                };
                after(&OWNERS, edges[index].owner).map(coloured).collect()
            }
            (Self::Grow, &[Place::Joint(joint)]) => {
                let is_free = |new: &usize| !edges.iter().any(|edge| edge.ends.contains(new));
                let new = (1..).find(is_free).unwrap_or_default();
                with(Edge::new(joint, new))
            }
            (Self::Join, &[Place::Joint(from), Place::Joint(to)]) => with(Edge::new(from, to)),
            (Self::Erase, &[Place::Edge(index)]) => {
                let rest = [&edges[..index], &edges[index + 1..]].concat();
                vec![Shape::Grounded(standing(rest))]
            }
            _ => Vec::new(),
        }
    }
}

/// The others of `all`, from the one after `current` round to the one before it.
fn after<T: Copy + PartialEq>(all: &[T], current: T) -> impl Iterator<Item = T> + use<'_, T> {
    let next = all
        .iter()
        .position(|&it| it == current)
        .map_or(0, |it| it + 1);
    let turned = all[next..].iter().chain(&all[..next]).copied();
    turned.filter(move |&it| it != current)
}

/// The edges that have a path to the ground.
fn standing(mut edges: Vec<Edge>) -> Vec<Edge> {
    let joints: Vec<usize> = [0]
        .into_iter()
        .chain(edges.iter().flat_map(|it| it.ends))
        .collect();
    let index = |end| {
        joints
            .iter()
            .position(|&joint| joint == end)
            .unwrap_or_default()
    };
    let ends = edges
        .iter()
        .map(|edge| edge.ends.map(|end| index(end) as u32));
    let components = graph::components(joints.len(), ends);
    edges.retain(|edge| components[index(edge.ends[0])] == components[0]);
    edges
}
