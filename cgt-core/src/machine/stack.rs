//! Recursion that ends with an error, and never overflows the stack.

pub(crate) use system::with_stack;
pub use system::with_stack_for_script;

use crate::error::Error;

fn too_deep(limit: std::fmt::Arguments<'_>) -> Error {
    Error::too_large(format!(
        "play goes too deep: following it takes more than {limit}"
    ))
}

/// Counts one more of something on this thread, until it is dropped.
struct InUse(usize);

thread_local!(static IN_USE: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

impl InUse {
    fn up_to(most: usize) -> Option<Self> {
        let before = IN_USE.get();
        (before < most).then(|| Self(IN_USE.replace(before + 1)))
    }
}

impl Drop for InUse {
    fn drop(&mut self) {
        IN_USE.set(self.0);
    }
}

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::cell::Cell;

    use super::{InUse, too_deep};
    use crate::error::{Error, ErrorKind, Result};
    use crate::machine::memory;

    /// Enough for any one level of a recursion, in a debug build too.
    const RED_ZONE: usize = 128 << 10;
    /// This much stack is used without asking, as by any library.
    const UNMEASURED: usize = 16 << 10;
    const SEGMENT: usize = 8 << 20;
    /// A recursion that needs more than this is almost surely endless, and is stopped early.
    const MAX_SEGMENTS: usize = 64;

    /// Runs one level of a recursion, on a fresh piece of stack if the current one is nearly used up.
    #[inline(always)]
    pub(crate) fn with_stack<T>(level: impl FnOnce() -> Result<T>) -> Result<T> {
        if has_room() {
            level()
        } else {
            on_new_segment(level)
        }
    }

    /// Runs a script's rules, which may recurse far deeper than one level of ours does.
    pub fn with_stack_for_script<T>(script: impl FnOnce() -> Result<T>) -> Result<T> {
        match stacker::remaining_stack() {
            Some(left) if left < SEGMENT / 8 => on_new_segment(script),
            _ => script(),
        }
    }

    // The lowest address on this thread's stack from which a level may start, and a higher one.
    thread_local!(static ROOMY: Cell<(usize, usize)> = const { Cell::new((0, 0)) });

    #[inline(always)]
    fn has_room() -> bool {
        let (marker, (low, high)) = (0_u8, ROOMY.get());
        let here = (&raw const marker).addr();
        (low..high).contains(&here) || measure(here)
    }

    #[cold]
    fn measure(here: usize) -> bool {
        // The first question to the system takes longer than a small problem does.
        let room = match ROOMY.get() {
            (0, 0) => Some(UNMEASURED),
            _ => stacker::remaining_stack().and_then(|left| left.checked_sub(RED_ZONE)),
        };
        let range = |room| (here.saturating_sub(room), here.saturating_add(UNMEASURED));
        room.inspect(|&room| ROOMY.set(range(room))).is_some()
    }

    #[cold]
    #[inline(never)]
    fn on_new_segment<T>(level: impl FnOnce() -> Result<T>) -> Result<T> {
        let (mut level, mut result) = (Some(level), None);
        grow(&mut || result = level.take().map(|level| level()))?;
        result.expect("the level has run")
    }

    struct Forget;

    impl Drop for Forget {
        fn drop(&mut self) {
            ROOMY.set((1, 1));
        }
    }

    fn grow(level: &mut dyn FnMut()) -> Result<()> {
        let _segment = InUse::up_to(MAX_SEGMENTS).ok_or_else(|| {
            let mebibytes = (MAX_SEGMENTS * SEGMENT) >> 20;
            too_deep(format_args!("{mebibytes} MiB of stack"))
        })?;
        // `stacker` panics if the system refuses a segment. The rest is for other threads.
        if memory::address_space().is_some() && memmap2::MmapMut::map_anon(3 * SEGMENT).is_err() {
            let message = "the system has no memory left for the stack";
            return Err(Error::new(ErrorKind::MemoryLimit, message));
        }
        // Once the segment is gone, its addresses must not pass for roomy.
        let _forget = Forget;
        stacker::grow(SEGMENT, level);
        Ok(())
    }
}

/// The call stack of WebAssembly belongs to the host, and can be neither measured nor replaced.
#[cfg(target_family = "wasm")]
mod system {
    use super::{InUse, too_deep};
    use crate::error::Result;

    /// Fits in the megabyte that Rust and the browsers allow.
    const MAX_LEVELS: usize = 500;

    /// Runs one level of a recursion, unless there are too many.
    #[inline(always)]
    pub(crate) fn with_stack<T>(level: impl FnOnce() -> Result<T>) -> Result<T> {
        let _level = InUse::up_to(MAX_LEVELS)
            .ok_or_else(|| too_deep(format_args!("{MAX_LEVELS} levels")))?;
        level()
    }

    /// Runs a script's rules.
    pub fn with_stack_for_script<T>(script: impl FnOnce() -> Result<T>) -> Result<T> {
        with_stack(script)
    }
}
