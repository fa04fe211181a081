//! Numbering the vertices of a graph as they are met, within the limits.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::limits::Charge;
use crate::{Error, Result, Store};

/// Two bits of a vertex's number are left for tags.
const MAX_VERTICES: usize = 1 << 30;
/// About what is kept for a vertex elsewhere: its edges, and its value.
const BYTES_BESIDE: usize = 96;

pub(super) struct Numbering<K> {
    keys: Vec<K>,
    numbers: HashTable<u32>,
    charge: Charge,
}

impl<K: Hash + Eq> Numbering<K> {
    pub(super) fn new(store: &Store) -> Self {
        Self {
            keys: Vec::new(),
            numbers: HashTable::new(),
            charge: store.meter().charge(),
        }
    }

    pub(super) fn keys(&self) -> &[K] {
        &self.keys
    }

    /// The number of `key`, which is the next one if it is new.
    #[inline(always)]
    pub(super) fn number(&mut self, key: K, store: &Store) -> Result<u32> {
        let hash = hash_of(&key);
        match (self.numbers).find(hash, |&number| self.keys[number as usize] == key) {
            Some(&number) => Ok(number),
            None => self.add(key, hash, store),
        }
    }

    #[inline(never)]
    fn add(&mut self, key: K, hash: u64, store: &Store) -> Result<u32> {
        let Self { keys, numbers, .. } = self;
        check_count(keys.len())?;
        if numbers.len() == numbers.capacity() {
            store.reserve(keys.len() * 12)?;
        }
        if keys.len() % 64 == 63 {
            store.check()?;
            (self.charge).set(keys.len() * (size_of::<K>() + BYTES_BESIDE));
        }
        let number = keys.len() as u32;
        keys.push(key);
        let rehash = |&number: &u32| hash_of(&keys[number as usize]);
        numbers.insert_unique(hash, number, rehash);
        Ok(number)
    }
}

/// `hash_one` would not be inlined into a game's crate.
#[inline(always)]
#[expect(clippy::manual_hash_one)]
fn hash_of(key: &impl Hash) -> u64 {
    let state = FixedState::default();
    let mut hasher = state.build_hasher();
    key.hash(&mut hasher);
    hasher.finish()
}

/// Fails if there is no number for one more vertex or edge.
pub(super) fn check_count(count: usize) -> Result<()> {
    match count < MAX_VERTICES {
        true => Ok(()),
        false => Err(Error::too_large(
            "a loopy graph has at most 2^30 vertices, and as many edges",
        )),
    }
}
