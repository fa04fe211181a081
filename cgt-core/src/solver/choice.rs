//! Which method each part of a position gets.

use std::time::Duration;

use super::portfolio::{Portfolio, Turns};
use super::{FINISHES, Solver, comparison, parallel};
use crate::erased::AnyPosition;
use crate::error::{Result, within_size};
use crate::game::{Method, Sign};
use crate::player::Player;
use crate::value::{Id, Value};

/// Where a game does not say which method is quicker, the search goes first. It wins by far on simple
/// values, so it goes on until it has had to evaluate this many options.
const SIMPLE_EVALUATIONS: u64 = 32;
/// Meanwhile the exhaustive method has these turns, in case the search suits the game badly.
const WHILE_SIMPLE: Turns = Turns {
    first: Duration::from_millis(250),
    share: 4,
};
/// After that the exhaustive method is the likelier to finish.
const WHEN_COMPLEX: Turns = Turns {
    first: Duration::from_millis(250),
    share: 12,
};
/// For comparing a part with a value, by a search or from its own value.
const COMPARING: Turns = Turns {
    first: Duration::from_millis(20),
    share: 2,
};

/// One game's portfolios, for each of those cases.
#[derive(Default)]
struct Portfolios {
    simple: Portfolio,
    complex: Portfolio,
    comparing: Portfolio,
}

/// The value of a position that is not easy.
pub(super) fn value(solver: &Solver<'_>, position: &AnyPosition) -> Result<Id> {
    let mut undecided = Vec::new();
    for part in position.split() {
        solver.store.check()?;
        let (part, _) = part.normalize();
        match method_of(solver, &part) {
            Method::Search => _ = within_size(search(solver, &part, u64::MAX))?,
            Method::Auto => undecided.push(part),
            Method::Exhaustive => {}
        }
    }
    let schedule = parallel::schedule(position.is_single_threaded());
    // This finds the parts that have been searched in the table.
    let exhaustive = |solver: &Solver<'_>| position.walk(solver, schedule).expect(FINISHES);
    for part in undecided {
        let portfolios = solver.table_of_game(&part, &Portfolios::default);
        let exhaustive = |solver: &Solver<'_>| part.walk(solver, schedule).expect(FINISHES);
        let simple = |solver: &Solver<'_>| search(solver, &part, SIMPLE_EVALUATIONS);
        let found = (portfolios.simple).run(solver, &WHILE_SIMPLE, &simple, &exhaustive);
        if within_size(found)?.is_none() {
            let search = |solver: &Solver<'_>| search(solver, &part, u64::MAX);
            (portfolios.complex).run(solver, &WHEN_COMPLEX, &exhaustive, &search)?;
        }
    }
    exhaustive(solver)
}

/// [`Method::Auto`] means that the game does not know.
fn method_of(solver: &Solver<'_>, part: &AnyPosition) -> Method {
    match solver.state.method {
        _ if !solver.state.shortcuts => Method::Exhaustive,
        Method::Auto => part.method(),
        forced => forced,
    }
}

/// The value of a normalised part, which it puts into the table. See [`comparison::value`].
fn search(solver: &Solver<'_>, part: &AnyPosition, evaluations: u64) -> Result<Id> {
    if let Some(id) = part.look_up(solver) {
        return Ok(id);
    }
    let values = &mut |smaller: &AnyPosition| smaller.value(solver);
    let id = match part.closed_form(solver, values)? {
        Some(value) => value.id(),
        None if part.is_impartial() => part.nimber_by_search(solver)?,
        None => comparison::value(solver, part, evaluations)?,
    };
    part.remember(solver, id).map(|()| id)
}

impl<'s> Solver<'s> {
    /// Whether to compare a position with a value by search, since its own value may be dear.
    pub(crate) fn would_search(&self, position: &AnyPosition) -> bool {
        let is_searched = |part: &AnyPosition| method_of(self, part) != Method::Exhaustive;
        self.state.shortcuts && position.split().iter().any(is_searched)
    }

    /// Whether the search is known to be the method for some part.
    fn is_searched(&self, position: &AnyPosition) -> bool {
        let parts = position.split();
        parts
            .iter()
            .any(|part| method_of(self, part) == Method::Search)
    }

    /// The value of a position, unless that would be dearer than a comparison by search.
    pub(crate) fn value_unless_searched(
        &self,
        position: &AnyPosition,
    ) -> Result<Option<Value<'s>>> {
        match self.value_if_easy(position)? {
            None if !self.would_search(position) => position.value(self).map(Some),
            value => Ok(value),
        }
    }

    fn value_if_easy(&self, position: &AnyPosition) -> Result<Option<Value<'s>>> {
        let result = match self.state.method {
            // The search over couples is as quick on easy positions, and may know a hard one already.
            Method::Auto if position.is_impartial() && self.is_searched(position) => None,
            Method::Auto => position.walk(self, parallel::briefly),
            _ => None,
        };
        result.map(|result| self.conclude(result)).transpose()
    }

    /// Whether `player` wins `position + rest` by moving second.
    pub(crate) fn wins_second(
        &self,
        position: &AnyPosition,
        rest: Value<'s>,
        player: Player,
    ) -> Result<bool> {
        let (sign, x) = (Sign::of(player), -Sign::of(player).apply(rest));
        if let Some(value) = self.value_if_easy(position)? {
            return x.try_le(sign.apply(value));
        }
        let x = x.id();
        let by_search = |solver: &Solver<'_>| match position.is_impartial() {
            true => solver.is_below_nimber(solver.store.value(x), position),
            false => comparison::is_at_least(solver, position, sign == Sign::Negated, x),
        };
        let by_value = |solver: &Solver<'_>| {
            let schedule = parallel::schedule(position.is_single_threaded());
            let value = solver
                .store
                .value(position.walk(solver, schedule).expect(FINISHES)?);
            solver.store.value(x).try_le(sign.apply(value))
        };
        self.forget_if_full(match self.state.method {
            _ if !self.state.shortcuts => by_value(self),
            Method::Exhaustive => by_value(self),
            _ if self.is_searched(position) => {
                within_size(by_search(self))?.map_or_else(|| by_value(self), Ok)
            }
            // One comparison may well be cheaper than a value that no search would find sooner.
            _ => {
                let portfolios = self.table_of_game(position, &Portfolios::default);
                let wins = (portfolios.comparing).run(self, &COMPARING, &by_search, &by_value);
                within_size(wins)?.map_or_else(|| by_value(self), Ok)
            }
        })
    }

    /// Whether `x` is at most an impartial position. All the remote stars compare with it alike, so
    /// it is enough to ask whether the position is one of the few nimbers that do otherwise.
    fn is_below_nimber(&self, x: Value<'s>, position: &AnyPosition) -> Result<bool> {
        if let Some(nimber) = x.as_nimber() {
            return position.is_nimber_by_search(self, nimber);
        }
        let is_below = |nimber| x.try_le(self.store.nimber(nimber));
        let nearby = match x.as_number_up_star() {
            Some(x) => vec![x.nimber(), x.nimber() ^ 1],
            None => (0..=self.store.largest_nimber(x.id())?.min(MAX_NEARBY)).collect(),
        };
        if nearby.len() as u64 > MAX_NEARBY {
            return x.try_le(position.value(self)?);
        }
        let usual = is_below(nearby.iter().max().map_or(0, |last| last.wrapping_add(1)))?;
        for nimber in nearby {
            if is_below(nimber)? != usual && position.is_nimber_by_search(self, nimber)? {
                return Ok(!usual);
            }
        }
        Ok(usual)
    }
}

/// With more nimbers than this to ask about, the position is evaluated instead.
const MAX_NEARBY: u64 = 16;
