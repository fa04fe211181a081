//! The options of the positions that one thread is evaluating, as they are added up from parts.
//!
//! An impartial game goes by the Sprague-Grundy theorem: a sum is an xor, and a position is the
//! least nimber that is not among its options. One player's moves suffice, and no form is reduced.

use smallvec::SmallVec;

use super::table::Address;
use crate::error::{Error, Result};
use crate::game::Sign;
use crate::value::{Engine, Id, Store};

/// Room for this many parts spares an easy position a second allocation.
pub(super) const FIRST_PARTS: usize = 12;

/// The place for the value of one part of an option.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) address: Address,
    negated: bool,
    /// Where among the options the sum of the move's parts is gathered.
    option: usize,
    pub(super) value: Option<Id>,
}

impl Slot {
    #[inline(always)]
    pub(super) fn new(address: Address, sign: Sign, option: usize) -> Self {
        Self {
            address,
            negated: sign == Sign::Negated,
            option,
            value: None,
        }
    }

    /// Takes the value of the normalised part.
    #[inline(always)]
    pub(super) fn fill(&mut self, normal: Id) {
        self.value = Some(normal.negate_if(self.negated));
    }

    #[inline(always)]
    fn filled(&self) -> Id {
        self.value.expect("values are found before they are used")
    }
}

/// Stacks, with the innermost position last.
pub(super) struct Options<'w> {
    /// Its stack has the options of partizan positions.
    pub(super) engine: Engine<'w>,
    /// The options of impartial positions.
    nimbers: Vec<u64>,
    pub(super) slots: Vec<Slot>,
    /// Values that are yet to be added to options.
    addends: Vec<(usize, Id)>,
    /// Whether the addends are taken from the last.
    backwards: bool,
}

impl<'w> Options<'w> {
    #[inline(always)]
    pub(super) fn new(engine: Engine<'w>, backwards: bool) -> Self {
        Self {
            engine,
            nimbers: Vec::new(),
            slots: Vec::with_capacity(FIRST_PARTS),
            addends: Vec::new(),
            backwards,
        }
    }

    #[inline(always)]
    pub(super) fn count(&self, impartial: bool) -> usize {
        match impartial {
            true => self.nimbers.len(),
            false => self.engine.stack.len(),
        }
    }

    /// Adds an option that is zero so far, and gives its index.
    #[inline(always)]
    pub(super) fn push(&mut self, impartial: bool) -> usize {
        let option = self.count(impartial);
        match impartial {
            true => self.nimbers.push(0),
            false => self.engine.stack.push(Id::ZERO),
        }
        option
    }

    /// The heights of the stacks.
    pub(super) fn mark(&self) -> [usize; 3] {
        [self.count(false), self.count(true), self.slots.len()]
    }

    pub(super) fn truncate(&mut self, [options, nimbers, slots]: [usize; 3]) {
        self.engine.stack.truncate(options);
        self.nimbers.truncate(nimbers);
        self.slots.truncate(slots);
    }

    /// Removes the slots from `first` on, and gives the sum of their values.
    pub(super) fn sum_of_slots(&mut self, first: usize) -> Result<Id> {
        let mut values = SmallVec::<[Id; 8]>::new();
        for slot in &self.slots[first..] {
            values.push(slot.filled());
        }
        self.slots.truncate(first);
        match values[..] {
            [] => Ok(Id::ZERO),
            [only] => Ok(only),
            _ => self.engine.sum_all(&mut values),
        }
    }

    /// Removes the slots from `first` on, and adds the value of each to its option.
    pub(super) fn gather(&mut self, first: usize, impartial: bool) -> Result<()> {
        if impartial {
            return self.gather_nimbers(first);
        }
        self.addends.clear();
        // The first part of an option is its sum so far. Only the others need adding.
        for slot in &self.slots[first..] {
            let sum = &mut self.engine.stack[slot.option];
            if *sum == Id::ZERO {
                *sum = slot.filled();
            } else {
                let sum = *sum;
                self.engine.prefetch_sum(sum, slot.filled());
                self.addends.push((slot.option, slot.filled()));
            }
        }
        self.slots.truncate(first);
        if self.backwards {
            self.addends.reverse();
        }
        for &(option, addend) in &self.addends {
            let sum = self.engine.add(self.engine.stack[option], addend)?;
            self.engine.prefetch_value(sum);
            self.engine.stack[option] = sum;
        }
        Ok(())
    }

    fn gather_nimbers(&mut self, first: usize) -> Result<()> {
        for slot in self.slots.drain(first..) {
            self.nimbers[slot.option] ^= nimber_of(self.engine.store, slot.filled())?;
        }
        Ok(())
    }

    /// Removes the options from `base` on, of which Right's start at `middle`, and gives the value
    /// of the position that has them.
    pub(super) fn value(&mut self, base: usize, middle: usize, impartial: bool) -> Result<Id> {
        if impartial {
            self.nimbers[base..].sort_unstable();
            let options = self.nimbers.drain(base..);
            let mex = options.fold(0, |mex, option| mex + u64::from(option == mex));
            return Ok(self.engine.store.nimber(mex).id());
        }
        for option in &mut self.engine.stack[middle..] {
            *option = -*option;
        }
        self.engine.canonical(base, middle)
    }
}

/// The value of a position of an impartial game, as a plain nimber.
#[inline]
pub(super) fn nimber_of(store: &Store, id: Id) -> Result<u64> {
    store.value(id).as_nimber().ok_or_else(|| {
        Error::rules("a game that claims to be impartial gave a value that is not a nimber")
    })
}
