//! Single steps: which are legal, and what each leaves.

use std::fmt;

use super::Form;
use crate::{Error, Player, Result, Value};

/// The two ways to simplify a form without changing its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// An option is deleted, because the player has another that is at least as good.
    Dominated,
    /// An option is replaced by the player's options after a reply that leaves the opponent no worse
    /// off than he was before the move.
    Reversible,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dominated => "dominated",
            Self::Reversible => "reversible",
        })
    }
}

/// One use of a [`Rule`] on one option, with the comparison that justifies it.
#[derive(Clone, Debug)]
pub struct Step<'s> {
    rule: Rule,
    /// The options to follow from the whole form, ending with the one that goes.
    path: Vec<(Player, usize)>,
    player: Player,
    within: Form<'s>,
    option: Form<'s>,
    witness: Form<'s>,
}

impl<'s> Step<'s> {
    /// The rule that is used.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Whose option goes.
    pub fn player(&self) -> Player {
        self.player
    }

    /// The option that is deleted or bypassed.
    pub fn option(&self) -> &Form<'s> {
        &self.option
    }

    /// The form that has the option: the whole one at depth 0, and otherwise one nested in it.
    pub fn within(&self) -> &Form<'s> {
        &self.within
    }

    /// How many moves lead from the whole form to [`within`](Self::within).
    pub fn depth(&self) -> usize {
        self.path.len() - 1
    }

    /// The option that dominates, or the reply that reverses.
    pub fn witness(&self) -> &Form<'s> {
        &self.witness
    }

    /// The forms `(low, high)` whose comparison `low <= high` justifies the step.
    pub fn comparison(&self) -> (&Form<'s>, &Form<'s>) {
        let (worse, better) = match self.rule {
            Rule::Dominated => (&self.option, &self.witness),
            Rule::Reversible => (&self.witness, &self.within),
        };
        match self.player {
            Player::Left => (worse, better),
            Player::Right => (better, worse),
        }
    }

    /// The options that take the place of the one that goes: none if it was dominated.
    pub fn replacements(&self) -> Result<Vec<Form<'s>>> {
        match self.rule {
            Rule::Dominated => Ok(Vec::new()),
            Rule::Reversible => self.witness.options(self.player),
        }
    }
}

/// Whether the player likes `a` no more than `b`.
fn no_better<'s>(player: Player, a: Value<'s>, b: Value<'s>) -> Result<bool> {
    match player {
        Player::Left => a.try_le(b),
        Player::Right => b.try_le(a),
    }
}

impl<'s> Form<'s> {
    /// Every legal step: those inside the options first, then deletions, then bypasses, each from left to right.
    ///
    /// A dominated option is listed once. A reversible one is listed for each reply that reverses it.
    pub fn steps(&self) -> Result<Vec<Step<'s>>> {
        self.leading_steps(usize::MAX)
    }

    /// The start of the list of steps: the search ends once it has found `enough`.
    pub(super) fn leading_steps(&self, enough: usize) -> Result<Vec<Step<'s>>> {
        let mut steps = Vec::new();
        self.find_steps(&mut Vec::new(), &mut steps, enough)?;
        Ok(steps)
    }

    fn find_steps(
        &self,
        path: &mut Vec<(Player, usize)>,
        steps: &mut Vec<Step<'s>>,
        enough: usize,
    ) -> Result<()> {
        let store = self.value().store();
        let options = || {
            Player::BOTH.into_iter().flat_map(|player| {
                let side = self.written_options(player).unwrap_or_default().iter();
                side.enumerate()
                    .map(move |(index, option)| (player, index, option))
            })
        };
        for (player, index, option) in options() {
            path.push((player, index));
            store.deeper(|| option.find_steps(path, steps, enough))?;
            path.pop();
        }
        for rule in [Rule::Dominated, Rule::Reversible] {
            for (player, index, option) in options() {
                if steps.len() >= enough {
                    return Ok(());
                }
                store.check()?;
                let witnesses = match rule {
                    Rule::Dominated => Vec::from_iter(self.dominator(player, index)?),
                    Rule::Reversible => self.reversers(player, option)?,
                };
                steps.extend(witnesses.into_iter().map(|witness| Step {
                    rule,
                    path: [&path[..], &[(player, index)]].concat(),
                    player,
                    within: self.clone(),
                    option: option.clone(),
                    witness,
                }));
            }
        }
        Ok(())
    }

    /// The first other option that is at least as good as the one at `index`.
    fn dominator(&self, player: Player, index: usize) -> Result<Option<Self>> {
        let side = self.written_options(player).unwrap_or_default();
        for (place, other) in side.iter().enumerate() {
            if place != index && no_better(player, side[index].value(), other.value())? {
                return Ok(Some(other.clone()));
            }
        }
        Ok(None)
    }

    /// The replies to `option` that are no better for the player than this form was.
    fn reversers(&self, player: Player, option: &Self) -> Result<Vec<Self>> {
        let mut reversers = Vec::new();
        for reply in option.options(player.opponent())? {
            if no_better(player, reply.value(), self.value())? {
                reversers.push(reply);
            }
        }
        Ok(reversers)
    }

    /// The form that is left after one of this form's [`steps`](Self::steps).
    ///
    /// A bypass adds no second copy of an option that the player has already.
    ///
    /// # Errors
    /// An input error if the step belongs to another form.
    pub fn apply(&self, step: &Step<'s>) -> Result<Self> {
        self.apply_along(&step.path, step)
    }

    fn apply_along(&self, path: &[(Player, usize)], step: &Step<'s>) -> Result<Self> {
        let foreign = || Error::input("the step belongs to another form");
        let (&(player, index), below) = path.split_first().ok_or_else(foreign)?;
        let mut side = self.written_options(player).ok_or_else(foreign)?.to_vec();
        let option = side.get(index).ok_or_else(foreign)?;
        if !below.is_empty() {
            let store = self.value().store();
            side[index] = store.deeper(|| option.apply_along(below, step))?;
        } else if self.is_same_node(&step.within) {
            side.remove(index);
            let mut added = step.replacements()?;
            added.retain(|new| !side.iter().any(|old| old.is_copy_of(new)));
            side.splice(index..index, added);
        } else {
            return Err(foreign());
        }
        let other = self.options(player.opponent())?;
        match player {
            Player::Left => self.with_options(side, other),
            Player::Right => self.with_options(other, side),
        }
    }

    /// Whether both forms have options of the same values in the same places.
    fn is_same_node(&self, other: &Self) -> bool {
        Player::BOTH.into_iter().all(|player| {
            let [mine, theirs] = [self, other].map(|form| form.written_options(player));
            let [mine, theirs] = [mine, theirs].map(|side| side.unwrap_or_default().iter());
            mine.map(Form::value).eq(theirs.map(Form::value))
        })
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        self.value() == other.value() && self.is_canonical() && other.is_canonical()
    }
}
