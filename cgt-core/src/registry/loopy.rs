//! Positions and sums in which play may go on for ever.

use super::value_game::ValueGame;
use super::{Move, Position, Sum};
use crate::loopy::{Goal, LoopyValue, Played};
use crate::{Error, Player, Result, Solver};

impl Position {
    /// As [`from_value`](Self::from_value), for a value that may be loopy.
    pub fn from_loopy_value(value: &LoopyValue) -> Self {
        Self::new(ValueGame::from(Played::Given(value.clone())))
    }

    /// The loopy value that is being played, if this is such a position of the game `value`.
    pub(crate) fn played(&self) -> Option<&Played> {
        match self.downcast_ref()? {
            ValueGame::Loopy(played) => Some(played),
            ValueGame::Short(_) => None,
        }
    }

    /// See [`Game::may_loop`](crate::Game::may_loop).
    pub fn may_loop(&self) -> bool {
        self.any().may_loop()
    }

    /// The exact value, whether or not play can go on for ever.
    pub fn loopy_value(&self, solver: &Solver<'_>) -> Result<LoopyValue> {
        match self.played() {
            Some(played) => played.value(solver.store()),
            None if self.may_loop() => solver.loopy_value_of(self.any()),
            None => self.value(solver).map(LoopyValue::from),
        }
    }
}

impl Sum {
    /// Whether some part [may loop](crate::Game::may_loop).
    pub fn may_loop(&self) -> bool {
        self.parts().iter().any(Position::may_loop)
    }

    /// The exact value, whether or not play can go on for ever.
    pub fn loopy_value(&self, solver: &Solver<'_>) -> Result<LoopyValue> {
        LoopyValue::sum(&self.loopy_part_values(solver)?, solver.store())
    }

    pub(crate) fn loopy_part_values(&self, solver: &Solver<'_>) -> Result<Vec<LoopyValue>> {
        let parts = self.parts().iter();
        parts.map(|part| part.loopy_value(solver)).collect()
    }

    /// Every move by which `player` holds a draw, moving first. There are none if she wins or loses.
    pub fn drawing_moves(&self, solver: &Solver<'_>, player: Player) -> Result<Vec<Move>> {
        let outcome = self.loopy_value(solver)?.outcome(solver.store())?;
        match outcome.winner(player) {
            None => self.loopy_moves(solver, player, Goal::Survive, usize::MAX),
            Some(_) => Ok(Vec::new()),
        }
    }

    /// The first `at_most` moves of `player` that reach a goal.
    pub(crate) fn loopy_moves(
        &self,
        solver: &Solver<'_>,
        player: Player,
        goal: Goal,
        at_most: usize,
    ) -> Result<Vec<Move>> {
        let survivor = match goal {
            Goal::Win => player.opponent(),
            Goal::Survive => player,
        };
        let playable = |part: &Position| match part.played().and_then(|it| it.stand_in(survivor)) {
            Some(side) => Position::new(ValueGame::from(side)),
            None => part.clone(),
        };
        let sum = Self::from_iter(self.parts().iter().map(playable));
        let parts = Vec::from_iter(sum.parts().iter().map(|part| part.any().clone()));
        let moves = sum.try_moves(player)?;
        let moves = moves.map(|mv| (mv.part(), mv.after().any().clone(), mv));
        solver.loopy_moves(&parts, (player, goal), moves, at_most)
    }

    /// The first move of `player` that reaches a goal.
    pub(crate) fn loopy_move(
        &self,
        solver: &Solver<'_>,
        player: Player,
        goal: Goal,
    ) -> Result<Option<Move>> {
        Ok(self.loopy_moves(solver, player, goal, 1)?.pop())
    }

    /// Fails unless each part that may loop, and each option of it, is worth a short value.
    pub(crate) fn check_values_are_short(&self, user: &str, solver: &Solver<'_>) -> Result<()> {
        for part in self.parts().iter().filter(|part| part.may_loop()) {
            part.loopy_value(solver)?.short_for(user, solver.store())?;
            for mv in part
                .try_moves(Player::Left)?
                .chain(part.try_moves(Player::Right)?)
            {
                mv.after()
                    .loopy_value(solver)?
                    .short_for(user, solver.store())?;
            }
        }
        Ok(())
    }

    /// Fails if a part may loop, and says that `user` cannot have that.
    pub(crate) fn check_is_short(&self, user: &str) -> Result<()> {
        match self.parts().iter().find(|part| part.may_loop()) {
            Some(part) => Err(Error::may_loop(user, &format!("{part:?}"))),
            None => Ok(()),
        }
    }
}
