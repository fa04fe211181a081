//! The store that owns all values, their caches and their limits.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use super::tables::{Bytes, KeyTable, OrderCache};
use super::{Contents, Engine, Id, Stats, Value};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Budget, Limits, Meter, POLL_INTERVAL};
use crate::machine::{memory, with_stack};
use crate::number::{Dyadic, NumberUpStar};

/// Caches of this size are not worth shrinking.
const SMALL_CACHE: usize = 256 << 10;

/// The home of values. Each canonical form is kept once, so equal values have equal handles.
///
/// Threads can share a store. Its memory is freed when it is dropped, along with any
/// [`OwnedValue`](crate::OwnedValue) or [position](crate::registry::Position::from_value) made of its
/// values. Values from different stores cannot be combined: move one across with [`Value::to_dag`]
/// and [`Store::import`].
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
    /// The stores of all the calls of one session share this.
    pub(super) contents: Arc<Contents>,
    /// Memos are dropped once for each set of limits: without them, work is exponential.
    memos_dropped: AtomicBool,
    pub(super) budget: Budget,
}

impl Store {
    /// An empty store with the default [`Limits`].
    pub fn new() -> Self {
        Self::with_limits(Limits::new())
    }

    /// An empty store whose computations keep to `limits`.
    pub fn with_limits(limits: Limits) -> Self {
        let store = Self::over(Arc::new(Contents::new()), limits);
        let zero = store.closed(&NumberUpStar::default());
        debug_assert_eq!(zero, Id::ZERO);
        store
    }

    /// A store for values that exist already, with limits and a clock of its own.
    pub(crate) fn over(contents: Arc<Contents>, limits: Limits) -> Self {
        Self {
            budget: Budget::new(limits, contents.meter.clone()),
            memos_dropped: AtomicBool::new(false),
            contents,
        }
    }

    /// A store for the same values, whose limits are these, or the given ones where they are tighter.
    pub(crate) fn for_at_most(&self, time: Duration, memory: Option<u64>) -> Self {
        let limits = self.limits().timeout(self.budget.time_left().min(time));
        let limits = match memory {
            Some(bytes) => limits.max_memory(bytes.min(self.max_memory())),
            None => limits,
        };
        Self::over(Arc::clone(&self.contents), limits)
    }

    pub(crate) fn contents(&self) -> &Arc<Contents> {
        &self.contents
    }

    /// Where tables that belong with these values count their memory.
    pub(crate) fn meter(&self) -> &Meter {
        &self.contents.meter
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

    /// What counts against the memory limit, in bytes: the resident size of the process, unless
    /// [`Limits::own_memory_only`] is set or the system does not tell it.
    pub fn memory_used(&self) -> u64 {
        self.budget.memory_used()
    }

    /// The work done so far. Another thread may read it during a computation, to show progress.
    pub fn stats(&self) -> Stats {
        self.contents.totals.read()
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

    /// As [`check`](Self::check), but whether or not it is due. A thread that mostly waits needs
    /// this, since the busy ones take every turn.
    #[cold]
    pub(crate) fn poll(&self) -> Result<()> {
        self.look_by(Budget::poll)
    }

    fn look_by(&self, look: fn(&Budget) -> Result<()>) -> Result<()> {
        if self.contents.arena.is_nearly_full() {
            return Err(Error::too_large("a store holds at most 15 GiB of values"));
        }
        match look(&self.budget) {
            Err(error) if error.kind() == ErrorKind::MemoryLimit => {
                if self.shrink_caches() {
                    // Other threads need a moment to let go of the old caches.
                    self.budget.rest();
                    return Ok(());
                }
                self.drop_memos();
                look(&self.budget)
            }
            result => result,
        }
    }

    /// Fails unless `bytes` more fit under the memory limit. Call it before a large allocation.
    pub fn reserve(&self, bytes: usize) -> Result<()> {
        let fits = || self.budget.has_room_for(bytes);
        while bytes >= 64 << 10 && !fits() {
            if !self.budget.allows(bytes as u64)
                || !(self.shrink_caches() || self.drop_memos() || fits())
            {
                return Err(self.budget.out_of_memory());
            }
        }
        // Tables grow under their locks, so this is no place for the callback.
        match self.budget.is_due() {
            true => self.look_by(Budget::look),
            false => Ok(()),
        }
    }

    /// Takes a lock that another thread may hold for long, and keeps to the limits meanwhile.
    pub(crate) fn lock<'a, T>(&self, mutex: &'a Mutex<T>) -> Result<MutexGuard<'a, T>> {
        loop {
            match mutex.try_lock_for(POLL_INTERVAL) {
                Some(guard) => return Ok(guard),
                None => self.poll()?,
            }
        }
    }

    /// Makes the caches smaller, and says whether they were large enough for that to help.
    fn shrink_caches(&self) -> bool {
        let Contents { order, sums, .. } = &*self.contents;
        let (order_bytes, sums_bytes) = (order.view().bytes(), sums.view().bytes());
        if order_bytes.max(sums_bytes) <= SMALL_CACHE {
            return false;
        }
        tracing::debug!(order_bytes, sums_bytes, "shrinking the caches");
        let smaller = OrderCache::empty((order_bytes / 4).max(OrderCache::MIN_BYTES));
        order.set(smaller.unwrap_or_else(OrderCache::new));
        let smaller = KeyTable::empty((sums_bytes / 4).max(KeyTable::MIN_BYTES));
        sums.set(smaller.unwrap_or_else(KeyTable::new));
        memory::release_freed();
        true
    }

    /// Drops the memos unless that has been done, and says whether it did.
    fn drop_memos(&self) -> bool {
        let is_first = !self.memos_dropped.swap(true, Relaxed);
        if is_first {
            self.contents.memos.clear();
        }
        memory::release_freed();
        is_first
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
            .contents
            .memos
            .with::<Tag, K, V, _>(&key, |table| table.get(&key).cloned())
        {
            return Ok(known);
        }
        let result = self.deeper(compute)?;
        let memos = &self.contents.memos;
        memos.with::<Tag, K, V, _>(&key, |table| {
            let before = table.capacity();
            table.insert(key.clone(), result.clone());
            if table.capacity() > before {
                memos
                    .charge
                    .add((table.capacity() - before) * size_of::<(K, V)>());
            }
        });
        Ok(result)
    }

    /// Adds to the counters that [`stats`](Self::stats) reads.
    pub(crate) fn count(&self, work: Stats) {
        self.contents.totals.add(work);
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
