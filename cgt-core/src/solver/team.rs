//! Several threads on one position.
//!
//! All threads start at the root and share the table. A thread puts off the parts that another is
//! working on, and comes back to them last (the ABDADA scheme). So no thread ever waits, and as a
//! value has only one canonical form, it does not matter which thread finds it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Solver;
use super::table::Table;
use super::worker::Worker;
use crate::error::Result;
use crate::game::Game;
use crate::value::{Id, Leash};

/// How long the calling thread tries alone, in polls of its engine: about half a millisecond.
const POLLS_ALONE: u32 = 16;
const CLAIM_BITS: u32 = 12;

/// The helper threads of a solver, which are started when first needed.
#[derive(Default)]
pub(super) struct Team(Mutex<Option<ThreadPool>>);

/// The fingerprints of the parts that are being evaluated. A wrong entry only changes the order of work.
pub(super) struct Claims(Box<[AtomicU64]>);

impl Claims {
    #[inline(always)]
    fn slot(&self, fingerprint: u64) -> &AtomicU64 {
        &self.0[(fingerprint.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CLAIM_BITS)) as usize]
    }

    #[inline(always)]
    pub(super) fn is_claimed(&self, fingerprint: u64) -> bool {
        self.slot(fingerprint).load(Relaxed) == fingerprint
    }

    /// A claim is never given up: once the part is in the table, nobody asks.
    #[inline(always)]
    pub(super) fn claim(&self, fingerprint: u64) {
        self.slot(fingerprint).store(fingerprint, Relaxed);
    }
}

impl Team {
    pub(super) fn value<G: Game>(
        &self,
        solver: &Solver,
        table: &Table<G>,
        position: &G,
    ) -> Result<Id> {
        let mut trial = Worker::new(solver, table, Leash::Polls(POLLS_ALONE), None);
        let result = trial.sum_of_parts(position);
        if result.is_ok() || !trial.was_called_off() {
            return result;
        }
        // What the trial has found stays in the table.
        drop(trial);
        let helpers = solver.thread_count() - 1;
        // If another caller has the team, or the system refuses threads, this one works alone.
        let mut pool = self.0.try_lock().filter(|_| helpers > 0);
        if let Some(pool) = pool.as_deref_mut().filter(|pool| pool.is_none()) {
            tracing::debug!(helpers, "starting threads");
            *pool = ThreadPoolBuilder::new()
                .num_threads(helpers)
                .stack_size(8 << 20)
                .build()
                .ok();
        }
        let Some(pool) = pool.as_deref().and_then(Option::as_ref) else {
            return Worker::new(solver, table, Leash::Limits, None).sum_of_parts(position);
        };

        let claims = Claims((0..1 << CLAIM_BITS).map(|_| AtomicU64::new(0)).collect());
        let (finished, first) = (AtomicBool::new(false), Mutex::new(None));
        let race = |seat: usize| {
            let mut worker =
                Worker::new(solver, table, Leash::Race(&finished), Some((&claims, seat)));
            let result = worker.sum_of_parts(position);
            if !finished.swap(true, Relaxed) {
                *first.lock() = Some(result);
            }
        };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, context| race(context.index() + 1));
            race(0);
        });
        first
            .into_inner()
            .expect("one thread is the first to finish")
    }
}
