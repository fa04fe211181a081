//! Disjunctive sums.

use super::arena::{NUMBER, Options};
use super::bounds::{Bounds, Floor};
use super::{Engine, Id};
use crate::error::Result;
use crate::unrolled::Unrolled;

/// `G + H`, `H + G` and their negatives share one key. The flag says that the key is of a negative.
#[inline(always)]
fn key(g: Id, h: Id) -> (u64, bool) {
    let sorted = |g: Id, h: Id| g.min(h).pair(g.max(h));
    let (own, negative) = (sorted(g, h), sorted(-g, -h));
    (own.min(negative), negative < own)
}

impl Engine<'_> {
    #[inline(always)]
    pub(crate) fn add(&mut self, g: Id, h: Id) -> Result<Id> {
        if g == Id::ZERO || h == Id::ZERO {
            return Ok(if g == Id::ZERO { h } else { g });
        }
        let (key, negated) = key(g, h);
        match self.sums.get(key) {
            Some(sum) => Ok(sum.negate_if(negated)),
            None => self.add_uncached(g, h),
        }
    }

    /// Starts to fetch what [`add`](Self::add) will look up.
    #[inline(always)]
    pub(crate) fn prefetch_sum(&self, g: Id, h: Id) {
        self.sums.prefetch(key(g, h).0);
    }

    /// Starts to fetch a value that will be compared.
    #[inline(always)]
    pub(crate) fn prefetch_value(&self, id: Id) {
        self.arena.record(id).prefetch();
    }

    /// The sum of many values. Sorting brings `G` beside `-G`, and they cancel before any is added.
    pub(crate) fn sum_all(&mut self, ids: &mut [Id]) -> Result<Id> {
        ids.sort_unstable();
        let mut count = 0;
        for index in 0..ids.len() {
            if count > 0 && ids[count - 1] == -ids[index] {
                count -= 1;
            } else {
                ids[count] = ids[index];
                count += 1;
            }
        }
        // Closed forms go last: adding them costs nothing, but each would translate the rest anew.
        let mut sums = [Id::ZERO; 2];
        for &id in &ids[..count] {
            let sum = &mut sums[usize::from(self.store.closed_form(id).is_some())];
            *sum = self.add(*sum, id)?;
        }
        self.add(sums[0], sums[1])
    }

    #[inline(never)]
    fn add_uncached(&mut self, g: Id, h: Id) -> Result<Id> {
        if g == -h {
            return Ok(Id::ZERO);
        }
        let store = self.store;
        let sum = match (store.closed_form(g), store.closed_form(h)) {
            (Some(g), Some(h)) => self
                .step()
                .and_then(|()| g.plus(h))
                .map(|sum| store.closed(&sum))?,
            _ => self.deeper(|engine| engine.add_by_options(g, h))?,
        };
        let (key, negated) = key(g, h);
        self.remember_sum(key, sum.negate_if(negated))?;
        Ok(sum)
    }

    #[inline(always)]
    fn add_by_options(&mut self, g: Id, h: Id) -> Result<Id> {
        let store = self.store;
        let (first, second) = (self.arena.record(g), self.arena.record(h));
        let idle = [self.is_idle_beside(g, h)?, self.is_idle_beside(h, g)?];
        let lefts = |record, idle| {
            if idle {
                Ok(Options::default())
            } else {
                store.lefts(record)
            }
        };
        let terms = [
            (lefts(first, idle[0])?, h),
            (lefts(second, idle[1])?, g),
            (lefts(first.negative(), idle[0])?, -h),
            (lefts(second.negative(), idle[1])?, -g),
        ];
        for (options, other) in &terms {
            options
                .clone()
                .for_each(|option| self.prefetch_sum(option, *other));
        }
        let base = self.stack.len();
        let middle = base + terms[0].0.len() + terms[1].0.len();
        for (options, other) in terms {
            for option in options {
                let sum = self.add(option, other)?;
                self.prefetch_value(sum);
                self.stack.push(sum);
            }
        }
        if first.is(NUMBER) || second.is(NUMBER) {
            Ok(self.translated(base, middle))
        } else {
            self.canonical(base, middle)
        }
    }

    /// The number translation theorem: `{G^L + x | G^R + x}` is `G + x`, and is canonical if `G` is.
    fn translated(&mut self, base: usize, middle: usize) -> Id {
        let arena = self.arena;
        let mut stack = std::mem::take(&mut self.stack);
        let (own, negative) = stack[base..].split_at_mut(middle - base);
        let best = [&mut *own, &mut *negative].map_unrolled(|side| {
            side.sort_unstable();
            Floor::join(side.iter().map(|&id| arena.record(id).bounds().floor))
        });
        let id = self.intern([own, negative], Bounds::of_form(best));
        stack.truncate(base);
        self.stack = stack;
        id
    }
}
