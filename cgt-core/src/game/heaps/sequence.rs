//! The value of each heap under one set of rules, until a period gives the rest.

use std::fmt::Display;
use std::hash::Hash;

use foldhash::HashMap;
use parking_lot::Mutex;

use super::period::{Period, Theorem};
use crate::{Error, Result, Stats, Store};

/// What a solver has worked out for each set of rules, which all positions with those rules share.
pub struct Sequences<R, S>(Mutex<HashMap<R, S>>);

impl<R, S> Default for Sequences<R, S> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<R: Clone + Eq + Hash, S: Default> Sequences<R, S> {
    /// Lends the entry of `rules` to `work`. Other threads wait, and then find its work done.
    pub fn with<T>(
        &self,
        rules: &R,
        store: &Store,
        work: impl FnOnce(&mut S) -> Result<T>,
    ) -> Result<T> {
        work(store.lock(&self.0)?.entry(rules.clone()).or_default())
    }
}

/// How far a [`Sequence`] is worked out.
pub struct SequenceLimits<'a> {
    /// What errors call the rules.
    pub rules: &'a dyn Display,
    /// With `None`, no period is looked for.
    pub theorem: Option<Theorem>,
    /// The largest heap that is reached without a period. It is below 2^32.
    pub max_heap: u64,
    /// How many heaps are searched for a period when nothing else could answer.
    pub period_search: u64,
}

impl SequenceLimits<'_> {
    /// Fails if the work on a heap beyond `max_heap` must end, now that `known` heaps are known.
    fn check_search(&self, known: u64) -> Result<()> {
        let Self {
            rules,
            max_heap,
            period_search,
            ..
        } = *self;
        let message = match self.theorem {
            None => format!("the largest heap of {rules} is {max_heap}"),
            Some(theorem) if known > period_search || !theorem.could_prove(1, period_search) => {
                format!(
                    "{rules} shows no period in its first {period_search} heaps, and without one \
                     the largest heap is {max_heap}"
                )
            }
            Some(_) => return Ok(()),
        };
        Err(Error::too_large(message))
    }
}

/// The values of the heaps from 0 up.
pub struct Sequence<T> {
    values: Vec<T>,
    /// A period that is proved.
    period: Option<Period>,
    /// The number of values at which to look for a period again.
    review: u64,
}

impl<T> Default for Sequence<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            period: None,
            review: 0,
        }
    }
}

impl<T: Eq> Sequence<T> {
    /// The value of a heap that the sequence has been [extended](Self::extend_to) to.
    pub fn get(&self, heap: u64) -> &T {
        let heap = match self.period {
            Some(Period { start, length }) if heap >= start => start + (heap - start) % length,
            _ => heap,
        };
        &self.values[heap as usize]
    }

    pub(super) fn period(&self) -> Option<Period> {
        self.period
    }

    /// Works out the heaps up to `largest`, or until a period is proved. `next` gives the value that
    /// comes after those that it is shown.
    pub fn extend_to(
        &mut self,
        largest: u64,
        limits: &SequenceLimits<'_>,
        store: &Store,
        mut next: impl FnMut(&[T]) -> Result<T>,
    ) -> Result<()> {
        let mut one = |values: &mut Vec<T>, _| next(values).map(|value| values.push(value));
        while !self.step_to(largest, limits, store, &mut one)? {}
        Ok(())
    }

    /// Says whether `largest` has been reached, and otherwise has `more` append some values. It is
    /// told how many are wanted, and may append fewer, so as to return soon, or a few more.
    pub(super) fn step_to(
        &mut self,
        largest: u64,
        limits: &SequenceLimits<'_>,
        store: &Store,
        more: impl FnOnce(&mut Vec<T>, usize) -> Result<()>,
    ) -> Result<bool> {
        let known = self.values.len() as u64;
        if self.period.is_none() && known >= self.review {
            self.look_for_period(limits, store)?;
        }
        if self.period.is_some() || known > largest {
            return Ok(true);
        }
        if largest > limits.max_heap {
            limits.check_search(known)?;
        }
        store.check()?;
        self.make_room(store)?;
        let wanted = (self.review - 1).min(largest) - known + 1;
        let result = more(&mut self.values, wanted as usize);
        store.count(Stats {
            positions: self.values.len() as u64 - known,
            ..Default::default()
        });
        result.map(|()| false)
    }

    /// The same values in a wider type.
    pub(super) fn widened<U>(&self, store: &Store) -> Result<Sequence<U>>
    where
        T: Copy + Into<U>,
    {
        store.reserve(self.values.len().saturating_mul(size_of::<U>()))?;
        Ok(Sequence {
            values: self.values.iter().map(|&value| value.into()).collect(),
            period: self.period,
            review: self.review,
        })
    }

    /// The values that are stored.
    pub(super) fn values(&self) -> &[T] {
        &self.values
    }

    /// Makes room for the values up to the next look for a period, under the memory limit.
    fn make_room(&mut self, store: &Store) -> Result<()> {
        let room = self.review as usize - self.values.len();
        if room > self.values.capacity() - self.values.len() {
            store.reserve(size_of_val(self.values.as_slice()))?;
            let reserved = self.values.try_reserve(room);
            reserved.map_err(|_| store.out_of_memory())?;
        }
        Ok(())
    }

    fn look_for_period(&mut self, limits: &SequenceLimits<'_>, store: &Store) -> Result<()> {
        let known = self.values.len() as u64;
        if let Some(theorem) = limits.theorem {
            self.period = theorem.find_period(&self.values, store)?;
        }
        if let Some(Period { start, length }) = self.period {
            self.values.truncate((start + length) as usize);
            self.values.shrink_to_fit();
        }
        self.review = known + 1 + known / 8;
        if known <= limits.period_search {
            self.review = self.review.min(limits.period_search + 1);
        }
        Ok(())
    }

    /// A sentence on the period of `values`, such as "the nimbers of 0.77", for a position whose
    /// largest heap is `largest`.
    ///
    /// The solver may know the period from other work. It is told only for heaps that are sure to
    /// have found it, so that the text depends on the position alone.
    pub fn explain(&self, theorem: Theorem, values: &dyn Display, largest: u64) -> Option<String> {
        let period = self.period?;
        let proof = theorem.heaps_to_prove(period)?;
        (proof <= largest / 2).then(|| theorem.explain(values, period, proof))
    }
}
