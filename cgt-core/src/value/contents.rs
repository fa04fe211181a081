//! What a store holds, apart from its limits.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::arena::Arena;
use super::closed_form::ClosedForms;
use super::intern::Interner;
use super::memo::Memos;
use super::stats::Totals;
use super::tables::{KeyTable, OrderCache, Shared};
use crate::limits::Meter;

/// Values and what is known about them. Work with different limits can share them.
pub(crate) struct Contents {
    pub(super) arena: Arena,
    pub(super) interner: Interner,
    pub(super) closed_forms: ClosedForms,
    pub(super) order: Shared<OrderCache>,
    pub(super) sums: Shared<KeyTable>,
    /// How many values there were when the table of sums was last emptied for want of memory.
    pub(super) values_at_last_clearing: AtomicU64,
    pub(super) memos: Memos,
    pub(super) totals: Totals,
    pub(super) meter: Meter,
    /// No other contents have this number, even after these are gone.
    pub(super) serial: u64,
}

impl Contents {
    pub(super) fn new() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let meter = Meter::default();
        Self {
            arena: Arena::new(&meter),
            interner: Interner::new(&meter),
            closed_forms: ClosedForms::new(&meter),
            order: Shared::new(OrderCache::new(), &meter),
            sums: Shared::new(KeyTable::new(), &meter),
            values_at_last_clearing: AtomicU64::new(0),
            memos: Memos::new(&meter),
            totals: Totals::default(),
            meter,
            serial: MADE.fetch_add(1, Relaxed),
        }
    }
}
