//! Graphs with no ground.

use foldhash::HashMap;

use super::piece;
use super::wires::{self, Wire};
use crate::game::picture::{Place, Shape};
use crate::game::{Edge, Picture, Vertex};
use crate::render::layout::{Point, board_places, neighbours, spread_out};
use crate::render::scene::{Area, Ink, Pen, Scene};
use crate::render::words::{graph_note, shortened};

const MAX_VERTICES: usize = 64;
const MAX_EDGES: usize = 300;
/// More edges than this are drawn thin.
const DENSE: usize = 120;
const EDGE_LENGTH: f64 = 66.0;
const RADIUS: f64 = 15.0;

pub(super) fn draw<'a>(
    vertices: &[Vertex],
    edges: &'a [Edge],
    picture: &Picture,
) -> (Scene, Option<String>) {
    let shown = &vertices[..count_shown(vertices, edges)];
    let width = if edges.len() > DENSE { 0.8 } else { 1.6 };
    let wire = |edge: &'a Edge| Wire {
        edge: edges.element_offset(edge).expect("it is one of these"),
        ends: edge.ends,
        label: edge.label.as_deref(),
        pen: (edge.owner).map_or(Ink::Grey.pen(width), |owner| Pen::of(Some(owner), 3.0)),
        arches: false,
    };
    let wires: Vec<Wire> = among(edges, shown.len())
        .take(MAX_EDGES)
        .map(wire)
        .collect();
    let kept = picture
        .start
        .as_deref()
        .and_then(|start| kept_places(shown, start));
    let (places, vacated) = kept.unwrap_or_else(|| (places(vertices, edges), Vec::new()));

    let mut scene = Scene::default();
    for place in vacated {
        scene.disc(place, 3.0, Ink::Silver, None);
        scene.include(place, RADIUS + 1.0);
    }
    wires::draw(&mut scene, &places, RADIUS, &wires);
    for (index, (vertex, &place)) in shown.iter().zip(&places).enumerate() {
        scene.target(Place::Vertex(index), Area::disc(place, RADIUS + 5.0));
        let label = shortened(&vertex.label, 8);
        piece(&mut scene, place, RADIUS, vertex.owner, &label);
    }
    let counts = ([shown.len(), vertices.len()], [wires.len(), edges.len()]);
    (scene, graph_note(counts.0, counts.1, picture.omitted))
}

/// The edges between the first `count` vertices.
fn among(edges: &[Edge], count: usize) -> impl Iterator<Item = &Edge> {
    edges
        .iter()
        .filter(move |edge| edge.ends.iter().all(|&end| end < count))
}

/// The first vertices are drawn with all the edges between them, so that no edge seems to be missing.
fn count_shown(vertices: &[Vertex], edges: &[Edge]) -> usize {
    let fits = |&count: &usize| count <= 2 || among(edges, count).nth(MAX_EDGES).is_none();
    (0..=vertices.len().min(MAX_VERTICES))
        .rfind(fits)
        .unwrap_or(0)
}

/// The places of the vertices that are shown.
fn places(vertices: &[Vertex], edges: &[Edge]) -> Vec<Point> {
    let (all, shown) = (vertices.len(), count_shown(vertices, edges));
    let lists = |count, most| neighbours(count, among(edges, count).take(most).map(|it| it.ends));
    // The first vertices of a board would not be known for part of one.
    let whole = (shown < all).then(|| board_places(&lists(all, usize::MAX)));
    let places = whole
        .flatten()
        .unwrap_or_else(|| spread_out(&lists(shown, MAX_EDGES)));
    places[..shown].iter().map(|&it| it * EDGE_LENGTH).collect()
}

/// Where the vertices were at the `start`, and where those were that have gone. They are known by
/// their labels, so there is no answer if one is new or is used twice.
fn kept_places(vertices: &[Vertex], start: &Picture) -> Option<(Vec<Point>, Vec<Point>)> {
    let Shape::Graph(old, edges) = &start.shape else {
        return None;
    };
    let mut left: Vec<Option<Point>> = places(old, edges).into_iter().map(Some).collect();
    let labels = old[..left.len()].iter().map(|vertex| vertex.label.as_str());
    let indices: HashMap<&str, usize> = labels.zip(0..).collect();
    if indices.len() < left.len() {
        return None;
    }
    let kept = |vertex: &Vertex| left[*indices.get(vertex.label.as_str())?].take();
    let kept = vertices.iter().map(kept).collect::<Option<_>>()?;
    Some((kept, left.into_iter().flatten().collect()))
}
