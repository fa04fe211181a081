//! A picture that is clicked, to make a move or to edit the position.
//!
//! It is all worked out from a game's [picture](crate::Game::picture), its text and the names of its
//! moves, so a game needs no code for it.

mod edit;
mod moves;
mod names;
mod text;
mod tool;

use serde::Serialize;

pub use self::tool::Tool;
use crate::Result;
use crate::game::Picture;
use crate::game::picture::Place;
use crate::registry::Position;
use crate::render::clickable::{Clickable, Outline};

/// The picture of a position as SVG, with its *targets*: the cells, counters, vertices and so on that
/// can be clicked. A click is the index of a target.
#[derive(Clone, Debug, Serialize)]
pub struct Diagram {
    #[serde(flatten)]
    image: Clickable,
    targets: Vec<Target>,
    #[serde(skip)]
    position: Position,
    #[serde(skip)]
    picture: Picture,
}

#[derive(Clone, Debug, Serialize)]
struct Target {
    #[serde(skip)]
    place: Place,
    /// What a screen reader says.
    name: String,
    #[serde(flatten)]
    outline: Outline,
}

impl Diagram {
    /// `picture` is that of the position, or the one that a [match](crate::report::Match::pictures)
    /// has for it.
    pub fn new(position: &Position, picture: Picture) -> Result<Self> {
        let image = Clickable::new(position, &picture)?;
        let target = |&(place, outline): &_| Target {
            place,
            name: names::of(place, &picture.shape),
            outline,
        };
        Ok(Self {
            targets: image.outlines.iter().map(target).collect(),
            image,
            position: position.clone(),
            picture,
        })
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        self.targets.iter().map(|target| target.place)
    }
}
