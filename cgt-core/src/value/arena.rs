//! The append-only memory that holds the values.
//!
//! A record is a run of 32-bit words, so that a value and its options share a cache line or two:
//!
//! | Words | Content |
//! | --- | --- |
//! | 0 to 3 | the [`Bounds`] |
//! | 4, 5 | how many Left options `G` and `-G` have; word 4 also holds the flags |
//! | then | those options, each list sorted by id |
//! | last two | number-up-star values only: the index of the closed form, and the expansion |
//!
//! Readers take no lock. A record is written before its id is published through a lock or a
//! releasing store, and never changes afterwards, apart from its expansion word.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::Id;
use super::bounds::{Bounds, Floor};
use crate::limits::{Charge, Meter};
use crate::machine::Zeroed;
use crate::machine::processor::prefetch;

/// Places count in units of this many words.
const UNIT: usize = 4;
const HEADER: usize = 6;
/// The first segment has 2^10 units, and each later one twice as many as the one before.
const FIRST_SEGMENT_BITS: u32 = 10;
const MAX_PLACES: u64 = 1 << 30;
const PAGE: usize = 4096;
const UNITS_A_PAGE: u64 = (PAGE / UNIT / size_of::<u32>()) as u64;

pub(super) const MAX_OPTIONS: usize = (1 << 28) - 1;
/// A number. Its options are not kept: by number avoidance, no sum or comparison needs them.
pub(super) const NUMBER: u32 = 1 << 31;
/// A number-up-star value.
pub(super) const CLOSED: u32 = 1 << 30;
/// A number-up-star value whose options are made on demand.
pub(super) const FOLDED: u32 = 1 << 29;
pub(super) const ALL_SMALL: u32 = 1 << 28;

pub(super) struct Arena {
    segments: [OnceLock<Zeroed<AtomicU32>>; 32],
    next: Padded,
    charge: Charge,
}

/// Keeps the counter that writers fight over away from what readers need.
#[repr(align(128))]
struct Padded(AtomicU64);

/// The segment of a place, and the word at which it starts there.
#[inline(always)]
fn locate(place: u32) -> (usize, usize) {
    let shifted = place + (1 << FIRST_SEGMENT_BITS);
    let segment = (shifted | 1).ilog2();
    (segment as usize, (shifted ^ 1 << segment) as usize * UNIT)
}

impl Arena {
    pub(super) fn new(meter: &Meter) -> Self {
        Self {
            segments: Default::default(),
            next: Padded(AtomicU64::new(1)),
            charge: meter.charge(),
        }
    }

    /// True well before the ids run out, so that a poll ends the work in time.
    pub(super) fn is_nearly_full(&self) -> bool {
        self.next.0.load(Relaxed) > MAX_PLACES / 16 * 15
    }

    /// Appends a record. `sides` are the Left options of the value and of its negative.
    pub(super) fn push(
        &self,
        bounds: Bounds,
        flags: u32,
        sides: [&[Id]; 2],
        closed_form: Option<u32>,
    ) -> u32 {
        let [own, negative] = [bounds.floor, bounds.negative_floor];
        let header = [
            own.stop.cast_unsigned(),
            own.ups,
            negative.stop.cast_unsigned(),
            negative.ups,
            flags | sides[0].len() as u32,
            sides[1].len() as u32,
        ];
        let trailer = closed_form.map_or(0, |_| 2);
        let (place, words) = self.allocate(HEADER + sides[0].len() + sides[1].len() + trailer);
        let options = sides[0].iter().chain(sides[1]).map(|id| id.0);
        let mut words = words.iter();
        header
            .into_iter()
            .chain(options)
            .chain(closed_form)
            .for_each(|content| {
                words
                    .next()
                    .expect("room for the record")
                    .store(content, Relaxed);
            });
        place
    }

    fn allocate(&self, len: usize) -> (u32, &[AtomicU32]) {
        let units = len.div_ceil(UNIT) as u64;
        loop {
            let place = self.next.0.fetch_add(units, Relaxed);
            assert!(
                place + units < MAX_PLACES,
                "the store is full, and its limits were not polled"
            );
            let (segment, start) = locate(place as u32);
            let size = UNIT << segment;
            // A record that would cross into the next segment leaves a gap instead.
            if start + len <= size {
                let words = self.segments[segment]
                    .get_or_init(|| Zeroed::try_new(size).unwrap_or_else(|| Zeroed::small(size)));
                // A page takes memory only once it is written.
                let pages = (place + units) / UNITS_A_PAGE - place / UNITS_A_PAGE;
                if pages > 0 {
                    self.charge.add(pages as usize * PAGE);
                }
                return (place as u32, &words[start..start + len]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn record(&self, id: Id) -> Record<'_> {
        let (segment, start) = locate(id.place());
        let words = self.segments[segment].get().expect("an id of this store");
        let (header, body) = words[start..]
            .split_first_chunk()
            .expect("an id of this store");
        Record {
            header,
            body,
            side: usize::from(id.is_negated()),
        }
    }
}

/// A value as it lies in the arena.
#[derive(Clone, Copy)]
pub(super) struct Record<'s> {
    header: &'s [AtomicU32; HEADER],
    body: &'s [AtomicU32],
    /// 1 if this is the negative of what was written.
    side: usize,
}

impl<'s> Record<'s> {
    #[inline(always)]
    pub(super) fn negative(self) -> Self {
        Self {
            side: self.side ^ 1,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(self) {
        prefetch(self.header);
    }

    #[inline(always)]
    pub(super) fn bounds(self) -> Bounds {
        let floor = |side: usize| Floor {
            stop: self.header[2 * (side & 1)].load(Relaxed).cast_signed(),
            ups: self.header[2 * (side & 1) + 1].load(Relaxed),
        };
        Bounds {
            floor: floor(self.side),
            negative_floor: floor(self.side ^ 1),
        }
    }

    #[inline(always)]
    pub(super) fn is(self, flag: u32) -> bool {
        self.header[4].load(Relaxed) & flag != 0
    }

    #[inline(always)]
    fn counts(self) -> (usize, usize) {
        (
            self.header[4].load(Relaxed) as usize & MAX_OPTIONS,
            self.header[5].load(Relaxed) as usize,
        )
    }

    /// The Left options that are kept: none for a number or a folded value.
    #[inline(always)]
    pub(super) fn lefts(self) -> Options<'s> {
        let (first, second) = self.counts();
        let (start, len) = if self.side == 0 {
            (0, first)
        } else {
            (first, second)
        };
        Options(self.body[start..start + len].iter())
    }

    fn trailer(self, word: usize) -> &'s AtomicU32 {
        let (first, second) = self.counts();
        &self.body[first + second + word]
    }

    /// Which closed form this is, and whether it is the negative of that one.
    #[inline]
    pub(super) fn closed_form(self) -> Option<(usize, usize)> {
        self.is(CLOSED)
            .then(|| (self.trailer(0).load(Relaxed) as usize, self.side))
    }

    /// The record that holds the options of this folded value, once there is one.
    pub(super) fn expansion(self) -> Option<Id> {
        let id = Id(self.trailer(1).load(Acquire));
        (id.0 != 0).then(|| id.negate_if(self.side == 1))
    }

    pub(super) fn set_expansion(self, id: Id) {
        self.trailer(1)
            .store(id.negate_if(self.side == 1).0, Release);
    }
}

/// The Left options of a record.
#[derive(Clone, Default)]
pub(super) struct Options<'s>(std::slice::Iter<'s, AtomicU32>);

impl Iterator for Options<'_> {
    type Item = Id;

    #[inline(always)]
    fn next(&mut self) -> Option<Id> {
        self.0.next().map(|word| Id(word.load(Relaxed)))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Options<'_> {}
