//! Values and game trees by the definition, from `moves` and `play` alone.
//!
//! This shares no code with the solver, and gives up after a fixed amount of work, so that what a
//! check covers does not depend on the clock.

use std::collections::{HashMap, HashSet};

use super::trees::{Tree, Trees};
use crate::erased::AnyPosition;
use crate::game::outlined::Listing;
use crate::{Error, Player, Result, Store, Value};

/// How many new positions and sums of trees may be visited between two calls of [`Oracle::refill`].
const BUDGET: usize = 1_500;

/// A line of play from a small position is taken to be endless when it is this long.
pub(super) const LONGEST_PLAY: usize = 1_000;

/// A position that has more moves than this for one player is too large to check.
const MAX_MOVES: usize = 10_000;

/// What is left of [`BUDGET`].
pub(super) struct Budget(usize);

impl Budget {
    pub(super) fn spend(&mut self) -> Result<()> {
        self.0 = self.0.checked_sub(1).ok_or_else(too_large)?;
        Ok(())
    }
}

/// A position and what the rules say of it.
pub(super) struct Solved<'s> {
    pub(super) position: AnyPosition,
    value: Value<'s>,
    tree: Tree,
    /// The length of the longest line of play.
    pub(super) height: usize,
}

pub(super) struct Oracle<'s> {
    store: &'s Store,
    /// In the order that they were solved.
    solved: Vec<Solved<'s>>,
    indices: HashMap<AnyPosition, usize>,
    line: HashSet<AnyPosition>,
    pub(super) trees: Trees,
    pub(super) budget: Budget,
}

impl<'s> Oracle<'s> {
    pub(super) fn new(store: &'s Store) -> Self {
        let (solved, indices, line, trees) = Default::default();
        Self {
            store,
            solved,
            indices,
            line,
            trees,
            budget: Budget(BUDGET),
        }
    }

    pub(super) fn solved(&self) -> &[Solved<'s>] {
        &self.solved
    }

    /// Starts a new task, whatever became of the last one.
    pub(super) fn refill(&mut self) {
        self.budget = Budget(BUDGET);
        self.line.clear();
    }

    /// Solves `position`, and gives its index in [`solved`](Self::solved). Running out of budget is
    /// a size limit, and endless play is an error of the rules.
    pub(super) fn solve(&mut self, position: &AnyPosition) -> Result<usize> {
        if let Some(&index) = self.indices.get(position) {
            return Ok(index);
        }
        self.budget.spend()?;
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
        let mut trees = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for option in options(position, player)? {
                let index = self.solve(&option)?;
                height = height.max(self.solved[index].height + 1);
                values[player as usize].push(self.solved[index].value);
                trees[player as usize].push(self.solved[index].tree);
            }
        }
        let value = self.store.form(&values[0], &values[1])?;
        Ok(Solved {
            position: position.clone(),
            value,
            tree: self.trees.form(trees),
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

    pub(super) fn tree(&mut self, position: &AnyPosition) -> Result<Tree> {
        let index = self.solve(position)?;
        Ok(self.solved[index].tree)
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

pub(super) fn too_large() -> Error {
    Error::too_large("the position is too large to solve by the rules alone")
}

pub(super) fn endless() -> Error {
    Error::rules(format!(
        "play can go on for {LONGEST_PLAY} moves, so it is endless or this is no small position"
    ))
}

pub(super) fn repeats(position: &AnyPosition) -> Error {
    Error::rules(format!(
        "play can come back to `{position}`, and the game does not declare that it may loop"
    ))
}
