//! The tests of `cgt-cli` use this file too.

use cgt_core::registry::{self, GameInfo};

/// The games in which every line of play ends.
pub(crate) fn short_games() -> Vec<&'static GameInfo> {
    let games = registry::games().unwrap().into_iter();
    Vec::from_iter(games.filter(|game| !game.parse(game.examples()[0]).unwrap().may_loop()))
}
