//! What the threads that work on one question share.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::progress::Counters;
use super::table::Table;
use super::technique::Techniques;
use crate::fingerprint::Fingerprint;
use crate::{Solver, Stats};

const MARKS: usize = 512;

/// All threads search the same tree. They spread out because each puts off the options that another
/// is busy with, and they learn of each other's results from the table.
pub(super) struct Shared<'a, 's> {
    pub(super) solver: &'a Solver<'s>,
    pub(super) techniques: Techniques,
    pub(super) table: &'a Table,
    pub(super) counters: &'a Counters,
    nodes: AtomicU64,
    pub(super) finished: AtomicBool,
    /// Half keys of nodes that are being searched. A lost mark only makes two threads meet.
    marks: [AtomicU64; MARKS],
}

impl<'a, 's> Shared<'a, 's> {
    pub(super) fn new(
        solver: &'a Solver<'s>,
        techniques: Techniques,
        table: &'a Table,
        counters: &'a Counters,
    ) -> Self {
        let (nodes, finished) = Default::default();
        let marks = [const { AtomicU64::new(0) }; MARKS];
        Self {
            solver,
            techniques,
            table,
            counters,
            nodes,
            finished,
            marks,
        }
    }

    pub(super) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.counters.count(nodes);
        self.solver.store().count(Stats {
            positions: nodes,
            ..Stats::default()
        });
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

    fn mark(&self, key: Fingerprint) -> &AtomicU64 {
        &self.marks[key.halves()[1] as usize % MARKS]
    }

    pub(super) fn is_busy(&self, key: Fingerprint) -> bool {
        self.mark(key).load(Relaxed) == key.halves()[0]
    }

    /// Marks `key` as busy, if its mark is free. The caller must then [`release`](Self::release) it.
    pub(super) fn claim(&self, key: Fingerprint) -> bool {
        self.mark(key)
            .compare_exchange(0, key.halves()[0], Relaxed, Relaxed)
            .is_ok()
    }

    pub(super) fn release(&self, key: Fingerprint) {
        self.mark(key).store(0, Relaxed);
    }
}
