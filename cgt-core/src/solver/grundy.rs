//! Impartial games, by the Sprague-Grundy theorem: a sum is an xor, and a position is the least
//! nimber that is not among its options. One player's moves suffice, and no form is reduced.

use smallvec::SmallVec;

use super::worker::{BATCH, Worker};
use crate::error::{Error, Result};
use crate::game::{Evaluate, Game};
use crate::player::Player;
use crate::value::Id;

impl<G: Game> Worker<'_, '_, G> {
    pub(super) fn grundy_value(&mut self, part: &G) -> Result<Id> {
        let first = self.parts.len();
        let mut options = SmallVec::<[u64; BATCH]>::new();
        for mv in part.useful_moves(Player::Left) {
            self.push_option(&part.play(Player::Left, mv), options.len())?;
            options.push(0);
            if options.len().is_multiple_of(BATCH) {
                self.settle_nimbers(first, &mut options)?;
            }
        }
        self.settle_nimbers(first, &mut options)?;
        options.sort_unstable();
        let mex = options
            .iter()
            .fold(0, |mex, &option| mex + u64::from(option == mex));
        Ok(self.store().nimber(mex).id())
    }

    /// Adds each part from `first` on to the option that it belongs to.
    fn settle_nimbers(&mut self, first: usize, options: &mut [u64]) -> Result<()> {
        self.find_values(first)?;
        let store = self.store();
        for part in self.parts.drain(first..) {
            let nimber = store.value(part.value()).as_nimber();
            options[part.option] ^= nimber.ok_or_else(|| {
                Error::rules("a game that claims to be impartial gave a value that is not a nimber")
            })?;
        }
        Ok(())
    }
}
