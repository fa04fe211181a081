//! The table that gives each canonical form its one id.

use hashbrown::HashTable;
use parking_lot::Mutex;

use super::Id;
use super::arena::Arena;
use crate::limits::{Charge, Meter};

const SHARDS: usize = 64;

#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<(u32, Id)>>);

pub(super) struct Interner {
    shards: Box<[Shard; SHARDS]>,
    charge: Charge,
}

/// A form, turned so that it and its negative look the same to the table.
pub(super) struct Oriented<'a> {
    /// The sorted Left options of the form as it is filed, and of its negative.
    pub(super) sides: [&'a [Id]; 2],
    pub(super) negated: bool,
    hash: u64,
}

impl<'a> Oriented<'a> {
    #[inline]
    pub(super) fn new([own, negative]: [&'a [Id]; 2]) -> Self {
        let negated = own > negative;
        let sides = if negated {
            [negative, own]
        } else {
            [own, negative]
        };
        let absorb = |hash: u64, id: &Id| {
            (hash.rotate_left(23) ^ u64::from(id.0)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = sides[1]
            .iter()
            .fold(sides[0].iter().fold(sides[0].len() as u64, absorb), absorb);
        Self {
            sides,
            negated,
            hash,
        }
    }

    #[inline]
    fn tag(&self) -> u32 {
        (self.hash >> 26) as u32
    }

    #[inline]
    fn is(&self, arena: &Arena, &(tag, id): &(u32, Id)) -> bool {
        tag == self.tag() && {
            let record = arena.record(id);
            record.lefts().eq(self.sides[0].iter().copied())
                && record.negative().lefts().eq(self.sides[1].iter().copied())
        }
    }
}

/// The table wants good bits at both ends of a 64-bit hash.
#[inline]
fn spread(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

impl Interner {
    pub(super) fn new(meter: &Meter) -> Self {
        Self {
            shards: Box::new(std::array::from_fn(|_| Shard::default())),
            charge: meter.charge(),
        }
    }

    #[inline]
    fn shard(&self, form: &Oriented) -> &Mutex<HashTable<(u32, Id)>> {
        &self.shards[(form.hash >> 58) as usize].0
    }

    #[inline]
    pub(super) fn find(&self, arena: &Arena, form: &Oriented) -> Option<Id> {
        let shard = self.shard(form).lock();
        shard
            .find(spread(form.tag()), |entry| form.is(arena, entry))
            .map(|entry| entry.1.negate_if(form.negated))
    }

    /// The id of a canonical form. If it is new, `make` writes its record as it is oriented.
    #[inline]
    pub(super) fn intern(&self, arena: &Arena, form: &Oriented, make: impl FnOnce() -> u32) -> Id {
        let mut shard = self.shard(form).lock();
        if shard.len() == shard.capacity() {
            let before = shard.allocation_size();
            shard.reserve(1, |entry| spread(entry.0));
            self.charge.add(shard.allocation_size() - before);
        }
        let entry = shard.entry(
            spread(form.tag()),
            |entry| form.is(arena, entry),
            |entry| spread(entry.0),
        );
        let entry =
            entry.or_insert_with(|| (form.tag(), Id::new(make(), form.sides[0] == form.sides[1])));
        entry.get().1.negate_if(form.negated)
    }
}
