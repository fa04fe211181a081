//! What the threads that work on one question share.

use std::cell::{Cell, OnceCell};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::progress::Counters;
use super::table::Table;
use super::technique::Techniques;
use crate::fingerprint::Fingerprint;
use crate::machine::threads::{self, SetOnDrop};
use crate::{Error, Result, Solver, Stats};

const MARKS: usize = 512;

/// Why a node was left undecided.
pub(crate) enum Abort {
    Failed(Error),
    /// Another thread has decided a node above this one, or the whole question; or a trial has used up
    /// its nodes.
    DecidedElsewhere,
}

impl From<Error> for Abort {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) type Flow<T> = Result<T, Abort>;

/// One of the threads that work on a question.
#[derive(Clone, Copy)]
pub(crate) struct Thread<'a> {
    /// The calling thread is number 0.
    pub(crate) number: usize,
    /// For the calling thread, what starts the others, and how many it has started.
    helpers: Option<(&'a dyn Fn() -> usize, &'a Cell<usize>)>,
}

impl Thread<'_> {
    /// One that starts no others.
    pub(super) const ALONE: Self = Self {
        number: 0,
        helpers: None,
    };

    /// Starts the other threads, unless that has been done.
    pub(crate) fn start_helpers(self) {
        if let Some((start, started)) = self.helpers {
            started.set(start());
        }
    }

    #[inline]
    pub(crate) fn has_company(self) -> bool {
        self.number > 0 || self.helpers.is_some_and(|(_, started)| started.get() > 0)
    }
}

/// All threads search the same tree. They spread out because each puts off the options that another
/// is busy with, and they learn of each other's results from the table.
pub(crate) struct Shared<'a, 's> {
    pub(crate) solver: &'a Solver<'s>,
    pub(crate) techniques: Techniques,
    pub(crate) table: &'a Table,
    pub(crate) counters: &'a Counters,
    nodes: AtomicU64,
    finished: AtomicBool,
    /// Half keys of nodes that are being searched. A lost mark only makes two threads meet.
    marks: [AtomicU64; MARKS],
}

impl<'a, 's> Shared<'a, 's> {
    pub(crate) fn new(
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

    /// The answer of the first thread to finish `work`. Only the calling thread runs it until that
    /// [starts the others](Thread::start_helpers), which it cannot if it `is_alone`.
    pub(crate) fn run<T: Send + Sync>(
        &self,
        is_alone: bool,
        work: &(dyn Fn(Thread<'_>) -> Flow<T> + Sync),
    ) -> Result<T> {
        let answer = OnceLock::new();
        let run = |thread: Thread<'_>| {
            let _finish = SetOnDrop(&self.finished);
            while !self.is_finished() {
                let result = match work(thread) {
                    Ok(found) => Ok(found),
                    Err(Abort::Failed(error)) => Err(error),
                    // Either another thread has finished, or a small table has lost an entry.
                    Err(Abort::DecidedElsewhere) => continue,
                };
                answer.get_or_init(|| result);
                break;
            }
        };
        threads::with_helpers(
            &|number| {
                run(Thread {
                    number,
                    helpers: None,
                })
            },
            |start| {
                let helpers = OnceCell::new();
                let start = || match is_alone {
                    true => 0,
                    false => start(helpers.get_or_init(|| self.solver.helpers()).count),
                };
                run(Thread {
                    number: 0,
                    helpers: Some((&start, &Cell::new(0))),
                });
            },
        );
        answer
            .into_inner()
            .expect("the first thread to finish has an answer")
    }

    pub(crate) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.counters.count(nodes);
        self.solver.store().count(Stats {
            positions: nodes,
            search_nodes: nodes,
            ..Stats::default()
        });
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

    fn mark(&self, key: Fingerprint) -> &AtomicU64 {
        &self.marks[key.halves()[1] as usize % MARKS]
    }

    pub(crate) fn is_busy(&self, key: Fingerprint) -> bool {
        self.mark(key).load(Relaxed) == key.halves()[0]
    }

    /// Marks `key` as busy, if its mark is free. The caller must then [`release`](Self::release) it.
    pub(crate) fn claim(&self, key: Fingerprint) -> bool {
        self.mark(key)
            .compare_exchange(0, key.halves()[0], Relaxed, Relaxed)
            .is_ok()
    }

    pub(crate) fn release(&self, key: Fingerprint) {
        self.mark(key).store(0, Relaxed);
    }
}
