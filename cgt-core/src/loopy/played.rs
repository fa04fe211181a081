//! A loopy value as a game that can be played.
//!
//! A stopper is played as its canonical form. A game with the stoppers `S` and `T` as its sides is
//! `{S^L', T^L | S^R, T^R'}`, where a prime lets the other player answer by moving to `dud`. Such an
//! option reverses out of one side, and `T^L` and `S^R` are gift horses in the other.

use std::fmt;

use super::LoopyValue;
use super::form::Form;
use crate::notation::{Layout, Notation, Printed, Shape};
use crate::{Error, OwnedValue, Player, Result, Store};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Played {
    /// A value that has not been moved in.
    Given(LoopyValue),
    Form(Form),
    /// A form in which this player may also move to `dud`.
    BesideDud(Form, Player),
}

impl Played {
    pub(crate) fn as_short(&self) -> Option<&OwnedValue> {
        match self {
            Self::Given(value) => value.as_short(),
            Self::Form(Form::Short(value)) => Some(value),
            _ => None,
        }
    }

    /// What to judge moves in, if not this. A value is the vertex of its own graph, to which play may come
    /// back. One that has no form to be played as is the side that shows whether `survivor` survives.
    pub(crate) fn stand_in(&self, survivor: Player) -> Option<Self> {
        let Self::Given(value) = self else {
            return None;
        };
        let side =
            || (!value.has_stopper_sides()).then(|| value.forms()[survivor as usize].clone());
        value.as_one_form().or_else(side).map(Self::Form)
    }

    pub(crate) fn options(&self, player: Player) -> Result<Vec<Self>> {
        let plain = |form: &Form| Ok(form.options(player)?.into_iter().map(Self::Form));
        match self {
            Self::Given(value) => Self::first_options(value, player),
            Self::Form(form) => Ok(plain(form)?.collect()),
            Self::BesideDud(form, chooser) => {
                let dud = (player == *chooser).then(|| Self::Form(Form::dud(form.home())));
                Ok(plain(form)?.chain(dud).collect())
            }
        }
    }

    fn first_options(value: &LoopyValue, player: Player) -> Result<Vec<Self>> {
        if let Some(form) = value.as_one_form() {
            return Self::Form(form).options(player);
        }
        if !value.has_stopper_sides() {
            return Err(Error::domain(
                "this value has no form to play, since a side of it equals no stopper",
            )
            .with_hint("a game whose rules give the same graph can be played"));
        }
        let forms = value.forms();
        let sure = forms[player.opponent() as usize].options(player)?;
        let mut options = Vec::from_iter(sure.iter().cloned().map(Self::Form));
        for option in forms[player as usize].options(player)? {
            if !sure.contains(&option) {
                options.push(Self::BesideDud(option, player.opponent()));
            }
        }
        Ok(options)
    }

    pub(crate) fn value(&self, store: &Store) -> Result<LoopyValue> {
        let values = |player| -> Result<Vec<_>> {
            let options = self.options(player)?;
            options.iter().map(|option| option.value(store)).collect()
        };
        match self {
            Self::Given(value) => Ok(value.clone()),
            Self::Form(form) => LoopyValue::of_form(form, store),
            Self::BesideDud(..) => {
                LoopyValue::form(&values(Player::Left)?, &values(Player::Right)?, store)
            }
        }
    }

    pub(crate) fn printed<'s>(&self, store: &'s Store) -> Result<Printed<'s>> {
        let mut layout = Layout::new(Notation::Ascii);
        let root = match self {
            Self::Given(value) => return value.printed(Notation::Ascii, store),
            Self::Form(form) => return form.printed(Notation::Ascii, store),
            Self::BesideDud(form, chooser) => {
                let mut parts = [Vec::new(), Vec::new()];
                for player in Player::BOTH {
                    let dud = (player == *chooser).then(|| Form::dud(form.home()));
                    for option in form.options(player)?.into_iter().chain(dud) {
                        parts[player as usize].push(option.lay_out(&mut layout, store)?);
                    }
                }
                layout.add(Shape::Form(parts))
            }
        };
        Ok(Printed::new(layout, root, store))
    }

    /// Lends the store of the leaves, with no limits.
    pub(crate) fn with_store<T>(&self, work: impl FnOnce(&Store) -> T) -> T {
        match self {
            Self::Given(value) => value.with_store(work),
            Self::Form(form) | Self::BesideDud(form, _) => form.home().with(|it| work(it.store())),
        }
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with_store(|store| Printed::show(self.printed(store), f))
    }
}
