//! The number of each state, by Python's hash and equality.
//!
//! A `dict` would do, but it hashes a new key twice, needs an object for each number, and is slow on
//! integers that differ only in their high bits, as bitboards do.

use std::collections::hash_map;
use std::hash::BuildHasher;
use std::slice;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use parking_lot::Mutex;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use smallvec::SmallVec;

/// No Python code runs under the locks.
#[derive(Default)]
pub(super) struct Numbering {
    /// These need no call of Python at all.
    integers: Mutex<HashMap<i64, u32>>,
    others: Mutex<HashTable<Entry>>,
}

struct Entry {
    tag: u32,
    number: u32,
    state: Py<PyAny>,
}

fn place(tag: u32) -> u64 {
    u64::from(tag).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// PyO3's conversion raises an exception for a larger one, which takes longer than a move does.
#[inline]
#[allow(unsafe_code)]
fn small_integer(state: &Bound<'_, PyAny>) -> Option<i64> {
    let (integer, mut overflow) = (state.cast_exact::<PyInt>().ok()?, 0);
    // SAFETY: the thread is attached and the object is a live `int`, so the call cannot fail.
    let small = unsafe { ffi::PyLong_AsLongLongAndOverflow(integer.as_ptr(), &raw mut overflow) };
    (overflow == 0).then_some(small)
}

impl Numbering {
    /// The number of `state`. If it has none, `new` gives one, without running Python code.
    pub(super) fn number(
        &self,
        state: &Bound<'_, PyAny>,
        new: impl Fn(&Bound<'_, PyAny>) -> Option<u32>,
    ) -> PyResult<Option<u32>> {
        let mut found = None;
        self.leading_integers(slice::from_ref(state), &new, |number| found = Some(number));
        found.map_or_else(|| self.number_of_other(state, new), |_| Ok(found))
    }

    /// Gives `take` the numbers of the states for as long as they are integers that fit a word, and
    /// counts those. With nothing between the look-ups, their waits for memory overlap.
    #[inline(always)]
    pub(super) fn leading_integers(
        &self,
        states: &[Bound<'_, PyAny>],
        new: impl Fn(&Bound<'_, PyAny>) -> Option<u32>,
        mut take: impl FnMut(u32),
    ) -> usize {
        let mut known = None;
        let mut number = |state| {
            let integer = small_integer(state)?;
            match known
                .get_or_insert_with(|| self.integers.lock())
                .entry(integer)
            {
                hash_map::Entry::Occupied(known) => Some(*known.get()),
                hash_map::Entry::Vacant(place) => Some(*place.insert(new(state)?)),
            }
        };
        for (index, state) in states.iter().enumerate() {
            match number(state) {
                Some(number) => take(number),
                None => return index,
            }
        }
        states.len()
    }

    /// If another thread adds an equal state meanwhile, it has two numbers, which costs only time.
    fn number_of_other(
        &self,
        state: &Bound<'_, PyAny>,
        new: impl Fn(&Bound<'_, PyAny>) -> Option<u32>,
    ) -> PyResult<Option<u32>> {
        let tag = (FixedState::default().hash_one(state.hash()?) >> 32) as u32;
        let lend = |entry: &Entry| (entry.state.bind(state.py()).clone(), entry.number);
        let is_state =
            |other: &Bound<'_, PyAny>| Ok::<_, PyErr>(other.is(state) || other.eq(state)?);
        let first = self
            .others
            .lock()
            .find(place(tag), |entry| entry.tag == tag)
            .map(lend);
        if let Some((other, number)) = first {
            if is_state(&other)? {
                return Ok(Some(number));
            }
            let alike: SmallVec<[_; 4]> = {
                let entries = self.others.lock();
                let alike = entries.iter_hash(place(tag));
                alike
                    .filter(|entry| entry.tag == tag && entry.number != number)
                    .map(lend)
                    .collect()
            };
            for (other, number) in alike {
                if is_state(&other)? {
                    return Ok(Some(number));
                }
            }
        }
        let Some(number) = new(state) else {
            return Ok(None);
        };
        let state = state.clone().unbind();
        let entry = Entry { tag, number, state };
        self.others
            .lock()
            .insert_unique(place(tag), entry, |entry| place(entry.tag));
        Ok(Some(number))
    }
}
