//! Positions that a caller gives as objects of its own.

use std::any::Any;

use crate::Result;
use crate::registry::Position;

/// An object that stands for a position in a table or a list, and whose text need not read back.
pub trait Item: Any + Send + Sync {
    /// The position, which is of the job's game. The job keeps it no longer than its store, since a
    /// position of an interpreter's game may keep all the others alive.
    fn position(&self) -> Result<Position>;
}
