//! The store that owns all values, their caches and their limits.

use std::fmt;
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::arena::Arena;
use super::closed_form::ClosedForms;
use super::intern::Interner;
use super::memo::Memos;
use super::stats::Totals;
use super::tables::{KeyTable, OrderCache, Shared};
use super::{Engine, Id, Stats, Value};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Budget, Limits, release_freed_memory, resident_memory, with_stack};
use crate::number::{Dyadic, NumberUpStar};

/// Caches of this size are not worth shrinking.
const SMALL_CACHE: usize = 256 << 10;

/// The home of values. Each canonical form is kept once, so equal values have equal handles.
///
/// Threads can share a store, and dropping it frees all its memory. Values from different stores
/// cannot be combined: move one across with [`Value::to_dag`] and [`Store::import`].
///
/// ```
/// let store = cgt_core::Store::new();
/// let (zero, star) = (store.zero(), store.nimber(1));
/// let up = store.form(&[zero], &[star])?;
/// assert!(up > zero);
/// assert!(store.form(&[up], &[-up])? == star);
/// # Ok::<(), cgt_core::Error>(())
/// ```
pub struct Store {
    pub(super) arena: Arena,
    pub(super) interner: Interner,
    pub(super) closed_forms: ClosedForms,
    pub(super) order: Shared<OrderCache>,
    pub(super) sums: Shared<KeyTable>,
    /// How many values there were when the table of sums was last emptied for want of memory.
    pub(super) values_at_last_clearing: AtomicU64,
    memos: Memos,
    /// Memos are dropped once for each set of limits: without them, work is exponential.
    memos_dropped: AtomicBool,
    pub(super) budget: Budget,
    pub(super) totals: Totals,
}

impl Store {
    /// An empty store with the default [`Limits`].
    pub fn new() -> Self {
        Self::with_limits(Limits::new())
    }

    /// An empty store whose computations keep to `limits`.
    pub fn with_limits(limits: Limits) -> Self {
        let store = Self {
            arena: Arena::new(),
            interner: Interner::new(),
            closed_forms: ClosedForms::default(),
            order: Shared::new(OrderCache::new()),
            sums: Shared::new(KeyTable::new()),
            values_at_last_clearing: AtomicU64::new(0),
            memos: Memos::default(),
            memos_dropped: AtomicBool::new(false),
            budget: Budget::new(limits),
            totals: Totals::default(),
        };
        let zero = store.closed(&NumberUpStar::default());
        debug_assert_eq!(zero, Id::ZERO);
        store
    }

    /// Replaces the limits, and restarts the clock.
    pub fn set_limits(&self, limits: Limits) {
        self.budget.restart(limits);
        self.memos_dropped.store(false, Relaxed);
    }

    /// The current limits.
    pub fn limits(&self) -> Limits {
        self.budget.limits()
    }

    /// The memory limit in bytes, whether chosen or the default.
    pub fn max_memory(&self) -> u64 {
        self.budget.max_memory()
    }

    /// What counts against the memory limit: the resident size of the process, in bytes.
    pub fn memory_used(&self) -> u64 {
        resident_memory()
    }

    /// The work done so far. Another thread may read it during a computation, to show progress.
    pub fn stats(&self) -> Stats {
        self.totals.read()
    }

    /// The value 0.
    pub fn zero(&self) -> Value<'_> {
        self.value(Id::ZERO)
    }

    /// A number.
    pub fn number(&self, number: impl Into<Dyadic>) -> Value<'_> {
        self.number_up_star(NumberUpStar::new(number.into(), 0, 0))
    }

    /// The nimber `*n`.
    pub fn nimber(&self, n: u64) -> Value<'_> {
        self.number_up_star(NumberUpStar::new(Dyadic::ZERO, 0, n))
    }

    /// A sum of a number, ups and a nimber.
    pub fn number_up_star(&self, value: NumberUpStar) -> Value<'_> {
        self.value(self.closed(&value))
    }

    /// The value of `{left | right}`, in canonical form.
    pub fn form<'s>(&'s self, left: &[Value<'s>], right: &[Value<'s>]) -> Result<Value<'s>> {
        let mut engine = Engine::new(self);
        engine
            .stack
            .extend(left.iter().map(|option| option.id_in(self)));
        engine
            .stack
            .extend(right.iter().map(|option| -option.id_in(self)));
        Ok(self.value(engine.canonical(0, left.len())?))
    }

    /// The disjunctive sum of any number of values.
    pub fn sum<'s>(&'s self, values: impl IntoIterator<Item = Value<'s>>) -> Result<Value<'s>> {
        let mut ids: Vec<Id> = values.into_iter().map(|value| value.id_in(self)).collect();
        Ok(self.value(Engine::new(self).sum_all(&mut ids)?))
    }

    /// Fails if a limit has been reached. It is cheap, so call it in every long loop.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.budget.is_due() {
            self.poll()
        } else {
            Ok(())
        }
    }

    #[cold]
    fn poll(&self) -> Result<()> {
        if self.arena.is_nearly_full() {
            return Err(Error::too_large("a store holds at most 15 GiB of values"));
        }
        match self.budget.poll() {
            Err(error) if error.kind() == ErrorKind::MemoryLimit => {
                if self.shed() {
                    // Other threads need a moment to let go of the old caches.
                    self.budget.rest();
                    return Ok(());
                }
                self.budget.poll()
            }
            result => result,
        }
    }

    /// Fails unless `bytes` more fit under the memory limit. Call it before a large allocation.
    pub fn reserve(&self, bytes: usize) -> Result<()> {
        if bytes < 64 << 10 {
            return self.check();
        }
        let fits = || {
            self.budget
                .allows(resident_memory().saturating_add(bytes as u64))
        };
        while !fits() {
            if !self.budget.allows(bytes as u64) || !(self.shed() || fits()) {
                return Err(self.budget.out_of_memory());
            }
        }
        self.check()
    }

    /// Gives up some of what can be computed again. Returns false when nothing is left to give.
    fn shed(&self) -> bool {
        let (order, sums) = (self.order.view().bytes(), self.sums.view().bytes());
        let shed = if order.max(sums) > SMALL_CACHE {
            tracing::debug!(order, sums, "shrinking the caches");
            self.order.set(
                OrderCache::empty((order / 4).max(OrderCache::MIN_BYTES))
                    .unwrap_or_else(OrderCache::new),
            );
            self.sums.set(
                KeyTable::empty((sums / 4).max(KeyTable::MIN_BYTES)).unwrap_or_else(KeyTable::new),
            );
            true
        } else if !self.memos_dropped.swap(true, Relaxed) {
            self.memos.clear();
            true
        } else {
            false
        };
        release_freed_memory();
        shed
    }

    /// Runs one level of a recursion: checks the limits, and grows the stack when it runs low.
    #[inline]
    pub fn deeper<T>(&self, level: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check()?;
        with_stack(level)
    }

    /// The remembered result for `key` in the table named by `Tag`, or else that of `compute`, which
    /// runs as one level of a recursion.
    pub(crate) fn memo<Tag: 'static, K, V>(
        &self,
        key: K,
        compute: impl FnOnce() -> Result<V>,
    ) -> Result<V>
    where
        K: Hash + Eq + Clone + Send + 'static,
        V: Clone + Send + 'static,
    {
        if let Some(known) = self
            .memos
            .with::<Tag, K, V, _>(&key, |table| table.get(&key).cloned())
        {
            return Ok(known);
        }
        let result = self.deeper(compute)?;
        self.memos
            .with::<Tag, K, V, _>(&key, |table| table.insert(key.clone(), result.clone()));
        Ok(result)
    }

    /// Adds to the counters that [`stats`](Self::stats) reads.
    pub(crate) fn count(&self, work: Stats) {
        self.totals.add(work);
    }

    pub(crate) fn out_of_memory(&self) -> Error {
        self.budget.out_of_memory()
    }

    #[inline]
    pub(crate) fn value(&self, id: Id) -> Value<'_> {
        Value { store: self, id }
    }
}

impl Default for Store {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store")
            .field("limits", &self.limits())
            .field("stats", &self.stats())
            .finish()
    }
}
