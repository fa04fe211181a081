//! The one way in which the core runs work on several threads.
//!
//! The calling thread leads, and starts helpers if and when the work proves worth it. A system may
//! refuse threads, so the leader must be able to finish alone.

use std::cell::OnceCell;
use std::num::NonZero;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
pub(crate) use std::thread::{panicking, sleep};

use parking_lot::Mutex;

use crate::sort;

const STACK: usize = 8 << 20;

/// How many threads the machine runs at once. The first call is slow.
pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    *CORES
}

/// Starts up to this many helpers, unless that has been done, and says how many there are.
pub(crate) type Start<'a> = &'a dyn Fn(usize) -> usize;

/// Runs `lead` on the calling thread, and `help` on each helper that it starts, with the helper's
/// number from 1. Returns when all have ended, so `lead` must tell the helpers when to stop.
pub(crate) fn with_helpers<T>(
    help: &(dyn Fn(usize) + Sync),
    lead: impl FnOnce(Start<'_>) -> T,
) -> T {
    let (mut lead, mut result) = (Some(lead), None);
    scope(help, &mut |start| {
        result = lead.take().map(|lead| lead(start));
    });
    result.expect("the leader has run")
}

/// Not generic, so that it is compiled once.
fn scope(help: &(dyn Fn(usize) + Sync), lead: &mut dyn FnMut(Start<'_>)) {
    thread::scope(|scope| {
        let spawn = |&number: &usize| {
            let helper = thread::Builder::new().stack_size(STACK);
            helper.spawn_scoped(scope, move || help(number)).is_ok()
        };
        let started = OnceCell::new();
        lead(&|helpers| *started.get_or_init(|| (1..=helpers).take_while(spawn).count()));
    });
}

/// Starts a thread that nobody waits for, and says whether the system gave one. It is for a read
/// that may block for ever, which nothing can interrupt.
pub(crate) fn detach(work: Box<dyn FnOnce() + Send>) -> bool {
    thread::Builder::new().spawn(work).is_ok()
}

/// Raises a flag when a thread ends, even by a panic in a game's code, so that the others stop.
pub(crate) struct SetOnDrop<'a>(pub(crate) &'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Cuts a range into pieces, and gives what `work` makes of each, in order.
pub(crate) fn map_pieces<T: Send>(
    threads: usize,
    range: Range<u32>,
    work: impl Fn(Range<u32>) -> T + Sync,
) -> impl Iterator<Item = T> {
    // Pieces differ in cost, so each thread gets many.
    let length = range.len().div_ceil(32 * threads).max(1);
    let pieces = range.len().div_ceil(length);
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let help = |_| {
        while let piece = next.fetch_add(1, Relaxed)
            && piece < pieces
        {
            let start = range.start + (piece * length) as u32;
            let result = work(start..range.end.min(start.saturating_add(length as u32)));
            done.lock().push((piece, result));
        }
    };
    with_helpers(&help, |start| {
        start(threads.min(pieces).saturating_sub(1));
        help(0);
    });
    let mut done = done.into_inner();
    sort::by_key(&mut done, |&(piece, _)| piece);
    done.into_iter().map(|(_, result)| result)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn helpers_start_only_when_asked_and_only_once() {
        let numbers = Mutex::new(Vec::new());
        let help = |number| numbers.lock().push(number);
        with_helpers(&help, |_| {});
        assert!(numbers.lock().is_empty());
        assert_eq!(with_helpers(&help, |start| [start(3), start(5)]), [3, 3]);
        numbers.lock().sort();
        assert_eq!(*numbers.lock(), [1, 2, 3]);
    }

    #[test]
    fn pieces_cover_the_range_in_order() {
        for (threads, range) in [(1, 0..0), (3, 7..8), (3, 5..1000), (2, !0 - 99..!0)] {
            let all = map_pieces(threads, range.clone(), |piece| piece).flatten();
            assert!(all.eq(range));
        }
    }
}
