//! The number of each state, by Python's hash and equality.
//!
//! A `dict` would do, but it hashes a new key twice, needs an object for each number, and is slow on
//! integers that differ only in their high bits, as bitboards do.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use parking_lot::Mutex;
use pyo3::prelude::*;
use smallvec::SmallVec;

/// No Python code runs under the lock.
#[derive(Default)]
pub(super) struct Numbering(Mutex<HashTable<Entry>>);

struct Entry {
    tag: u32,
    number: u32,
    state: Py<PyAny>,
}

fn place(tag: u32) -> u64 {
    u64::from(tag).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Numbering {
    /// The number of `state`, which `new` gives if it has none.
    ///
    /// If another thread adds an equal state meanwhile, there are two numbers for it, which costs
    /// only time.
    #[inline]
    pub(super) fn number(
        &self,
        state: &Bound<'_, PyAny>,
        new: impl FnOnce() -> PyResult<u32>,
    ) -> PyResult<u32> {
        let tag = (FixedState::default().hash_one(state.hash()?) >> 32) as u32;
        let lend = |entry: &Entry| (entry.state.bind(state.py()).clone(), entry.number);
        let is_state =
            |other: &Bound<'_, PyAny>| Ok::<_, PyErr>(other.is(state) || other.eq(state)?);
        let first = self
            .0
            .lock()
            .find(place(tag), |entry| entry.tag == tag)
            .map(lend);
        if let Some((other, number)) = first {
            if is_state(&other)? {
                return Ok(number);
            }
            let alike: SmallVec<[_; 4]> = {
                let entries = self.0.lock();
                let alike = entries.iter_hash(place(tag));
                alike
                    .filter(|entry| entry.tag == tag && entry.number != number)
                    .map(lend)
                    .collect()
            };
            for (other, number) in alike {
                if is_state(&other)? {
                    return Ok(number);
                }
            }
        }
        let (number, state) = (new()?, state.clone().unbind());
        let entry = Entry { tag, number, state };
        self.0
            .lock()
            .insert_unique(place(tag), entry, |entry| place(entry.tag));
        Ok(number)
    }
}
