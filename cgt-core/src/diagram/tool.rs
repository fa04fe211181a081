//! The tools with which a position is edited.

use serde::Serialize;

use super::Diagram;
use super::edit::Edit;
use super::text::Reader;
use crate::game::picture::{Place, Shape};
use crate::game::{Picture, Tile};
use crate::registry::Position;
use crate::{Error, Result, sort};

/// A way to [edit](Diagram::edit) a position. It serialises with its `name`, a line of `help`, how many
/// `clicks` it takes, and the `targets` that they may be on.
#[derive(Clone, Debug, Serialize)]
pub struct Tool {
    name: &'static str,
    help: &'static str,
    clicks: usize,
    targets: Vec<usize>,
    #[serde(skip)]
    edit: Edit,
}

/// The edit, its name, its help and its number of clicks.
type Entry = (Edit, &'static str, &'static str, usize);

#[rustfmt::skip]
const ON_GRID: &[Entry] = &[
    (Edit::Change, "Change", "Click a cell to change what is in it.", 1),
    (Edit::Swap, "Move", "Click two cells to exchange what is in them.", 2),
    (Edit::AddRow, "Add row", "Adds a row at the bottom.", 0),
    (Edit::RemoveRow, "Remove row", "Removes the bottom row.", 0),
    (Edit::AddColumn, "Add column", "Adds a column on the right.", 0),
    (Edit::RemoveColumn, "Remove column", "Removes the column on the right.", 0),
];

#[rustfmt::skip]
const IN_HEAPS: &[Entry] = &[
    (Edit::Grow, "Add", "Click a heap to add a counter.", 1),
    (Edit::Erase, "Take", "Click a counter to take it, with those above it.", 1),
    (Edit::Add, "Add heap", "Adds a heap of one counter.", 0),
    (Edit::Remove, "Remove heap", "Removes the last heap.", 0),
];

#[rustfmt::skip]
const ON_GRAPH: &[Entry] = &[
    (Edit::Join, "Join", "Click two vertices to join them, or to part them.", 2),
    (Edit::Grow, "Grow", "Click a vertex to give it a new neighbour.", 1),
    (Edit::Change, "Colour", "Click a vertex to change whose it is.", 1),
    (Edit::Erase, "Erase", "Click an edge or a vertex to erase it.", 1),
    (Edit::Add, "Add vertex", "Adds a vertex that has no neighbour.", 0),
];

#[rustfmt::skip]
const ON_GROUND: &[Entry] = &[
    (Edit::Change, "Colour", "Click an edge to change its colour.", 1),
    (Edit::Grow, "Grow", "Click a joint or the ground to put an edge on it.", 1),
    (Edit::Join, "Join", "Click two joints to join them.", 2),
    (Edit::Erase, "Erase", "Click an edge to erase it. What loses the ground falls.", 1),
];

impl Diagram {
    /// The tools that can do something here. There are none if the picture is cut down, or if the
    /// game's text is not the usual one for its picture.
    pub fn tools(&self) -> Vec<Tool> {
        (self.reader()).map_or_else(Vec::new, |reader| self.useful_tools(&reader, &self.tiles()))
    }

    fn useful_tools(&self, reader: &Reader<'_>, tiles: &[Tile]) -> Vec<Tool> {
        let shape = &self.picture.shape;
        let entries = match shape {
            Shape::Grid(_) => ON_GRID,
            Shape::Heaps(_) => IN_HEAPS,
            Shape::Graph(..) => ON_GRAPH,
            Shape::Grounded(_) => ON_GROUND,
            Shape::Text(_) => &[],
        };
        let tool = |&(edit, name, help, clicks): &Entry| {
            let taken = (0..).zip(self.places());
            let taken = taken.filter(|&(_, place)| edit.takes(place, shape));
            let (targets, places): (Vec<usize>, Vec<Place>) = taken.unzip();
            let works = |places: &[Place]| self.edited(reader, edit, places, tiles).is_ok();
            let is_useful = match (clicks, shape) {
                (0, _) => works(&[]),
                // Not every game on a graph lets a vertex be a player's.
                (1, Shape::Graph(..)) => places.iter().any(|&place| works(&[place])),
                _ => !places.is_empty(),
            };
            is_useful.then(|| Tool {
                name,
                help,
                clicks,
                targets: if clicks == 0 { Vec::new() } else { targets },
                edit,
            })
        };
        entries.iter().filter_map(tool).collect()
    }

    /// The position that the tool of this name makes with these clicks.
    ///
    /// # Errors
    ///
    /// The tool does not take them, or the game has no such position.
    pub fn edit(&self, tool: &str, clicks: &[usize]) -> Result<Position> {
        let fits = |it: &Tool| {
            let takes = |click| it.targets.contains(click);
            it.name == tool && it.clicks == clicks.len() && clicks.iter().all(takes)
        };
        let refusal = || Error::input(format!("`{tool}` cannot be used there"));
        let (reader, tiles) = (self.reader().ok_or_else(refusal)?, self.tiles());
        let mut tools = self.useful_tools(&reader, &tiles).into_iter();
        let tool = tools.find(fits).ok_or_else(refusal)?;
        let places = Vec::from_iter(clicks.iter().map(|&click| self.targets[click].place));
        self.edited(&reader, tool.edit, &places, &tiles)
    }

    fn reader(&self) -> Option<Reader<'_>> {
        let is_whole = self.image.note.is_none();
        is_whole.then(|| Reader::new(&self.position, &self.picture))?
    }

    /// The first of the edit's results that the game accepts.
    fn edited(
        &self,
        reader: &Reader<'_>,
        edit: Edit,
        places: &[Place],
        tiles: &[Tile],
    ) -> Result<Position> {
        let mut refusal = None;
        for shape in edit.results(&self.picture.shape, places, tiles) {
            match reader.read(&shape) {
                Ok(position) => return Ok(position),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        Err(refusal.unwrap_or_else(|| Error::input("that changes nothing")))
    }

    /// What a cell may hold, as far as this position and the game's examples show.
    fn tiles(&self) -> Vec<Tile> {
        let game = self.position.game();
        let examples = game.examples().iter().filter_map(|it| game.parse(it).ok());
        let pictures: Vec<Picture> = examples.map(|example| example.picture()).collect();
        let mut tiles = vec![Tile::Empty];
        for picture in pictures.iter().chain([&self.picture]) {
            if let Shape::Grid(board) = &picture.shape {
                tiles.extend(&board.tiles);
            }
        }
        sort::by_key(&mut tiles, |&tile| match tile {
            Tile::Empty => (0, ' '),
            Tile::Piece(owner, letter) => (1 + owner as u8, letter),
            Tile::Neutral(letter) => (3, letter),
            Tile::Blocked => (4, ' '),
        });
        tiles.dedup();
        tiles
    }
}
