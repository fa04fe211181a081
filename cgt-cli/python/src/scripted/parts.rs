//! The numbers of the states whose sum is a position.

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;
use smallvec::SmallVec;

const INLINE: usize = 3;

pub(super) type Numbers = SmallVec<[u32; 4]>;

/// A list of states in a few bytes, so that it can be a move, which the core copies. Nearly every
/// option has at most three parts, and then nothing is kept of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Parts {
    count: u32,
    /// The states, or for a longer list its place among the [`LongLists`].
    numbers: [u32; INLINE],
}

impl Parts {
    pub(super) const NONE: Self = Self {
        count: 0,
        numbers: [0; INLINE],
    };
    /// Stands for a state that could not be made. It has no parts, no moves and no value.
    pub(super) const FAILED: Self = Self {
        count: 0,
        numbers: [1; INLINE],
    };

    pub(super) fn one(state: u32) -> Self {
        Self {
            count: 1,
            numbers: [state, 0, 0],
        }
    }

    pub(super) fn only(self) -> Option<u32> {
        (self.count == 1).then_some(self.numbers[0])
    }
}

/// The lists of more than three states, each of which is kept once.
#[derive(Default)]
pub(super) struct LongLists(Mutex<Lists>);

#[derive(Default)]
struct Lists {
    all: Vec<Arc<[u32]>>,
    places: HashMap<Arc<[u32]>, usize>,
}

impl LongLists {
    /// The caller keeps the length below 2^32.
    pub(super) fn pack(&self, states: &[u32]) -> Parts {
        let mut numbers = [0; INLINE];
        if let Some(room) = numbers.get_mut(..states.len()) {
            room.copy_from_slice(states);
        } else {
            let Lists { all, places } = &mut *self.0.lock();
            let place = *places.entry(states.into()).or_insert_with_key(|list| {
                all.push(Arc::clone(list));
                all.len() - 1
            }) as u64;
            numbers = [place as u32, (place >> 32) as u32, 0];
        }
        Parts {
            count: states.len() as u32,
            numbers,
        }
    }

    pub(super) fn unpack(&self, Parts { count, numbers }: Parts) -> Numbers {
        match numbers.get(..count as usize) {
            Some(states) => states.into(),
            None => {
                let place = u64::from(numbers[0]) | u64::from(numbers[1]) << 32;
                self.0.lock().all[place as usize][..].into()
            }
        }
    }
}
