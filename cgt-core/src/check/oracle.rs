//! Values by the definition, from `moves` and `play` alone.
//!
//! This shares no code with the solver, and gives up after a fixed amount of work, so that what a
//! check covers does not depend on the clock.

use std::collections::{HashMap, HashSet};

use crate::erased::AnyPosition;
use crate::game::outlined::Listing;
use crate::{Error, Player, Result, Store, Value};

/// How many new positions may be visited between two calls of [`Oracle::refill`].
const BUDGET: usize = 1_500;

/// A line of play from a small position is taken to be endless when it is this long.
pub(super) const LONGEST_PLAY: usize = 1_000;

/// A position that has more moves than this for one player is too large to check.
const MAX_MOVES: usize = 10_000;

/// A position and what the rules say of it.
pub(super) struct Solved<'s> {
    pub(super) position: AnyPosition,
    value: Value<'s>,
    /// The length of the longest line of play.
    pub(super) height: usize,
}

pub(super) struct Oracle<'s> {
    store: &'s Store,
    /// In the order that they were solved.
    solved: Vec<Solved<'s>>,
    indices: HashMap<AnyPosition, usize>,
    line: HashSet<AnyPosition>,
    budget: usize,
}

impl<'s> Oracle<'s> {
    pub(super) fn new(store: &'s Store) -> Self {
        let (solved, indices, line) = Default::default();
        Self {
            store,
            solved,
            indices,
            line,
            budget: BUDGET,
        }
    }

    pub(super) fn solved(&self) -> &[Solved<'s>] {
        &self.solved
    }

    /// Starts a new task, whatever became of the last one.
    pub(super) fn refill(&mut self) {
        self.budget = BUDGET;
        self.line.clear();
    }

    /// Solves `position`, and gives its index in [`solved`](Self::solved). Running out of budget is
    /// a size limit, and endless play is an error of the rules.
    pub(super) fn solve(&mut self, position: &AnyPosition) -> Result<usize> {
        if let Some(&index) = self.indices.get(position) {
            return Ok(index);
        }
        self.budget = self.budget.checked_sub(1).ok_or_else(too_large)?;
        if self.line.len() == LONGEST_PLAY {
            return Err(endless());
        }
        if !self.line.insert(position.clone()) {
            return Err(repeats(position));
        }
        let solved = self.store.deeper(|| self.solve_new(position));
        self.line.remove(position);
        self.solved.push(solved?);
        self.indices.insert(position.clone(), self.solved.len() - 1);
        Ok(self.solved.len() - 1)
    }

    fn solve_new(&mut self, position: &AnyPosition) -> Result<Solved<'s>> {
        let mut height = 0;
        let mut values = [Vec::new(), Vec::new()];
        for (player, values) in Player::BOTH.into_iter().zip(&mut values) {
            for option in options(position, player)? {
                let index = self.solve(&option)?;
                height = height.max(self.solved[index].height + 1);
                values.push(self.solved[index].value);
            }
        }
        let value = self.store.form(&values[0], &values[1])?;
        Ok(Solved {
            position: position.clone(),
            value,
            height,
        })
    }

    pub(super) fn store(&self) -> &'s Store {
        self.store
    }

    pub(super) fn value(&mut self, position: &AnyPosition) -> Result<Value<'s>> {
        let index = self.solve(position)?;
        Ok(self.solved[index].value)
    }
}

/// The positions that `player` can move to.
pub(super) fn options(position: &AnyPosition, player: Player) -> Result<Vec<AnyPosition>> {
    let moves = position.moves(player, Listing::All)?.options();
    let options: Vec<_> = moves.take(MAX_MOVES + 1).collect();
    if options.len() > MAX_MOVES {
        return Err(too_large());
    }
    Ok(options)
}

fn too_large() -> Error {
    Error::too_large("the position is too large to solve by the rules alone")
}

pub(super) fn endless() -> Error {
    Error::rules(format!(
        "play can go on for {LONGEST_PLAY} moves, so it is endless or this is no small position"
    ))
}

pub(super) fn repeats(position: &AnyPosition) -> Error {
    Error::rules(format!("play can come back to `{position}`"))
}
