//! The count of the memory that the tables of one store and its solvers take.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The sum of some [`Charge`]s. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Meter(Arc<AtomicUsize>);

impl Meter {
    pub(crate) fn bytes(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// A charge of nothing, for a new table.
    pub(crate) fn charge(&self) -> Charge {
        Charge {
            meter: self.clone(),
            bytes: AtomicUsize::new(0),
        }
    }
}

/// The bytes of one table, which count until this is dropped.
pub(crate) struct Charge {
    meter: Meter,
    bytes: AtomicUsize,
}

impl Charge {
    pub(crate) fn add(&self, bytes: usize) {
        self.meter.0.fetch_add(bytes, Relaxed);
        self.bytes.fetch_add(bytes, Relaxed);
    }

    pub(crate) fn set(&self, bytes: usize) {
        self.meter.0.fetch_add(bytes, Relaxed);
        let before = self.bytes.swap(bytes, Relaxed);
        self.meter.0.fetch_sub(before, Relaxed);
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.set(0);
    }
}
