//! A game and its hints, as the search sees them.
//!
//! The search knows a part by its index on its game's stack, so one search serves every game and
//! every mixed sum.

use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::node::Node;
use super::technique::Techniques;
use super::values::ValueTable;
use crate::erased::{AnyPosition, GameId};
use crate::game::Piece;
#[cfg(doc)]
use crate::game::{Game, SearchHints};
use crate::solver::comparison::Normal;
use crate::{Error, Player, Result, Solver, Store, Value};

/// Which parts are replaced by their values.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evaluated {
    /// See [`SearchHints::is_small`].
    Small,
    /// Those, and see [`SearchHints::is_affordable`].
    Affordable,
    /// Those, and any that the solver has already gone through move by move.
    Known,
    All,
}

/// One thread's stack of the parts of one game, with the game's hints.
pub(crate) trait Rules {
    fn push(&mut self, position: &AnyPosition) -> u32;
    fn position(&self, part: u32) -> AnyPosition;
    fn len(&self) -> usize;
    fn truncate(&mut self, len: usize);

    /// Replaces the list of options by the positions that `player` can move to, and counts them.
    fn list_options(&mut self, part: u32, player: Player, table: &ValueTable) -> Result<usize>;

    /// The same with the dominated options too, in the order that a proof numbers them.
    fn list_all_options(&mut self, part: u32, player: Player, table: &ValueTable) -> Result<usize>;

    /// Replaces the list of options by this one position.
    fn list_position(&mut self, position: &AnyPosition);

    /// Adds an option from the list to the sum `node`, in its simplest form.
    fn add_option(
        &mut self,
        option: usize,
        node: &mut Node,
        table: &mut ValueTable,
        evaluated: Evaluated,
    ) -> Result<()>;

    /// Splits all the options of the list, and puts their normalised parts on the stack.
    fn list_parts(&mut self, listed: &mut Vec<Normal>, store: &Store) -> Result<()>;

    /// See [`Game::closed_form`].
    fn closed_form<'s>(&self, part: u32, solver: &Solver<'s>) -> Result<Option<Value<'s>>>;

    /// Whether the exhaustive method is quicker for this part than even one comparison.
    fn is_trivial(&mut self, part: u32) -> bool;

    /// See [`SearchHints::start`].
    fn start(&mut self, position: &AnyPosition);

    /// See [`SearchHints::is_hard`].
    fn is_hard(&mut self, part: u32) -> bool;

    /// See [`SearchHints::move_key`]. The move is that to an option from the list.
    fn move_key(&mut self, part: u32, option: usize) -> Option<u32>;

    /// See [`SearchHints::promise`].
    fn promise(&mut self, part: u32, player: Player) -> f32;

    /// See [`SearchHints::witness`].
    fn witness(
        &mut self,
        part: u32,
        player: Player,
        table: &mut ValueTable,
    ) -> Result<Option<Vec<u32>>>;

    /// See [`SearchHints::bound_after`]. The option is one from the list.
    fn bound_after(
        &mut self,
        part: u32,
        option: usize,
        player: Player,
        table: &mut ValueTable,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool>;

    /// See [`SearchHints::restrictions`].
    fn restrictions(&mut self, part: u32, player: Player) -> Vec<Vec<u32>>;

    /// See [`SearchHints::lower_bound`].
    fn lower_bound(
        &mut self,
        part: u32,
        player: Player,
        table: &mut ValueTable,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool>;
}

/// One thread's rules for each game of a sum.
pub(super) struct Games(Vec<(GameId, Box<dyn Rules>)>);

impl Games {
    /// The games are numbered alike in every thread.
    pub(super) fn of(terms: &[AnyPosition]) -> Self {
        let mut games: Vec<(GameId, Box<dyn Rules>)> = Vec::new();
        for term in terms {
            let known = games.iter().position(|(game, _)| *game == term.game_id());
            let number = known.unwrap_or(games.len());
            if known.is_none() {
                games.push((term.game_id(), term.rules(number as u32)));
            }
            games[number].1.start(term);
        }
        Self(games)
    }

    /// Adds a term, or what a move has left of one, to the sum `node`.
    pub(super) fn add(
        &mut self,
        position: &AnyPosition,
        node: &mut Node,
        table: &mut ValueTable,
        evaluated: Evaluated,
    ) -> Result<()> {
        let mut games = self.0.iter_mut();
        let (_, rules) = games
            .find(|(game, _)| *game == position.game_id())
            .ok_or_else(|| Error::rules(format!("the move to `{position}` changes the ruleset")))?;
        rules.list_position(position);
        rules.add_option(0, node, table, evaluated)
    }

    /// The heights of the stacks.
    pub(super) fn mark(&self) -> SmallVec<[usize; 4]> {
        self.0.iter().map(|(_, rules)| rules.len()).collect()
    }

    /// Drops the parts that have been added since `mark`.
    pub(super) fn truncate(&mut self, mark: &[usize]) {
        for ((_, rules), &len) in self.0.iter_mut().zip(mark) {
            rules.truncate(len);
        }
    }
}

impl Index<u32> for Games {
    type Output = dyn Rules;

    fn index(&self, game: u32) -> &Self::Output {
        &*self.0[game as usize].1
    }
}

impl IndexMut<u32> for Games {
    fn index_mut(&mut self, game: u32) -> &mut Self::Output {
        &mut *self.0[game as usize].1
    }
}

/// The sum of the pieces of a game's [lower bound](SearchHints::lower_bound) on `position`, or of its
/// [cheap one](SearchHints::bound_after) on an `option` of it, if it gives one.
pub(crate) fn lower_bound<'s>(
    position: &AnyPosition,
    option: Option<&AnyPosition>,
    player: Player,
    solver: &Solver<'s>,
) -> Result<Option<Value<'s>>> {
    let (mut rules, mut pieces) = (position.rules(0), Vec::new());
    let (part, mut table) = (
        rules.push(position),
        ValueTable::new(solver, Techniques::ALL),
    );
    let claims = match option {
        None => rules.lower_bound(part, player, &mut table, &mut pieces)?,
        Some(option) => {
            rules.list_position(option);
            rules.bound_after(part, 0, player, &mut table, &mut pieces)?
        }
    };
    let values = pieces.iter().map(|&piece| table.value_of(piece));
    claims.then(|| solver.store().sum(values)).transpose()
}
