//! Where a sweep gets its positions: from a family, or from a list.

use std::ops::Range;

use crate::Result;
use crate::registry::Position;

/// Positions in numbered *steps*, each of which holds at most one.
pub(super) trait Source: Sync {
    /// The number of steps, once it is known.
    fn steps(&self) -> Option<u64>;

    /// How many steps from `start` on one of `threads` should take at once. If there are none yet,
    /// it waits a moment for them.
    fn block(&self, start: u64, threads: usize) -> u64;

    /// Lets a source that has no thread to read for it get ready the steps before `end`, and says
    /// whether it stopped short for lack of time. Only the calling thread of the search does this.
    fn read_to(&self, _end: u64) -> bool {
        false
    }

    /// A cursor for one thread.
    fn cursor(&self) -> Box<dyn Cursor + '_>;
}

/// Makes steps, and only moves forwards. It stands at the position that it gave last.
pub(super) trait Cursor {
    /// Makes steps from the front of `steps` until one has a position, and gives that and its index.
    /// The step of that position, or of an error, is left at the front.
    fn seek(&mut self, steps: &mut Range<u64>) -> Result<Option<(Position, u64)>>;

    /// How big the position is.
    fn weight(&self) -> u64 {
        0
    }

    /// The position as a list has it.
    fn input(&self) -> Option<String> {
        None
    }

    /// What to call the position in a message.
    fn place(&self, position: &Position) -> String {
        format!("at {position}")
    }
}
