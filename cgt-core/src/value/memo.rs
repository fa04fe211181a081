//! Memo tables of any type, for functions on the DAG of a value.

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use parking_lot::Mutex;

type Shard = HashMap<TypeId, Box<dyn Any + Send>>;

#[derive(Default)]
pub(super) struct Memos([Mutex<Shard>; 16]);

impl Memos {
    /// Runs `action` on the part of the table of `Tag` that `key` belongs in.
    pub(super) fn with<Tag: 'static, K, V, T>(
        &self,
        key: &K,
        action: impl FnOnce(&mut HashMap<K, V>) -> T,
    ) -> T
    where
        K: Hash + Send + 'static,
        V: Send + 'static,
    {
        let mut shard = self.0[FixedState::default().hash_one(key) as usize % self.0.len()].lock();
        let table = shard
            .entry(TypeId::of::<(Tag, K, V)>())
            .or_insert_with(|| Box::new(HashMap::<K, V>::default()));
        action(
            table
                .downcast_mut()
                .expect("a table is filed under its own type"),
        )
    }

    pub(super) fn clear(&self) {
        self.0.iter().for_each(|shard| shard.lock().clear());
    }
}
