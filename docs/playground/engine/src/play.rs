//! A game against the engine.

use cgt_core::diagram::Diagram;
use cgt_core::registry::Move;
use cgt_core::report::Match;
use cgt_core::{Error, Player, Result, Session, Solver};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::fault::Reply;
use crate::message::found;
use crate::part::{self, Part};
use crate::written::style;

#[derive(Deserialize)]
pub(crate) struct Question {
    parts: Vec<Part>,
    misere: bool,
    person: Player,
    first: Player,
    /// Those of both players, as they can be typed.
    moves: Vec<String>,
}

/// A move, with the runs of clicks that stand for it in the picture of its part.
#[derive(Serialize)]
pub(crate) struct Listed {
    /// From 0.
    part: usize,
    name: String,
    /// Text that can mean no other move.
    typed: String,
    leaves: String,
    clicks: Vec<Vec<usize>>,
}

/// At most [`Match::NUMBERED_MOVES`] of the moves.
pub(crate) fn listed(moves: &[Move], player: Player, diagrams: &[Diagram]) -> Vec<Listed> {
    let moves = &moves[..moves.len().min(Match::NUMBERED_MOVES)];
    let in_part = |moves: &[Move]| diagrams[moves[0].part()].clicks(player, moves);
    let clicks = moves
        .chunk_by(|a, b| a.part() == b.part())
        .flat_map(in_part);
    let entry = |(mv, clicks): (&Move, _)| Listed {
        part: mv.part(),
        name: style().short(mv.name()),
        typed: format!("{}: {}", mv.part() + 1, mv.name()),
        leaves: style().short(mv.after()),
        clicks,
    };
    moves.iter().zip(clicks).map(entry).collect()
}

impl Question {
    /// The pictures, the moves so far, and those of the player whose turn it is.
    pub(crate) fn state(&self, session: &Session) -> Reply {
        self.replay(session, |game, diagrams, solver| {
            let (player, mut moves) = (game.to_move(), Vec::new());
            for mv in game
                .sum()
                .try_moves(player)?
                .take(Match::NUMBERED_MOVES + 1)
            {
                solver.store().check()?;
                moves.push(mv);
            }
            let played = game.moves().map(|mv| json!(style().short(game.label(mv))));
            found!(
                "diagrams": diagrams,
                "played": Vec::from_iter(played),
                "expected": game.expected_winner(),
                "winner": game.winner(),
                "to_move": player,
                "moves": listed(&moves, player, diagrams),
                "has_more_moves": moves.len() > Match::NUMBERED_MOVES,
            );
            Ok(())
        })
    }

    /// The engine's choice for the player whose turn it is.
    pub(crate) fn advice(&self, session: &Session) -> Reply {
        self.replay(session, |game, diagrams, solver| {
            let advice = game.advice(solver)?;
            let best = std::slice::from_ref(advice.best_move());
            found!(
                "move": listed(best, game.to_move(), diagrams).pop(),
                "wins": advice.wins(),
                "draws": advice.draws(),
            );
            Ok(())
        })
    }

    fn replay(
        &self,
        session: &Session,
        then: impl FnOnce(&Match, &[Diagram], &Solver<'_>) -> Result<()>,
    ) -> Reply {
        let sum = part::sum(&self.parts, session)?;
        let start = if self.misere {
            Match::misere
        } else {
            Match::new
        };
        Ok(session.call(|solver| {
            let mut game = start(&sum, self.person, self.first, solver, style())?;
            for text in &self.moves {
                let refused = |error: Error| {
                    error.with_context(format_args!("the move `{}`", style().short(text)))
                };
                let mv = game.read_move(text).map_err(refused)?;
                game.play(&mv, solver)?;
            }
            let parts = game.sum().parts().iter().zip(game.pictures());
            let diagrams = parts.map(|(part, picture)| Diagram::new(part, picture));
            then(&game, &diagrams.collect::<Result<Vec<_>>>()?, solver)
        })?)
    }
}
