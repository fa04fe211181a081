//! What a person types at the prompt.

use cgt_core::registry::Move;
use cgt_core::report::Match;
use cgt_core::{Result, nearest};

const WORDS: [&str; 5] = ["hint", "undo", "moves", "help", "quit"];

pub(super) enum Request {
    Move(Move),
    Hint,
    Undo,
    Moves,
    Help,
    Quit,
    Nothing,
}

impl Request {
    pub(super) fn read(line: &str, game: &Match) -> Result<Self> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(match line.to_lowercase().as_str() {
            "" => Self::Nothing,
            "hint" => Self::Hint,
            "undo" => Self::Undo,
            "moves" => Self::Moves,
            "help" | "?" => Self::Help,
            "quit" | "exit" => Self::Quit,
            // The short forms give way to a game that has such a move.
            short => match (game.read_move(&line), short) {
                (Err(_), "h") => Self::Hint,
                (Err(_), "u") => Self::Undo,
                (Err(_), "q") => Self::Quit,
                (Err(error), _) => {
                    return Err(match nearest(short, WORDS) {
                        Some(word) => error.with_hint(format!("did you mean `{word}`?")),
                        None => error,
                    });
                }
                (Ok(mv), _) => Self::Move(mv),
            },
        })
    }
}
