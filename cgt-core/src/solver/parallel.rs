//! Several threads on one position.
//!
//! All threads start at the root and share the table. A thread puts off the parts that another is
//! working on, and comes back to them last (the ABDADA scheme). So no thread ever waits, and as a
//! value has only one canonical form, it does not matter which thread finds it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

use super::{Helpers, Solver};
use crate::error::Result;
use crate::machine::threads;
use crate::value::{Id, StopAt};

/// How long the calling thread tries alone, in polls of its engine: a millisecond or two.
const POLLS_ALONE: u32 = 16;
const SLOT_BITS: u32 = 12;

/// Evaluates the position on the thread that calls it. `None` means that it stopped as it was told.
pub(crate) type Work<'a> =
    &'a (dyn for<'t> Fn(StopAt<'t>, Option<Thread<'t>>) -> Option<Result<Id>> + Sync);

/// Runs [`Work`] on one thread or several. `None` means that it gave up.
pub(crate) type Schedule = fn(&Solver<'_>, Work<'_>) -> Option<Result<Id>>;

/// The quickest schedule that finishes.
#[inline]
pub(super) fn schedule(is_single_threaded: bool) -> Schedule {
    if is_single_threaded { alone } else { together }
}

/// One of several threads on a position.
#[derive(Clone, Copy)]
pub(crate) struct Thread<'a> {
    pub(super) number: usize,
    /// Hashes of the parts that are being evaluated. A wrong entry only changes the order of work.
    in_progress: &'a [AtomicU64; 1 << SLOT_BITS],
}

impl Thread<'_> {
    #[inline(always)]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.in_progress[(hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize]
    }

    #[inline(always)]
    pub(super) fn is_in_progress(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    /// The mark is never taken back. It changes only the order of the work, and most parts are then
    /// in the table.
    #[inline(always)]
    pub(super) fn begin(&self, hash: u64) {
        self.slot(hash).store(hash, Relaxed);
    }
}

pub(super) fn alone(_: &Solver<'_>, work: Work<'_>) -> Option<Result<Id>> {
    work(StopAt::Limits, None)
}

/// Gives up after a millisecond or two. What it has found by then stays in the table.
pub(super) fn briefly(_: &Solver<'_>, work: Work<'_>) -> Option<Result<Id>> {
    work(StopAt::Polls(POLLS_ALONE), None)
}

pub(super) fn together(solver: &Solver<'_>, work: Work<'_>) -> Option<Result<Id>> {
    let _span = tracing::debug_span!("value").entered();
    if solver.state.threads.is_some_and(|count| count.get() == 1) {
        return alone(solver, work);
    }
    if let Some(result) = briefly(solver, work) {
        return Some(result);
    }
    let Helpers {
        count: helpers,
        _turn,
    } = solver.helpers();
    if helpers == 0 {
        return alone(solver, work);
    }
    tracing::debug!(helpers, "starting threads");
    let slots: Vec<_> = (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect();
    let in_progress = slots[..].try_into().expect("the length is right");
    let (finished, first) = (AtomicBool::new(false), Mutex::new(None));
    let help = |number| {
        let _finish = threads::SetOnDrop(&finished);
        let thread = Thread {
            number,
            in_progress,
        };
        if let Some(result) = work(StopAt::Finished(&finished), Some(thread)) {
            first.lock().get_or_insert(result);
        }
    };
    threads::with_helpers(&help, |start| {
        start(helpers);
        help(0);
    });
    first.into_inner()
}
