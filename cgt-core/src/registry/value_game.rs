//! The built-in game `value`, which lets an abstract value stand in a sum.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Evaluate;
use crate::{Dag, Error, Game, Limits, Player, Result, Store, Value};

/// A canonical form, played as a game. It serialises as its DAG, since its text may be vast.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Dag")]
pub(super) struct ValueGame(Dag);

crate::__register_positions!(
    ValueGame,
    "value",
    "An abstract value, played as its canonical form",
    "any expression whose result is a value",
    ["{1|-1}"]
);

impl ValueGame {
    pub(super) fn new(value: Value<'_>) -> Result<Self> {
        value.to_dag().map(Self)
    }

    pub(super) fn import<'s>(&self, store: &'s Store) -> Result<Value<'s>> {
        store.import(&self.0)
    }

    /// Looks at the value in a store of its own, as `Game`'s methods are given none.
    fn inspect<T>(&self, look: impl FnOnce(Value<'_>) -> Result<T>) -> T {
        let store = Store::with_limits(Limits::new().max_memory(u64::MAX));
        let seen = self.import(&store).and_then(look);
        seen.expect("a canonical form that was made once can be made again without limits")
    }
}

/// A stored DAG need not be canonical.
impl TryFrom<Dag> for ValueGame {
    type Error = Error;

    fn try_from(dag: Dag) -> Result<Self> {
        Self::new(Store::new().import(&dag)?)
    }
}

/// The n of a value x + \*n, where x is a number and n > 0. Its options are x + \*k for each k < n,
/// which may be too many to list.
pub(super) fn star_of(value: Value<'_>) -> Option<u64> {
    let atom = value.as_number_up_star()?;
    (atom.ups() == 0 && atom.nimber() > 0).then(|| atom.nimber())
}

impl Game for ValueGame {
    /// The k of x + \*k, or else an index into the sorted options.
    type Move = u64;

    fn parse(_: &str) -> Result<Self> {
        Err(Error::domain("`value` has no positions of its own to read")
            .with_hint("make one with `Position::from_value`, from the result of `Store::parse`"))
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = u64> {
        0..self.inspect(|value| match star_of(value) {
            Some(star) => Ok(star),
            None => Ok(value.options(player)?.len() as u64),
        })
    }

    fn play(&self, player: Player, mv: u64) -> Self {
        self.inspect(|value| {
            Self::new(match star_of(value) {
                Some(star) => value.try_add(value.store().nimber(star ^ mv))?,
                None => value.sorted_options(player)?[mv as usize],
            })
        })
    }

    fn closed_form<'s>(&self, solver: &mut impl Evaluate<'s, Self>) -> Result<Option<Value<'s>>> {
        self.import(solver.store()).map(Some)
    }

    fn moves_to_nimber<'s>(
        &self,
        nimber: u64,
        at_most: usize,
        solver: &mut impl Evaluate<'s, Self>,
    ) -> Result<Option<Vec<u64>>> {
        let own = self.import(solver.store())?.as_nimber();
        Ok(own.map(|own| {
            (nimber < own)
                .then_some(nimber)
                .into_iter()
                .take(at_most)
                .collect()
        }))
    }
}

/// The text is cut short, with a note, when it is too long to print.
impl fmt::Display for ValueGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.inspect(|value| Ok(value.to_string())))
    }
}
