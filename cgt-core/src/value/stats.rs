//! Counters of the work done.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How much work a [`Store`](crate::Store) and its solvers have done.
///
/// With several threads the counts vary a little from run to run, since work is sometimes repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub(crate) positions: u64,
    pub(crate) search_nodes: u64,
    pub(crate) table_lookups: u64,
    pub(crate) table_hits: u64,
    pub(crate) values: u64,
    pub(crate) comparisons: u64,
}

impl Stats {
    /// Positions that were evaluated, as opposed to found in a table.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Those of the [`positions`](Self::positions) that were nodes of a search, for a value or for the
    /// winner. The others were evaluated from all their options.
    pub fn search_nodes(&self) -> u64 {
        self.search_nodes
    }

    /// Look-ups in the tables of positions.
    pub fn table_lookups(&self) -> u64 {
        self.table_lookups
    }

    /// Look-ups that found their position.
    pub fn table_hits(&self) -> u64 {
        self.table_hits
    }

    /// Distinct values made. A value and its negative count once.
    pub fn values(&self) -> u64 {
        self.values
    }

    /// Comparisons that needed a look at the options.
    pub fn comparisons(&self) -> u64 {
        self.comparisons
    }
}

/// The totals over all threads, each of which adds its own counts from time to time.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Totals([AtomicU64; 6]);

impl Totals {
    pub(super) fn add(&self, stats: Stats) {
        let counts = [
            stats.positions,
            stats.search_nodes,
            stats.table_lookups,
            stats.table_hits,
            stats.values,
            stats.comparisons,
        ];
        for (total, count) in self.0.iter().zip(counts).filter(|&(_, count)| count > 0) {
            total.fetch_add(count, Relaxed);
        }
    }

    pub(super) fn read(&self) -> Stats {
        let [
            positions,
            search_nodes,
            table_lookups,
            table_hits,
            values,
            comparisons,
        ] = self.0.each_ref().map(|total| total.load(Relaxed));
        Stats {
            positions,
            search_nodes,
            table_lookups,
            table_hits,
            values,
            comparisons,
        }
    }
}
