//! The games and the functions that there are.

use cgt_core::expression::{Function, functions};
use cgt_core::registry::{self, GameInfo};
use serde_json::json;

use crate::fault::Reply;
use crate::message::found;

pub(crate) fn answer() -> Reply {
    let game = |game: &GameInfo| {
        json!({
            "name": game.name(),
            "summary": game.summary(),
            "syntax": game.syntax(),
            "examples": game.examples(),
            "is_value": game.is_value(),
        })
    };
    let function = |it: &Function| json!({ "call": it.to_string(), "summary": it.summary() });
    // An abstract value is played as a game, but is not listed as one.
    let games = registry::games()?
        .into_iter()
        .chain([registry::find("value")?]);
    found!(
        "games": Vec::from_iter(games.map(game)),
        "functions": Vec::from_iter(functions()?.iter().map(function)),
    );
    Ok(())
}
