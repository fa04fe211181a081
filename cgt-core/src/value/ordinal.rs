//! Ordinal sums.

use super::Value;
use crate::error::{Error, Result};
use crate::number::{Dyadic, NumberUpStar};
use crate::player::Player;

/// The most binary places that an ordinal sum of two numbers may have: its text can be read back.
const MAX_PLACES: i64 = 3_000_000;

impl Value<'_> {
    /// The ordinal sum `self : top`, in which a move in `self` also removes `top`.
    ///
    /// An ordinal sum depends on the form of its base. Here that is the canonical form.
    ///
    /// ```
    /// let store = cgt_core::Store::new();
    /// let sum = store.number(1).ordinal_sum(store.number(-1))?;
    /// assert_eq!(sum.as_number(), Some(cgt_core::Dyadic::new(1, 1)));
    /// # Ok::<(), cgt_core::Error>(())
    /// ```
    pub fn ordinal_sum(self, top: Self) -> Result<Self> {
        struct OrdinalSum;
        let store = self.store;
        if self.is_zero() || top.is_zero() {
            return self.try_add(top);
        }
        if let (Some(base), Some(top)) = (self.as_number_up_star(), top.as_number_up_star()) {
            // For all-small H, y + H = y : H, and so x : (y + H) = (x : y) : H = (x : y) + H.
            if base.is_number() {
                let number = join_sign_expansions(base.number(), top.number())?;
                return Ok(store.number_up_star(NumberUpStar::new(
                    number,
                    top.ups(),
                    top.nimber(),
                )));
            }
            if base.ups() == 0 && top.ups() == 0 && top.number().is_zero() {
                let nimber = base.nimber().checked_add(top.nimber());
                let nimber = nimber.ok_or_else(|| {
                    Error::too_large(format!("the largest nimber is *{}", u64::MAX))
                })?;
                return Ok(store.number_up_star(base.with(0, nimber)));
            }
        }
        let id = store.memo::<OrdinalSum, _, _>((self.id, top.id_in(store)), || {
            let mut sides = [self.options(Player::Left)?, self.options(Player::Right)?];
            for (side, player) in sides.iter_mut().zip(Player::BOTH) {
                for option in top.options(player)? {
                    side.push(self.ordinal_sum(option)?);
                }
            }
            Ok(store.form(&sides[0], &sides[1])?.id)
        })?;
        Ok(store.value(id))
    }
}

/// The number whose sign expansion is that of `base` followed by that of `top`.
fn join_sign_expansions(base: &Dyadic, top: &Dyadic) -> Result<Dyadic> {
    match top.signum() {
        0 => return Ok(base.clone()),
        -1 => return Ok(-join_sign_expansions(&-base, &-top)?),
        _ if base.is_integer() && base.signum() >= 0 => return Ok(base + top),
        _ => {}
    }
    // The result lies between `base` and its Right option, `gap` above it. Each leading plus of
    // `top` halves the distance to that option, and the rest is linear in between.
    let whole = top.floor();
    let room = MAX_PLACES - i64::from(base.exponent()) - i64::from(top.exponent());
    let halvings = whole.to_i64().filter(|&whole| whole <= room);
    let halvings = halvings.ok_or_else(|| {
        Error::too_large(format!(
            "an ordinal sum has at most {MAX_PLACES} binary places"
        ))
    })?;
    let gap = Dyadic::from_parts(1, base.exponent());
    let remaining =
        Dyadic::from_parts(1, halvings as u32) * (Dyadic::from(1) - (top - whole).half());
    Ok(base + &gap - gap * remaining)
}
