//! The one symmetry of the lattice of values born by a day.

use super::ups_and_star;
use crate::{Player, Result, Value};

struct Companion;

impl Value<'_> {
    /// The companion: the image under the order-preserving map that swaps `0` with `*`.
    ///
    /// The companion of zero is star. Any other value has the companions of its options, and a player who
    /// wins whoever starts also gets the option `0`.
    pub fn companion(self) -> Result<Self> {
        let store = self.store();
        if let Some(atom) = self.as_number_up_star() {
            let moves = atom.number().is_zero() && atom.nimber() < 2;
            return Ok(match moves {
                true => ups_and_star(store, atom.ups(), atom.nimber() ^ 1),
                false => self,
            });
        }
        self.once::<Companion, _>((), || {
            let outcome = self.outcome()?;
            let side = |player: Player| -> Result<Vec<Self>> {
                let mut options = self.map_options(player, Value::companion)?;
                if !outcome.wins_first(player.opponent()) {
                    options.push(store.zero());
                }
                Ok(options)
            };
            store.form(&side(Player::Left)?, &side(Player::Right)?)
        })
    }
}
