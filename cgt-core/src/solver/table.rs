//! The transposition table: the values of the positions of one game.

use std::hash::{BuildHasher, Hasher};

use foldhash::quality::FixedState;
use hashbrown::HashTable;
use parking_lot::Mutex;

use crate::error::Result;
use crate::game::{Game, RulesetId};
use crate::limits::{Charge, Meter};
use crate::value::{Bytes, Id, KeyTable, Shared, Store, View};

const SHARDS: usize = 64;

pub(super) struct Table<G> {
    /// The positions that have a key.
    packed: Shared<KeyTable>,
    /// The others, whole.
    whole: [Shard<G>; SHARDS],
    charge: Charge,
    /// See [`Game::ruleset`].
    _sample: Option<G>,
}

#[repr(align(64))]
struct Shard<G>(Mutex<HashTable<(G, Id)>>);

impl<G: Game> Table<G> {
    pub(super) fn new(sample: &G, meter: &Meter) -> Self {
        Self {
            _sample: (sample.ruleset() != RulesetId::OF_THE_TYPE).then(|| sample.clone()),
            packed: Shared::new(KeyTable::new(), meter),
            charge: meter.charge(),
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

#[inline(never)]
fn hash<G: Game>(position: &G) -> u64 {
    FixedState::default().hash_one(position)
}

/// About the memory that a position owns elsewhere, going by how much it has to hash.
fn heap_bytes<G: Game>(position: &G) -> usize {
    struct Length(usize);
    impl Hasher for Length {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }
    let mut length = Length(0);
    position.hash(&mut length);
    match length.0 > size_of::<G>() {
        true => length.0,
        false => 0,
    }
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
            (false, hash) => self.get_whole(position, hash),
        }
    }

    #[inline(never)]
    fn get_whole(&self, position: &G, hash: u64) -> Option<Id> {
        let shard = self.shard(hash).lock();
        let entry = shard.find(hash, |entry| entry.0 == *position);
        entry.map(|entry| entry.1)
    }

    #[inline]
    pub(super) fn insert(
        &mut self,
        position: G,
        address: Address,
        id: Id,
        store: &Store,
    ) -> Result<()> {
        let bits = address.bits;
        if address.is_key {
            return insert_packed(&mut self.packed, bits, id, store);
        }
        let mut shard = self.shard(bits).lock();
        let before = shard.allocation_size();
        if shard.len() == shard.capacity() {
            store.reserve(2 * before)?;
        }
        if shard.find(bits, |entry| entry.0 == position).is_none() {
            let owned = heap_bytes(&position);
            shard.insert_unique(bits, (position, id), |entry| hash(&entry.0));
            let bytes = owned + shard.allocation_size() - before;
            if bytes > 0 {
                self.table.charge.add(bytes);
            }
        }
        Ok(())
    }
}

fn insert_packed(table: &mut View<'_, KeyTable>, key: u64, id: Id, store: &Store) -> Result<()> {
    table.refresh();
    if table.insert(key, id) {
        table.replace(|table| grow(table, store).map(Some))
    } else {
        Ok(())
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
