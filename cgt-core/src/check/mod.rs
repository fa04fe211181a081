//! The conformance kit: tests a game's implementation against the laws of [`Game`](crate::Game).
//!
//! The kit plays seeded random games from the game's examples and from small members of its
//! [families](crate::Game::family). It finds the values and the game trees of the positions that it
//! meets from `moves` and `play` alone, and holds every other method to them. A game's own tests
//! need one line:
//!
//! ```
//! # use cgt_core::registry::Registered;
//! # fn test<MyGame: Registered>() {
//! cgt_core::check::assert_laws::<MyGame>();
//! # }
//! ```
//!
//! [`Check`] gives control of the seed, the effort and the positions to play from.

mod families;
mod heap_sizes;
mod hints;
mod laws;
mod loopy;
mod oracle;
mod report;
mod run;
mod sample;
mod text;
mod trees;

pub use report::{Failure, Law, Report};

use crate::registry::{self, GameInfo, Position, Registered};
use crate::{Error, Result, Store};

/// Checks `G` with the default settings.
///
/// # Panics
///
/// A law is broken. The message names it, and the smallest position found that breaks it.
#[track_caller]
pub fn assert_laws<G: Registered>() {
    match Check::new().run(G::info(), &Store::new()) {
        Ok(report) => {
            if let Some(failure) = report.failure() {
                panic!("{failure}");
            }
        }
        Err(error) => panic!("{} could not be checked: {error}", G::info().name()),
    }
}

/// The settings of a conformance check.
#[derive(Clone, Debug)]
pub struct Check {
    seed: u64,
    playouts: usize,
    starts: Vec<Position>,
    skipped: Vec<Law>,
}

impl Check {
    /// How many random games are played unless [`playouts`](Self::playouts) says otherwise.
    pub const PLAYOUTS: usize = 48;

    /// The settings that [`assert_laws`] uses.
    pub fn new() -> Self {
        Self {
            seed: 0,
            playouts: Self::PLAYOUTS,
            starts: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// Seeds the random play. The same seed tests the same positions.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many random games to play; there is always one from each example. Each game lets the kit
    /// solve somewhat larger positions by the rules alone.
    #[must_use]
    pub fn playouts(self, playouts: usize) -> Self {
        Self { playouts, ..self }
    }

    /// Plays from this position too, as from an example.
    #[must_use]
    pub fn start(mut self, position: Position) -> Self {
        self.starts.push(position);
        self
    }

    /// Leaves out a law on which no other relies, such as [`Law::Text`] for a game whose positions
    /// are never typed.
    #[doc(hidden)]
    #[must_use]
    pub fn skip(mut self, law: Law) -> Self {
        self.skipped.push(law);
        self
    }

    /// Tests the laws in the order of [`Law::ALL`], up to the first that is broken.
    ///
    /// # Errors
    ///
    /// A broken law is in the [`Report`], and is no error. It is an error if `game` is the built-in
    /// `value`, two games have one name, a start is of another game, there is no position to play
    /// from, or `store` reaches a limit.
    pub fn run(&self, game: &GameInfo, store: &Store) -> Result<Report> {
        registry::games()?;
        if game.is_value() {
            let message = format!("`{}` has no rules to check", game.name());
            return Err(Error::domain(message));
        }
        run::run(self, game, store)
    }
}

impl Default for Check {
    fn default() -> Self {
        Self::new()
    }
}
