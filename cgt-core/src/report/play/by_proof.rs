//! A game in which the engine plays by a proof.

use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Match;
use crate::proof::{Proof, Strategy};
use crate::registry::Move;
use crate::report::Style;
use crate::{Error, Player, Result, Solver};

#[derive(Clone)]
pub(super) struct ByProof(Arc<Mutex<Strategy>>);

impl Match {
    /// Starts a game in which the engine plays the side that `proof` shows to win. The proof is not
    /// checked, and no value is found. What is not given of `person` and `first` follows from it.
    ///
    /// # Errors
    ///
    /// The proof has no win for the engine in such a game.
    pub fn against_proof(
        proof: &Proof,
        person: Option<Player>,
        first: Option<Player>,
        solver: &Solver<'_>,
        style: Style,
    ) -> Result<Self> {
        let game = |first| Some((proof.claimed_winner(first)?.opponent(), first));
        let mut games = Vec::from_iter(Player::BOTH.into_iter().filter_map(game));
        games.sort_by_key(|&(person, first)| (person, person != first));
        let is_wanted = |game: &&(Player, Player)| {
            person.is_none_or(|person| person == game.0)
                && first.is_none_or(|first| first == game.1)
        };
        let Some(&(person, first)) = games.iter().find(is_wanted) else {
            let words = |(person, first): &(_, _)| format!("as {person} with {first} first");
            let games = Vec::from_iter(games.iter().map(words)).join(", or ");
            return Err(
                Error::input("the proof does not show that the engine wins that game")
                    .with_hint(format!("you can play {games}")),
            );
        };
        let strategy = Strategy::new(proof, first, person.opponent(), solver)?;
        Ok(Self {
            strategy: Some(ByProof(Arc::new(Mutex::new(strategy)))),
            ..Self::start(
                proof.position(),
                [person, first],
                Some(person.opponent()),
                None,
                style,
            )?
        })
    }
}

impl ByProof {
    /// A move for the player to move, who has one, and whether it wins.
    pub(super) fn choose(&self, game: &Match, solver: &Solver<'_>) -> Result<(Move, bool)> {
        let (sum, player) = (game.sum(), game.to_move());
        if player == game.person {
            let mv = sum.try_moves(player)?.next();
            return Ok((mv.ok_or_else(|| Error::input("the game is over"))?, false));
        }
        let before = game.moves.iter().nth_back(1).map(|turn| &turn.sum);
        let mut strategy = solver.store().lock(&self.0)?;
        Ok((strategy.reply(before, sum, solver)?, true))
    }
}

impl fmt::Debug for ByProof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ByProof")
    }
}
