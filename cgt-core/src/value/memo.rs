//! Memo tables of any type, for functions on the DAG of a value.

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use parking_lot::Mutex;

use crate::limits::{Charge, Meter};

/// A table for each function. They are few, so a list is quicker than a map.
type Shard = Vec<(TypeId, Box<dyn Any + Send>)>;

pub(super) struct Memos {
    shards: [Mutex<Shard>; 16],
    pub(super) charge: Charge,
}

impl Memos {
    pub(super) fn new(meter: &Meter) -> Self {
        Self {
            shards: Default::default(),
            charge: meter.charge(),
        }
    }

    /// Runs `action` on the part of the table of `Tag` that `key` belongs in.
    #[inline]
    pub(super) fn with<Tag: 'static, K, V, T>(
        &self,
        key: &K,
        action: impl FnOnce(&mut HashMap<K, V>) -> T,
    ) -> T
    where
        K: Hash + Send + 'static,
        V: Send + 'static,
    {
        let mut shard =
            self.shards[FixedState::default().hash_one(key) as usize % self.shards.len()].lock();
        let of_type = TypeId::of::<(Tag, K, V)>();
        let mut index = 0;
        while index < shard.len() && shard[index].0 != of_type {
            index += 1;
        }
        if index == shard.len() {
            shard.push((of_type, Box::new(HashMap::<K, V>::default())));
        }
        let table = &mut shard[index].1;
        action(
            table
                .downcast_mut()
                .expect("a table is filed under its own type"),
        )
    }

    pub(super) fn clear(&self) {
        self.shards.iter().for_each(|shard| shard.lock().clear());
        self.charge.set(0);
    }
}
