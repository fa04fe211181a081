//! The partial order.

use super::arena::{CLOSED, Options};
use super::bounds::Bounds;
use super::closed_form::MAX_UNFOLDED_NIMBER;
use super::{Engine, Id};
use crate::error::Result;
use crate::unrolled::Unrolled;

/// `G <= H` and `-H <= -G` say the same, and share a key.
#[inline(always)]
fn key(g: Id, h: Id) -> u64 {
    g.pair(h).min((-h).pair(-g))
}

impl<'s> Engine<'s> {
    /// Whether `G <= H`.
    #[inline]
    pub(crate) fn le(&mut self, g: Id, h: Id) -> Result<bool> {
        let arena = self.arena;
        match arena.record(g).bounds().le(arena.record(h).bounds()) {
            Some(holds) => Ok(holds),
            None => self.le_unbounded(g, h),
        }
    }

    /// As [`le`](Self::le), when the bounds are known not to tell.
    #[inline(always)]
    pub(super) fn le_unbounded(&mut self, g: Id, h: Id) -> Result<bool> {
        if g == h {
            return Ok(true);
        }
        match self.order.get(key(g, h)) {
            Some(holds) => Ok(holds),
            None => self.le_uncached(g, h),
        }
    }

    #[inline(never)]
    fn le_uncached(&mut self, g: Id, h: Id) -> Result<bool> {
        self.work.comparisons += 1;
        let base = self.stack.len();
        let holds = self.deeper(|engine| engine.le_by_options(g, h))?;
        self.stack.truncate(base);
        self.remember_order(key(g, h), holds)?;
        Ok(holds)
    }

    /// `G <= H` unless `H <= G^L` or `H^R <= G` for some option. A number that is compared with a
    /// value that is not one has no option worth trying (number avoidance).
    #[inline(always)]
    fn le_by_options(&mut self, g: Id, h: Id) -> Result<bool> {
        let store = self.store;
        let (lower, upper) = (self.arena.record(g), self.arena.record(h));
        if (lower.is(CLOSED) || upper.is(CLOSED))
            && let Some(holds) = self.le_in_closed_form([g, h])?
        {
            return Ok(holds);
        }
        // Try the bounds of all options first: those loads overlap, and one of them often decides.
        let base = self.stack.len();
        if self.sift(h, upper.bounds(), store.lefts(lower)?) {
            return Ok(false);
        }
        let middle = self.stack.len();
        if self.sift(
            -g,
            lower.bounds().negative(),
            store.lefts(upper.negative())?,
        ) {
            return Ok(false);
        }
        for index in base..self.stack.len() {
            if self.le_unbounded(if index < middle { h } else { -g }, self.stack[index])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the bounds show that `G` is at most one of `options`. Those that they leave open are
    /// pushed on the stack.
    #[inline(always)]
    pub(super) fn sift(&mut self, g: Id, bounds: Bounds, options: Options<'s>) -> bool {
        for option in options {
            let other = self.arena.record(option).bounds();
            if bounds.surely_le(other) | (option == g) {
                return true;
            }
            if !bounds.never_le(other) {
                self.order.prefetch(key(g, option));
                self.stack.push(option);
            }
        }
        false
    }

    /// Compares without unfolding, where both values have closed forms or one is a huge nimber.
    fn le_in_closed_form(&mut self, mut pair: [Id; 2]) -> Result<Option<bool>> {
        let store = self.store;
        let (side, value) = match pair.map_unrolled(|id| store.closed_form(id)) {
            [Some(g), Some(h)] => return Ok(Some(g.le(h))),
            [Some(g), None] => (0, g),
            [None, Some(h)] => (1, h),
            [None, None] => return Ok(None),
        };
        if value.ups() != 0 || value.nimber() <= MAX_UNFOLDED_NIMBER {
            return Ok(None);
        }
        // One remote star stands for them all.
        let remote = store.largest_nimber(pair[side ^ 1])?.saturating_add(1);
        if remote >= value.nimber() {
            return Ok(None);
        }
        pair[side] = store.closed(&value.with(0, remote));
        self.le(pair[0], pair[1]).map(Some)
    }
}
