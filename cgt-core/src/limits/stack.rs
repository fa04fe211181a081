//! Recursion that is not bounded by the native stack.

use std::cell::Cell;

use crate::error::{Error, Result};

/// Enough for any one level of a recursion, in a debug build too.
const RED_ZONE: usize = 128 << 10;
const SEGMENT: usize = 8 << 20;
/// A recursion that needs more than this is almost surely endless, and is stopped early.
const MAX_SEGMENTS: usize = 64;

thread_local!(static SEGMENTS: Cell<usize> = const { Cell::new(0) });

/// Runs one level of a recursion, on a fresh piece of stack if the current one is nearly used up.
#[inline(always)]
pub(crate) fn with_stack<T>(level: impl FnOnce() -> Result<T>) -> Result<T> {
    if stacker::remaining_stack().is_some_and(|left| left >= RED_ZONE) {
        level()
    } else {
        on_new_segment(level)
    }
}

#[cold]
#[inline(never)]
fn on_new_segment<T>(level: impl FnOnce() -> Result<T>) -> Result<T> {
    struct Restore(usize);
    impl Drop for Restore {
        fn drop(&mut self) {
            SEGMENTS.set(self.0);
        }
    }
    let in_use = Restore(SEGMENTS.get());
    if in_use.0 == MAX_SEGMENTS {
        return Err(Error::too_large(format!(
            "play goes too deep: following it takes more than {} MiB of stack",
            (MAX_SEGMENTS * SEGMENT) >> 20
        )));
    }
    SEGMENTS.set(in_use.0 + 1);
    stacker::grow(SEGMENT, level)
}
