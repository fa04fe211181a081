//! The places of a picture, in words.

use crate::Player;
use crate::game::picture::{Place, Shape};
use crate::game::{Cell, Tile};

pub(super) fn of(place: Place, shape: &Shape) -> String {
    let whose = |owner: Option<Player>| owner.map_or(String::new(), |it| format!(", {it}'s"));
    match (place, shape) {
        (Place::Cell(row, column), Shape::Grid(board)) => {
            let content = match board.tile(row, column) {
                Tile::Empty => "empty".into(),
                Tile::Blocked => "blocked".into(),
                Tile::Piece(owner, letter) => format!("{owner}'s {letter}"),
                Tile::Neutral(letter) => letter.into(),
            };
            format!("{}, {content}", Cell::new(row, column))
        }
        (Place::Heap(heap), Shape::Heaps(sizes)) => {
            format!("heap {}, of {}", heap + 1, sizes[heap])
        }
        (Place::Counter(heap, under), _) => format!("counter {} of heap {}", under + 1, heap + 1),
        (Place::Vertex(index), Shape::Graph(vertices, _)) => {
            let vertex = &vertices[index];
            format!("vertex {}{}", vertex.label, whose(vertex.owner))
        }
        (Place::Edge(index), Shape::Graph(vertices, edges)) => {
            let [from, to] = edges[index].ends.map(|end| &vertices[end].label);
            format!("edge {from}-{to}{}", whose(edges[index].owner))
        }
        (Place::Edge(index), Shape::Grounded(edges)) => {
            let edge = &edges[index];
            let [from, to] = edge.ends;
            let label = (edge.label.clone()).unwrap_or_else(|| format!("{from}-{to}"));
            format!("edge {label}{}", whose(edge.owner))
        }
        (Place::Joint(0), _) => "the ground".into(),
        (Place::Joint(joint), _) => format!("joint {joint}"),
        _ => unreachable!("a place comes from the drawing of its own shape"),
    }
}
