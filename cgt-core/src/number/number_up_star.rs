//! Values of the form `x + n.^ + *m`.

use std::cmp::Ordering;

use super::Dyadic;
use crate::error::{Error, Result};

/// The sum of a number, a multiple of up and a nimber, such as `1/2^*3`.
///
/// These values are kept in closed form, so their size costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NumberUpStar {
    number: Dyadic,
    ups: i64,
    nimber: u64,
}

impl NumberUpStar {
    /// The value `number + ups.^ + *nimber`. Negative `ups` are downs.
    ///
    /// # Panics
    /// If `ups` is `i64::MIN`, whose negative does not fit.
    pub fn new(number: Dyadic, ups: i64, nimber: u64) -> Self {
        assert!(ups != i64::MIN, "a value has at most {} downs", i64::MAX);
        Self {
            number,
            ups,
            nimber,
        }
    }

    /// As [`new`](Self::new), for a count of ups that may be out of range.
    pub(crate) fn checked(number: Dyadic, ups: Option<i64>, nimber: u64) -> Result<Self> {
        match ups {
            Some(ups) if ups != i64::MIN => Ok(Self {
                number,
                ups,
                nimber,
            }),
            _ => Err(Error::too_large(format!(
                "a value has at most {} ups or downs",
                i64::MAX
            ))),
        }
    }

    /// The number part.
    pub fn number(&self) -> &Dyadic {
        &self.number
    }

    /// The number of ups, negative for downs.
    pub fn ups(&self) -> i64 {
        self.ups
    }

    /// The `m` of `*m`.
    pub fn nimber(&self) -> u64 {
        self.nimber
    }

    pub(crate) fn is_number(&self) -> bool {
        self.ups == 0 && self.nimber == 0
    }

    /// The same number part with another infinitesimal part.
    pub(crate) fn with(&self, ups: i64, nimber: u64) -> Self {
        Self::new(self.number.clone(), ups, nimber)
    }

    pub(crate) fn negative(&self) -> Self {
        Self::new(-&self.number, -self.ups, self.nimber)
    }

    pub(crate) fn plus(&self, other: &Self) -> Result<Self> {
        Self::checked(
            &self.number + &other.number,
            self.ups.checked_add(other.ups),
            self.nimber ^ other.nimber,
        )
    }

    /// The order of games: `^` is above every nimber but `*`, and two ups are above them all.
    pub(crate) fn le(&self, other: &Self) -> bool {
        match self.number.cmp(&other.number) {
            Ordering::Equal => {
                i128::from(other.ups) - i128::from(self.ups)
                    >= i128::from(ups_to_cover(self.nimber ^ other.nimber))
            }
            order => order.is_lt(),
        }
    }

    /// Left's options in the canonical form.
    pub(crate) fn left_options(&self) -> Vec<Self> {
        match (self.ups, self.nimber) {
            (0, 0) if self.number.is_integer() && self.number.signum() <= 0 => vec![],
            (0, 0) => vec![Self::new(
                &self.number - Dyadic::from_parts(1, self.number.exponent()),
                0,
                0,
            )],
            (0, nimber) => (0..nimber).map(|smaller| self.with(0, smaller)).collect(),
            (1, 1) => vec![self.with(0, 0), self.with(0, 1)],
            (1.., _) => vec![self.with(0, 0)],
            (ups, nimber) => vec![self.with(ups + 1, nimber ^ 1)],
        }
    }
}

/// The least `n` with `*nimber <= n.^`.
pub(crate) fn ups_to_cover(nimber: u64) -> i64 {
    match nimber {
        0 => 0,
        1 => 2,
        _ => 1,
    }
}
