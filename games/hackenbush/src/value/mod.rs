//! Values by theorem, with search only for the cycles that no theorem settles.
//!
//! The colon principle says that whatever hangs from one vertex may be replaced by anything of equal
//! value. So a picture is folded from the top down, one [block](crate::blocks) at a time, and each
//! vertex remembers only the value that it carries, its *crown*.

mod blue_red;
mod fold;
mod step;

use cgt_core::{Result, Store};

pub(crate) use fold::Fold;
pub(crate) use step::{Rule, Step};

/// Asks the limits before a table that is full moves to twice the room.
fn make_room<K, V>(store: &Store, table: &foldhash::HashMap<K, V>) -> Result<()> {
    if table.len() == table.capacity() {
        // A table has 8 slots for every 7 entries, and a byte of control for each.
        store.reserve(2 * table.len() * 8 / 7 * (size_of::<(K, V)>() + 1))?;
    }
    Ok(())
}
