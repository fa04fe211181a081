//! Uptimal expansions: a value as a sum of the powers of up.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;

use super::{last_where, too_many_ups, ups_and_star};
use crate::{BigUint, Dyadic, Player, Result, Value};

/// A value written as `x + *m + d1.^ + d2.^<2> + d3.^<3> + ...` with integer digits.
///
/// The digits print after a point, so `^ + ^<3>` is `.101`. A digit outside 0 to 9 stands in parentheses,
/// a nimber follows and a number goes first, as in `1/2 + .2(-1)*`. When no digit is positive, one minus
/// sign serves for all: `-.11`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Uptimal {
    number: Dyadic,
    nimber: u64,
    digits: Vec<i64>,
}

impl Uptimal {
    /// The number part, `x`.
    pub fn number(&self) -> &Dyadic {
        &self.number
    }

    /// The size `m` of the nimber part.
    pub fn nimber(&self) -> u64 {
        self.nimber
    }

    /// The multiples of `^`, `^<2>`, `^<3>` and so on, without trailing zeros.
    pub fn digits(&self) -> &[i64] {
        &self.digits
    }
}

impl fmt::Display for Uptimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let negative = !self.digits.is_empty() && self.digits.iter().all(|&digit| digit <= 0);
        match (self.number.is_zero(), negative) {
            (true, false) => write!(f, "."),
            (true, true) => write!(f, "-."),
            (false, false) => write!(f, "{} + .", self.number),
            (false, true) => write!(f, "{} - .", self.number),
        }?;
        if self.digits.is_empty() {
            write!(f, "0")?;
        }
        for &digit in &self.digits {
            match i128::from(digit) * if negative { -1 } else { 1 } {
                digit @ 0..=9 => write!(f, "{digit}"),
                digit => write!(f, "({digit})"),
            }?;
        }
        match self.nimber {
            0 => Ok(()),
            1 => write!(f, "*"),
            nimber => write!(f, "*{nimber}"),
        }
    }
}

impl Value<'_> {
    /// The uptimal expansion.
    ///
    /// # Errors
    /// A domain error unless the value is a sum of a number, a nimber and multiples of the powers of up.
    pub fn uptimal(self) -> Result<Uptimal> {
        self.expansion()?.ok_or_else(|| {
            self.outside("uptimal", "an uptimal").with_hint(
                "an uptimal is a number plus a nimber plus multiples of ^, ^<2>, ^<3>, ...",
            )
        })
    }

    fn expansion(self) -> Result<Option<Uptimal>> {
        let store = self.store();
        let Some(number) = self.nearby_number()? else {
            return Ok(None);
        };
        let small = self.try_sub(store.number(number.clone()))?;
        if !small.is_all_small() {
            return Ok(None);
        }
        // The higher powers weigh nothing, so the first digit is the atomic weight.
        let weight = small.atomic_weight()?.as_number();
        let Some(weight) = weight.filter(Dyadic::is_integer) else {
            return Ok(None);
        };
        let ups = weight
            .to_i64()
            .filter(|&ups| ups != i64::MIN)
            .ok_or_else(too_many_ups)?;
        let light = small.try_sub(ups_and_star(store, ups, 0))?;
        // A sum of higher powers is confused with every nimber but zero, which gives the nimber away.
        for nimber in light.nimbers_within()? {
            if light.compare(store.nimber(nimber))?.is_some()
                && let Some(mut digits) = light.try_add(store.nimber(nimber))?.higher_digits()?
            {
                if ups != 0 || !digits.is_empty() {
                    digits.insert(0, ups);
                }
                return Ok(Some(Uptimal {
                    number,
                    nimber,
                    digits,
                }));
            }
        }
        Ok(None)
    }

    /// The candidates for the nimber part: those at the leaves of the DAG, with and without a star.
    fn nimbers_within(self) -> Result<Vec<u64>> {
        let mut nimbers = vec![0, 1];
        let (mut seen, mut pending) = (HashSet::new(), vec![self]);
        while let Some(value) = pending.pop() {
            self.store().check()?;
            if let Some(atom) = value.as_number_up_star() {
                nimbers.extend([atom.nimber(), atom.nimber() ^ 1]);
            } else if seen.insert(value.id()) {
                for player in Player::BOTH {
                    pending.extend(value.options(player)?);
                }
            }
        }
        nimbers.sort_unstable();
        nimbers.dedup();
        Ok(nimbers)
    }

    /// The digits from `^<2>` on, if this value is a sum of multiples of those powers.
    fn higher_digits(self) -> Result<Option<Vec<i64>>> {
        let store = self.store();
        let (zero, star) = (store.zero(), store.nimber(1));
        let (mut rest, mut digits) = (self, Vec::new());
        let mut earlier_powers = ups_and_star(store, 1, 0);
        while !rest.is_zero() {
            // An uptimal is older than the place and the size of its leading digit.
            let age = rest.birthday()?;
            if age < BigUint::from(digits.len()) {
                return Ok(None);
            }
            let power = store.form(&[zero], &[star.try_sub(earlier_powers)?])?;
            let Some(digit) = rest.nearest_multiple(power, &age)? else {
                return Ok(None);
            };
            rest = rest.try_sub(power.times(digit)?)?;
            earlier_powers = earlier_powers.try_add(power)?;
            digits.push(digit);
        }
        Ok(Some(digits))
    }

    /// The `n` for which `n.unit` is nearest, unless this value lies off the scale or beyond `limit` units.
    fn nearest_multiple(self, unit: Self, limit: &BigUint) -> Result<Option<i64>> {
        let multiple = |n: i64| unit.times(n);
        let within = |n: i64| BigUint::from(n.unsigned_abs()) <= *limit;
        if self.compare(self.store().zero())?.is_none() {
            return Ok(None);
        }
        let floor = last_where(|n| match within(n) {
            true => multiple(n)?.try_le(self),
            false => Ok(n < 0),
        })?;
        if !within(floor) || !within(floor + 1) {
            return Ok(None);
        }
        let excess = self.try_sub(multiple(floor)?)?;
        Ok(match excess.compare(unit.try_sub(excess)?)? {
            Some(Ordering::Less) => Some(floor),
            Some(Ordering::Greater) => Some(floor + 1),
            _ => None,
        })
    }
}
