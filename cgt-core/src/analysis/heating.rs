//! Heating, overheating and Norton products: a reward for every move.

use crate::{Player, Result, Value};

struct Heated;
struct Overheated;
struct NortonProduct;

impl Value<'_> {
    /// This value heated by `t`: a number stays, and any other becomes `{heat(GL) + t | heat(GR) - t}`.
    ///
    /// `t` may be any value. The rule is applied to the canonical form.
    pub fn heat(self, t: Self) -> Result<Self> {
        if self.is_number() || t.is_zero() {
            return Ok(self);
        }
        self.once::<Heated, _>(t.id(), || {
            self.rebuild(|player, option| option.heat(t)?.favour(player, t))
        })
    }

    /// This value overheated from `s` to `t`: an integer `n` becomes `n` copies of `s`, and any other
    /// value `{overheat(GL) + t | overheat(GR) - t}`.
    ///
    /// The rule is applied to the canonical form.
    pub fn overheat(self, s: Self, t: Self) -> Result<Self> {
        self.once::<Overheated, _>((s.id(), t.id()), || match self.copies_of(s)? {
            Some(multiple) => Ok(multiple),
            None => self.rebuild(|player, option| option.overheat(s, t)?.favour(player, t)),
        })
    }

    /// The Norton product, which extends "`n` copies of `unit`" from the integers to every value.
    ///
    /// If `G` is not an integer, `G.U = {GL.U + (U + I) | GR.U - (U + I)}`, where `I` runs over the
    /// incentives of `U` for both players.
    ///
    /// # Errors
    /// A domain error unless `unit > 0`.
    pub fn norton(self, unit: Self) -> Result<Self> {
        if unit.is_zero() || !self.store().zero().try_le(unit)? {
            return Err(unit.outside("norton", "positive, as a unit must be"));
        }
        let mut rewards = Vec::new();
        for player in Player::BOTH {
            for incentive in unit.incentives(player)? {
                rewards.push(unit.try_add(incentive)?);
            }
        }
        self.norton_with(unit, &rewards)
    }

    fn norton_with(self, unit: Self, rewards: &[Self]) -> Result<Self> {
        self.once::<NortonProduct, _>(unit.id(), || {
            if let Some(multiple) = self.copies_of(unit)? {
                return Ok(multiple);
            }
            let side = |player| -> Result<Vec<Self>> {
                let products = self.map_options(player, |g| g.norton_with(unit, rewards))?;
                let pairs = products
                    .iter()
                    .flat_map(|product| rewards.iter().map(|&r| product.favour(player, r)));
                pairs.collect()
            };
            self.store()
                .form(&side(Player::Left)?, &side(Player::Right)?)
        })
    }

    /// `n` copies of `unit`, if this value is the integer `n`.
    fn copies_of(self, unit: Self) -> Result<Option<Self>> {
        let integer = self.as_number().filter(|number| number.is_integer());
        integer.map(|n| unit.times(n.numerator())).transpose()
    }

    /// What a player gains by each canonical move: `GL - G` for Left, and `G - GR` for Right.
    ///
    /// They come in structural order.
    pub fn incentives(self, player: Player) -> Result<Vec<Self>> {
        let incentives = self.map_options(player, |option| match player {
            Player::Left => option.try_sub(self),
            Player::Right => self.try_sub(option),
        })?;
        self.store().sorted_values(incentives)
    }
}
