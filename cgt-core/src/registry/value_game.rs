//! The built-in game `value`, which lets an abstract value stand in a sum.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use crate::game::{Evaluate, SearchHints};
use crate::loopy::Played;
use crate::{Error, Game, OwnedValue, Player, Result, Value};

/// A canonical form, played as a game. It serialises as its DAG or graph, since its text may be vast.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "OwnedValue")]
pub(super) enum ValueGame {
    Short(OwnedValue),
    Loopy(Played),
}

impl From<OwnedValue> for ValueGame {
    fn from(value: OwnedValue) -> Self {
        Self::Short(value)
    }
}

impl From<Played> for ValueGame {
    fn from(played: Played) -> Self {
        (played.as_short().cloned()).map_or(Self::Loopy(played), Self::Short)
    }
}

impl Serialize for ValueGame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Short(value) => value.serialize(serializer),
            Self::Loopy(played) => {
                let value = played.with_store(|store| played.value(store));
                value
                    .map_err(serde::ser::Error::custom)?
                    .serialize(serializer)
            }
        }
    }
}

impl ValueGame {
    /// Looks at the value, if it is short.
    fn short<T>(&self, look: impl FnOnce(Value<'_>) -> Option<T>) -> Option<T> {
        match self {
            Self::Short(value) => value.with(look),
            Self::Loopy(_) => None,
        }
    }
}

crate::__register_positions!(
    ValueGame,
    "value",
    "An abstract value, played as its canonical form",
    "any expression whose result is a value",
    ["{1|-1}"]
);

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
        0..match self {
            Self::Short(value) => value.with(|value| match star_of(value) {
                Some(star) => star,
                None => value.options(player).expect(LISTED).len() as u64,
            }),
            Self::Loopy(played) => played.options(player).map_or(0, |all| all.len() as u64),
        }
    }

    fn try_moves(&self, player: Player) -> Result<Option<Vec<u64>>> {
        match self {
            Self::Short(_) => Ok(None),
            Self::Loopy(played) => Ok(Some((0..played.options(player)?.len() as u64).collect())),
        }
    }

    fn may_loop(&self) -> bool {
        matches!(self, Self::Loopy(_))
    }

    /// A nimber may have too many moves to look through, so the one that the name ends in goes first.
    fn find_move(&self, player: Player, name: &str) -> Option<u64> {
        let star = self.short(star_of);
        let written = name.rsplit_once('*').map_or("0", |(_, digits)| digits);
        let likely = written.parse().ok().filter(|&k| Some(k) < star);
        let mut moves = likely.into_iter().chain(self.moves(player).take(1 << 20));
        moves.find(|&mv| self.move_name(player, mv).eq_ignore_ascii_case(name))
    }

    fn play(&self, player: Player, mv: u64) -> Self {
        let value = match self {
            Self::Short(value) => value,
            Self::Loopy(played) => {
                let options = played.options(player).expect("the move has been listed");
                return options[mv as usize].clone().into();
            }
        };
        value.with(|value| {
            let option = match star_of(value) {
                Some(star) => value + value.store().nimber(star ^ mv),
                None => value.sorted_options(player).expect(LISTED)[mv as usize],
            };
            Self::Short(option.into())
        })
    }

    fn closed_form<'s>(&self, solver: &mut impl Evaluate<'s, Self>) -> Result<Option<Value<'s>>> {
        match self {
            Self::Short(value) => value.in_store(solver.store()).map(Some),
            Self::Loopy(_) => Ok(None),
        }
    }

    fn search_hints() -> impl SearchHints<Self> {
        AlreadyEvaluated
    }

    fn moves_to_nimber<'s>(
        &self,
        nimber: u64,
        at_most: usize,
        _: &mut impl Evaluate<'s, Self>,
    ) -> Result<Option<Vec<u64>>> {
        let own = self.short(|value| value.as_nimber());
        Ok(own.map(|own| {
            (nimber < own)
                .then_some(nimber)
                .into_iter()
                .take(at_most)
                .collect()
        }))
    }
}

const LISTED: &str = "only a large nimber has too many options to list";

struct AlreadyEvaluated;

impl SearchHints<ValueGame> for AlreadyEvaluated {
    fn is_small(&mut self, _: &ValueGame) -> bool {
        true
    }

    fn method(&mut self, _: &ValueGame) -> crate::Method {
        crate::Method::Exhaustive
    }
}

/// The text is cut short, with a note, when it is too long to print.
impl fmt::Display for ValueGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Short(value) => value.to_string(),
            Self::Loopy(played) => played.to_string(),
        })
    }
}
