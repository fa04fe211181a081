//! Large nimbers beside other values, without listing their options.
//!
//! All the nimbers that do not occur in a game compare with it alike: they are its remote stars.

use super::arena::FOLDED;
use super::closed_form::UNFOLDED_UP_TO;
use super::{Engine, Id, Store};
use crate::error::Result;

impl Store {
    /// A bound on every `m` such that some `x + *m` is a subposition.
    pub(crate) fn largest_nimber(&self, id: Id) -> Result<u64> {
        struct LargestNimber;
        if let Some(value) = self.closed_form(id) {
            return Ok(value.nimber() | 1);
        }
        self.memo::<LargestNimber, _, _>(id, || {
            let record = self.contents.arena.record(id);
            let mut options = record.lefts().chain(record.negative().lefts());
            options.try_fold(1, |largest, option| {
                Ok(self.largest_nimber(option)?.max(largest))
            })
        })
    }
}

impl Engine<'_> {
    /// Whether `star` is a large `x + *n` in which neither player need move when `G` is beside it.
    ///
    /// A move in the nimber changes it by some `*j`. It is dominated if, for each `j`, some move in
    /// `G` gains at least `*j`; and past the first remote star, every `j` gives the same answer.
    #[inline(always)]
    pub(super) fn is_idle_beside(&mut self, star: Id, g: Id) -> Result<bool> {
        if !self.store.contents.arena.record(star).is(FOLDED) {
            return Ok(false);
        }
        // With a large nimber in `G`, its incentives would lead back to this question.
        let applies = self
            .store
            .closed_form(star)
            .is_some_and(|star| star.ups() == 0)
            && self.store.largest_nimber(g)? <= UNFOLDED_UP_TO;
        Ok(applies && self.gains_any_star(g)? && self.gains_any_star(-g)?)
    }

    fn gains_any_star(&mut self, g: Id) -> Result<bool> {
        let store = self.store;
        let (mut incentives, mut remote) = (Vec::new(), 0);
        for option in store.contents.arena.record(g).lefts() {
            let incentive = self.add(option, -g)?;
            remote = remote.max(store.largest_nimber(incentive)? + 1);
            incentives.push(incentive);
        }
        'stars: for star in (1..=remote).map(|j| store.nimber(j).id) {
            for &incentive in &incentives {
                if self.le(star, incentive)? {
                    continue 'stars;
                }
            }
            return Ok(false);
        }
        Ok(true)
    }
}
