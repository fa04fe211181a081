//! Which clicks make a move.

use foldhash::HashMap;

use super::Diagram;
use crate::Player;
use crate::game::picture::{Board, Place, Shape};
use crate::game::{Cell, Edge, Vertex};
use crate::registry::Move;

impl Diagram {
    /// For each of these moves of `player` in the position, the runs of clicks that stand for it.
    ///
    /// Several moves may share a run, and a move that touches nothing in the picture has none.
    pub fn clicks(&self, player: Player, moves: &[Move]) -> Vec<Vec<Vec<usize>>> {
        let indices: HashMap<Place, usize> = self.places().zip(0..).collect();
        let labelled = self.labelled_edges(player);
        let clicks = |run: Vec<Place>| run.iter().map(|it| indices.get(it).copied()).collect();
        let runs = |mv: &Move| {
            let runs = match labelled.get(mv.name()) {
                Some(&edge) => vec![vec![edge]],
                None => self.runs(mv),
            };
            let runs = runs.into_iter().filter(|run| !run.is_empty());
            runs.filter_map(clicks).collect()
        };
        moves.iter().map(runs).collect()
    }

    /// The label of an edge names the move that removes it, though perhaps by a shorter name.
    fn labelled_edges(&self, player: Player) -> HashMap<String, Place> {
        let (Shape::Graph(_, edges) | Shape::Grounded(edges)) = &self.picture.shape else {
            return HashMap::default();
        };
        let named = |place| match place {
            Place::Edge(index) => {
                let mv = (self.position).find_move(player, edges[index].label.as_ref()?)?;
                Some((mv.name().to_owned(), place))
            }
            _ => None,
        };
        self.places().filter_map(named).collect()
    }

    fn runs(&self, mv: &Move) -> Vec<Vec<Place>> {
        match (&self.picture.shape, &mv.after().picture().shape) {
            (Shape::Grid(before), Shape::Grid(after)) => on_grid(mv.name(), before, after),
            (Shape::Heaps(before), Shape::Heaps(after)) => in_heaps(before, after),
            (Shape::Graph(vertices, edges), _) => vec![on_graph(mv.name(), vertices, edges)],
            _ => Vec::new(),
        }
    }
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric())
}

/// The cells that the name has, or else those that change. Two may be clicked in either order if
/// they fare alike, as the halves of a domino do, or if the name gives them no order.
fn on_grid(name: &str, before: &Board, after: &Board) -> Vec<Vec<Place>> {
    let is_same_size = (before.rows, before.columns) == (after.rows, after.columns);
    let tiles = |cell: &Cell| {
        let after = is_same_size.then(|| after.tile(cell.row(), cell.column()));
        (before.tile(cell.row(), cell.column()), after)
    };
    let mut cells = Vec::from_iter(words(name).filter_map(Cell::list).flatten());
    cells.retain(|cell| cell.row() < before.rows && cell.column() < before.columns);
    let is_named = !cells.is_empty();
    if !is_named && is_same_size {
        let changed = (0..before.tiles.len()).filter(|&it| before.tiles[it] != after.tiles[it]);
        cells.extend(changed.map(|it| Cell::new(it / before.columns, it % before.columns)));
    }
    let run = cells.iter().map(|it| Place::Cell(it.row(), it.column()));
    match &cells[..] {
        [first, second] if !is_named || tiles(first) == tiles(second) => {
            vec![run.clone().collect(), run.rev().collect()]
        }
        _ => vec![run.collect()],
    }
}

/// The lowest counter that is taken from each heap, or the heaps themselves. A heap that is only
/// split is clicked at the lowest counter of its smaller piece.
fn in_heaps(before: &[u64], after: &[u64]) -> Vec<Vec<Place>> {
    let mut changed = (0..before.len()).filter(|&heap| before.get(heap) != after.get(heap));
    let lowest: Vec<(usize, u64)> = match after.len().checked_sub(before.len()) {
        Some(0) => changed.map(|heap| (heap, after[heap])).collect(),
        Some(more) => Vec::from_iter(changed.next().map(|heap| {
            let pieces = after[heap..=heap + more].iter().copied();
            match pieces.clone().fold(0, u64::saturating_add) {
                kept if kept < before[heap] => (heap, kept),
                _ => (heap, pieces.max().unwrap_or(0)),
            }
        })),
        None => Vec::from_iter(changed.next().map(|heap| (heap, 0))),
    };
    let counters = lowest.iter().map(|&(heap, it)| Place::Counter(heap, it));
    let heaps = lowest.iter().map(|&(heap, _)| Place::Heap(heap));
    vec![counters.collect(), heaps.collect()]
}

/// The vertices that the name has, or the edge between them if there are two.
fn on_graph(name: &str, vertices: &[Vertex], edges: &[Edge]) -> Vec<Place> {
    let index = |word| vertices.iter().position(|vertex| vertex.label == word);
    let named = Vec::from_iter(words(name).filter_map(index));
    if let [from, to] = named[..]
        && let Some(edge) = edges.iter().position(|edge| edge.joins(from, to))
    {
        return vec![Place::Edge(edge)];
    }
    named.into_iter().map(Place::Vertex).collect()
}
