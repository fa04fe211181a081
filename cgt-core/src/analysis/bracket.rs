//! Up-brackets: the multiples of up on either side of an infinitesimal.

use std::fmt;

use super::{last_where, too_many_ups, ups_and_star};
use crate::{Result, Value};

/// The tightest bounds `lower.^ <= G <= upper.^` on an infinitesimal `G`. It prints as `[-2, 2]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bracket {
    lower: i64,
    upper: i64,
}

impl Bracket {
    /// The largest `n` with `n.^ <= G`.
    pub fn lower(self) -> i64 {
        self.lower
    }

    /// The smallest `n` with `G <= n.^`.
    pub fn upper(self) -> i64 {
        self.upper
    }

    /// The distance between the bounds.
    pub fn width(self) -> u64 {
        self.upper.abs_diff(self.lower)
    }

    /// Whether the bounds coincide, which makes the value a multiple of up.
    pub fn is_pinned(self) -> bool {
        self.lower == self.upper
    }

    /// The bounds on a sum that follow from the bounds on its parts.
    pub(crate) fn plus(self, other: Self) -> Result<Self> {
        let lower = self.lower.checked_add(other.lower);
        let upper = self.upper.checked_add(other.upper);
        let sum = lower.zip(upper).map(|(lower, upper)| Self { lower, upper });
        sum.ok_or_else(too_many_ups)
    }
}

impl fmt::Display for Bracket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("[{}, {}]", self.lower, self.upper))
    }
}

impl Value<'_> {
    /// The exact up-bracket.
    ///
    /// ```
    /// let store = cgt_core::Store::new();
    /// assert_eq!(store.nimber(1).bracket()?.to_string(), "[-2, 2]");
    /// # Ok::<(), cgt_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// A domain error unless the value is infinitesimal.
    pub fn bracket(self) -> Result<Bracket> {
        if !self.is_infinitesimal() {
            return Err(self.outside("bracket", "infinitesimal"));
        }
        if let Some([(lower, upper), ..]) = self.up_bounds() {
            let (lower, upper) = (lower.into(), upper.into());
            return Ok(Bracket { lower, upper });
        }
        let floor = |g: Self| last_where(|n| ups_and_star(g.store(), n, 0).try_le(g));
        Ok(Bracket {
            lower: floor(self)?,
            upper: -floor(-self)?,
        })
    }
}
