//! One thread's working state for the algebra on raw ids.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::arena::Arena;
use super::canonical::Workspace;
use super::tables::{Bytes, KeyTable, OrderCache, View};
use super::{Id, Stats, Store};
use crate::error::{Error, ErrorKind, Result};
use crate::machine::with_stack;

/// Steps between looks at the limits.
const STEPS_A_POLL: u32 = 128;

/// What ends an engine's work early.
#[derive(Clone, Copy)]
pub(crate) enum StopAt<'s> {
    /// The limits of the store.
    Limits,
    /// Nothing: for the operators, which cannot report an error.
    Nothing,
    /// The limits, or this many more polls.
    Polls(u32),
    /// The limits, or another thread finishing the same work.
    Finished(&'s AtomicBool),
}

pub(crate) struct Engine<'s> {
    pub(crate) store: &'s Store,
    pub(super) arena: &'s Arena,
    pub(super) order: View<'s, OrderCache>,
    pub(super) sums: View<'s, KeyTable>,
    /// The options of the forms that are being built, innermost last.
    pub(crate) stack: Vec<Id>,
    pub(super) workspace: Option<Box<Workspace>>,
    /// Counts that the store has not been told yet.
    pub(crate) work: Stats,
    stop_at: StopAt<'s>,
    steps_to_poll: u32,
}

impl<'s> Engine<'s> {
    pub(crate) fn new(store: &'s Store) -> Self {
        Self::stopping_at(store, StopAt::Limits)
    }

    #[inline]
    pub(crate) fn stopping_at(store: &'s Store, stop_at: StopAt<'s>) -> Self {
        Self {
            store,
            arena: &store.contents.arena,
            order: store.contents.order.view(),
            sums: store.contents.sums.view(),
            stack: Vec::new(),
            workspace: None,
            work: Stats::default(),
            stop_at,
            steps_to_poll: 1,
        }
    }

    /// Whether something other than the limits has ended the work.
    pub(crate) fn has_stopped(&self) -> bool {
        match self.stop_at {
            StopAt::Polls(left) => left == 0,
            StopAt::Finished(finished) => finished.load(Relaxed),
            StopAt::Limits | StopAt::Nothing => false,
        }
    }

    /// Counts a step of work, and now and then fails if the work must end.
    #[inline(always)]
    pub(crate) fn step(&mut self) -> Result<()> {
        self.steps_to_poll -= 1;
        if self.steps_to_poll == 0 {
            self.poll()
        } else {
            Ok(())
        }
    }

    /// Runs one level of a recursion.
    #[inline(always)]
    pub(super) fn deeper<T>(&mut self, level: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.step()?;
        with_stack(|| level(self))
    }

    #[cold]
    fn poll(&mut self) -> Result<()> {
        self.steps_to_poll = STEPS_A_POLL;
        self.store.count(std::mem::take(&mut self.work));
        match &mut self.stop_at {
            StopAt::Nothing => return Ok(()),
            StopAt::Polls(left) => *left = left.saturating_sub(1),
            StopAt::Limits | StopAt::Finished(_) => {}
        }
        if self.has_stopped() {
            return Err(Error::new(ErrorKind::Interrupted, "stopped"));
        }
        self.store.check()?;
        self.release_caches();
        Ok(())
    }

    #[inline(always)]
    pub(super) fn remember_order(&mut self, key: u64, holds: bool) -> Result<()> {
        if !self.order.insert(key, holds) {
            return Ok(());
        }
        let budget = &self.store.budget;
        self.order.replace(|cache| {
            cache.reset_load();
            let bytes = cache.next_bytes();
            Ok(budget
                .can_spare(bytes)
                .then(|| cache.grown(bytes))
                .flatten())
        })
    }

    #[inline]
    pub(super) fn remember_sum(&mut self, key: u64, sum: Id) -> Result<()> {
        self.sums.refresh();
        if !self.sums.insert(key, sum) {
            return Ok(());
        }
        let (store, limited) = (self.store, !matches!(self.stop_at, StopAt::Nothing));
        self.sums.replace(|table| {
            let bytes = table.next_bytes();
            if (!limited || store.budget.can_spare(bytes))
                && let Some(grown) = table.grown(bytes)
            {
                return Ok(Some(grown));
            }
            // Start again at the same size. If a whole table of sums led to hardly any new value,
            // the same sums are being computed over and over, and more memory is the only cure.
            let values = store.stats().values();
            let progress =
                values.saturating_sub(store.contents.values_at_last_clearing.swap(values, Relaxed));
            if progress <= table.bytes() as u64 / 4096 {
                store.contents.sums.set(KeyTable::new());
                return Err(store.out_of_memory());
            }
            Ok(Some(
                KeyTable::empty(table.bytes()).unwrap_or_else(KeyTable::new),
            ))
        })
    }

    /// Lets go of caches that have been replaced, so that their memory is freed.
    pub(crate) fn release_caches(&mut self) {
        self.order.refresh();
        self.sums.refresh();
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        self.store.count(self.work);
    }
}
