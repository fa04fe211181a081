//! The transposition table: the values of the positions of one game.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use hashbrown::HashTable;
use parking_lot::Mutex;

use crate::error::Result;
use crate::game::Game;
use crate::value::{Id, KeyTable, Shared, Store, View};

const SHARDS: usize = 64;

pub(super) struct Table<G> {
    /// The positions that have a key.
    packed: Shared<KeyTable>,
    /// The others, whole.
    whole: [Shard<G>; SHARDS],
}

#[repr(align(64))]
struct Shard<G>(Mutex<HashTable<(G, Id)>>);

impl<G> Default for Table<G> {
    fn default() -> Self {
        Self {
            packed: Shared::new(KeyTable::new()),
            whole: std::array::from_fn(|_| Shard(Mutex::default())),
        }
    }
}

/// Where a position belongs in the table.
#[derive(Clone, Copy)]
pub(super) struct Address {
    /// The position's key, or else its hash.
    pub(super) bits: u64,
    pub(super) is_key: bool,
}

impl Address {
    #[inline(always)]
    pub(super) fn of<G: Game>(position: &G, use_key: bool) -> Self {
        // The packed table marks free slots with 0, so that one key goes to the other table.
        match if use_key { position.key() } else { None } {
            Some(bits @ 1..) => Self { bits, is_key: true },
            _ => Self {
                bits: hash(position),
                is_key: false,
            },
        }
    }
}

#[inline(always)]
fn hash<G: Game>(position: &G) -> u64 {
    FixedState::default().hash_one(position)
}

/// One thread's access to the table.
pub(super) struct Access<'t, G> {
    table: &'t Table<G>,
    packed: View<'t, KeyTable>,
}

impl<'t, G: Game> Access<'t, G> {
    pub(super) fn new(table: &'t Table<G>) -> Self {
        Self {
            table,
            packed: table.packed.view(),
        }
    }

    fn shard(&self, hash: u64) -> &'t Mutex<HashTable<(G, Id)>> {
        &self.table.whole[(hash >> 48) as usize % SHARDS].0
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, address: Address) {
        if address.is_key {
            self.packed.prefetch(address.bits);
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, position: &G, address: Address) -> Option<Id> {
        match (address.is_key, address.bits) {
            (true, key) => self.packed.get(key),
            (false, hash) => self
                .shard(hash)
                .lock()
                .find(hash, |entry| entry.0 == *position)
                .map(|entry| entry.1),
        }
    }

    #[inline]
    pub(super) fn insert(
        &mut self,
        position: &G,
        address: Address,
        id: Id,
        store: &Store,
    ) -> Result<()> {
        match (address.is_key, address.bits) {
            (true, key) => {
                self.packed.refresh();
                if self.packed.insert(key, id) {
                    self.packed.replace(|table| grow(table, store).map(Some))
                } else {
                    Ok(())
                }
            }
            (false, bits) => {
                let mut shard = self.shard(bits).lock();
                if shard.len() == shard.capacity() {
                    store.reserve(2 * shard.allocation_size())?;
                }
                shard
                    .entry(bits, |entry| entry.0 == *position, |entry| hash(&entry.0))
                    .or_insert_with(|| (position.clone(), id));
                Ok(())
            }
        }
    }
}

/// A larger table: by the usual step if there is room, and otherwise by a smaller one.
fn grow(table: &KeyTable, store: &Store) -> Result<KeyTable> {
    let room = store.max_memory().saturating_sub(store.memory_used());
    let bytes = table
        .next_bytes()
        .min(usize::try_from(room).unwrap_or(usize::MAX))
        .max(table.bytes() / 4 * 5);
    store.reserve(bytes)?;
    tracing::trace!(bytes, "growing the table of positions");
    table.grown(bytes).ok_or_else(|| store.out_of_memory())
}
