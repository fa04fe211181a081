//! The atomic weight calculus.

use std::cmp::Ordering;

use crate::{Dyadic, Error, Player, Result, Value};

struct Weighed;

impl Value<'_> {
    /// The atomic weight: how many ups this all-small value is worth beside a remote star.
    ///
    /// It is itself a value, not always an integer, and it adds over sums.
    ///
    /// ```
    /// let store = cgt_core::Store::new();
    /// let up = store.form(&[store.zero()], &[store.nimber(1)])?;
    /// assert_eq!((up + up + store.nimber(5)).atomic_weight()?, store.number(2));
    /// # Ok::<(), cgt_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// A domain error unless the value is all-small.
    pub fn atomic_weight(self) -> Result<Self> {
        if !self.is_all_small() {
            return Err(self.outside("atomic_weight", "all-small"));
        }
        Ok(self.weigh()?.0)
    }

    /// The atomic weight, and a bound on the nimbers among the subpositions.
    fn weigh(self) -> Result<(Self, u64)> {
        let store = self.store();
        if let Some(atom) = self.as_number_up_star() {
            // The subpositions of ups plus `*m` hold `*m` or `*(m xor 1)`.
            return Ok((store.number(atom.ups()), atom.nimber() | 1));
        }
        let (weight, largest_nimber) = store.memo::<Weighed, _, _>(self.id(), || {
            let mut largest_nimber = 0;
            let mut side = |player: Player| -> Result<Vec<Self>> {
                let mut weights = self.map_options(player, |option| {
                    let (weight, nimber) = option.weigh()?;
                    largest_nimber = largest_nimber.max(nimber);
                    Ok(weight)
                })?;
                weights.sort_unstable_by_key(|weight| weight.id());
                weights.dedup();
                let taxed = |weight: Self| weight.favour(player.opponent(), store.number(2));
                weights.into_iter().map(taxed).collect()
            };
            let (left, right) = (side(Player::Left)?, side(Player::Right)?);
            let mut weight = store.form(&left, &right)?;
            if weight.as_number().is_some_and(|number| number.is_integer()) {
                weight = self.integer_weight(&left, &right, largest_nimber)?;
            }
            Ok((weight.id(), largest_nimber))
        })?;
        Ok((store.value(weight), largest_nimber))
    }

    /// The exceptional case: of the integers that fit between `left` and `right`, a remote star picks one.
    fn integer_weight(self, left: &[Self], right: &[Self], largest_nimber: u64) -> Result<Self> {
        let store = self.store();
        let lowest = first_integer_after(left.iter().copied())?;
        let highest = -first_integer_after(right.iter().map(|&bound| -bound))?;
        if lowest == highest {
            return Ok(store.number(lowest));
        }
        let remote = largest_nimber.checked_add(1).ok_or_else(|| {
            Error::too_large("atomic_weight: no nimber below *2^64 is remote for this value")
        })?;
        Ok(match self.compare(store.nimber(remote))? {
            Some(Ordering::Greater) => store.number(highest),
            Some(Ordering::Less) => store.number(lowest),
            _ => store.zero(),
        })
    }
}

/// The least integer that is greater than, or confused with, each of the bounds.
fn first_integer_after<'s>(bounds: impl Iterator<Item = Value<'s>>) -> Result<Dyadic> {
    let mut first = None;
    for bound in bounds {
        // A bound is at least every number below its right stop, and none above it.
        let floor = bound.right_stop()?.floor();
        let reached = bound.store().number(floor.clone()).try_le(bound)?;
        first = first.max(Some(floor + Dyadic::from(i64::from(reached))));
    }
    Ok(first.expect("both players can move in an all-small game other than zero"))
}
