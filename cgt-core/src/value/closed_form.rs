//! Number-up-star values in the store: making them, recognising them and unfolding them.

use foldhash::HashMap;
use parking_lot::RwLock;

use super::arena::{ALL_SMALL, CLOSED, FOLDED, NUMBER, Options, Record};
use super::bounds::Bounds;
use super::{Id, Stats, Store};
use crate::error::{Error, Result};
use crate::limits::{Charge, Meter};
use crate::number::NumberUpStar;

/// Values with more ups or a larger nimber than this get their options only on demand.
pub(super) const UNFOLDED_UP_TO: u64 = 15;
/// `*n` has `n` options, each with its own, so the cost of unfolding it is quadratic.
pub(super) const MAX_UNFOLDED_NIMBER: u64 = 10_000;

pub(super) struct ClosedForms {
    /// Each value, then its negative.
    values: boxcar::Vec<[NumberUpStar; 2]>,
    ids: RwLock<HashMap<NumberUpStar, Id>>,
    charge: Charge,
}

impl ClosedForms {
    pub(super) fn new(meter: &Meter) -> Self {
        Self {
            values: boxcar::Vec::new(),
            ids: RwLock::default(),
            charge: meter.charge(),
        }
    }
}

impl Store {
    /// The id of a value in closed form.
    pub(super) fn closed(&self, value: &NumberUpStar) -> Id {
        if let Some(&id) = self.contents.closed_forms.ids.read().get(value) {
            return id;
        }
        let pair = [value.clone(), value.negative()];
        let mut flags = CLOSED
            | if value.number().is_zero() {
                ALL_SMALL
            } else {
                0
            };
        let mut sides = [Vec::new(), Vec::new()];
        if value.is_number() {
            flags |= NUMBER;
        } else if value.nimber().max(value.ups().unsigned_abs()) > UNFOLDED_UP_TO {
            flags |= FOLDED;
        } else {
            sides = pair.each_ref().map(|value| self.closed_lefts(value));
        }

        let mut ids = self.contents.closed_forms.ids.write();
        if let Some(&id) = ids.get(value) {
            return id;
        }
        let index = self.contents.closed_forms.values.push(pair.clone()) as u32;
        let place = self.contents.arena.push(
            Bounds::of_closed_form(value),
            flags,
            [&sides[0], &sides[1]],
            Some(index),
        );
        let id = Id::new(place, pair[0] == pair[1]);
        // The value and its negative each stand in the list and in the map, which is partly empty.
        let digits = value.number().heap_bytes();
        let bytes = 6 * size_of::<NumberUpStar>() + 2 * digits;
        self.contents.closed_forms.charge.add(bytes);
        ids.extend(pair.into_iter().zip([id, -id]));
        self.contents.totals.add(Stats {
            values: 1,
            ..Stats::default()
        });
        id
    }

    pub(super) fn closed_lefts(&self, value: &NumberUpStar) -> Vec<Id> {
        let mut lefts: Vec<Id> = value
            .left_options()
            .iter()
            .map(|option| self.closed(option))
            .collect();
        lefts.sort_unstable();
        lefts
    }

    #[inline(always)]
    pub(super) fn closed_form(&self, id: Id) -> Option<&NumberUpStar> {
        let (index, side) = self.contents.arena.record(id).closed_form()?;
        Some(&self.contents.closed_forms.values[index][side])
    }

    /// The Left options of a value, or none for a number.
    #[inline(always)]
    pub(super) fn lefts<'s>(&'s self, record: Record<'s>) -> Result<Options<'s>> {
        if record.is(FOLDED) {
            self.unfold(record)
        } else {
            Ok(record.lefts())
        }
    }

    #[cold]
    fn unfold<'s>(&'s self, record: Record<'s>) -> Result<Options<'s>> {
        if let Some(expansion) = record.expansion() {
            return Ok(self.contents.arena.record(expansion).lefts());
        }
        let (index, side) = record
            .closed_form()
            .expect("a folded value has a closed form");
        let pair = &self.contents.closed_forms.values[index];
        if pair[0].ups() == 0 && pair[0].nimber() > MAX_UNFOLDED_NIMBER {
            return Err(Error::too_large(format!(
                "this needs the options of *{}, and they are listed only up to *{MAX_UNFOLDED_NIMBER}",
                pair[0].nimber()
            )));
        }
        let sides = [side, side ^ 1].map(|side| self.closed_lefts(&pair[side]));
        let expansion = Id::new(
            self.contents
                .arena
                .push(record.bounds(), 0, [&sides[0], &sides[1]], None),
            false,
        );
        record.set_expansion(expansion);
        Ok(self.contents.arena.record(expansion).lefts())
    }

    /// The value of a form, if it is the canonical form of a number-up-star value but not a number.
    #[inline]
    pub(super) fn recognise(&self, [own, negative]: [&[Id]; 2]) -> Result<Option<Id>> {
        if !own
            .iter()
            .chain(negative)
            .all(|&id| self.contents.arena.record(id).is(CLOSED))
        {
            return Ok(None);
        }
        if let Some(value) = self.recognise_upward([own, negative])? {
            return Ok(Some(self.closed(&value)));
        }
        Ok(self
            .recognise_upward([negative, own])?
            .map(|value| -self.closed(&value)))
    }

    /// As [`recognise`](Self::recognise), for the values that have no downs.
    fn recognise_upward(&self, [lefts, negative]: [&[Id]; 2]) -> Result<Option<NumberUpStar>> {
        let closed = |id: Id| {
            self.closed_form(id)
                .expect("every option has a closed form")
        };
        let Some(right) = negative.first().map(|&id| closed(-id)) else {
            return Ok(None);
        };
        // Options are distinct, so n of them that are among x, x*, ..., x*(n-1) are all of those.
        let count = lefts.len() as u64;
        let in_run = |id: Id| {
            let option = closed(id);
            option.ups() == 0 && option.nimber() < count && option.number() == right.number()
        };
        if !lefts.iter().all(|&id| in_run(id)) {
            return Ok(None);
        }
        if negative.len() == lefts.len() && negative.iter().all(|&id| in_run(-id)) {
            return Ok(Some(right.with(0, count)));
        }
        match (count, negative.len()) {
            (2, 1) if right.is_number() => Ok(Some(right.with(1, 1))),
            (1, 1) if right.ups() >= 0 => NumberUpStar::checked(
                right.number().clone(),
                right.ups().checked_add(1),
                right.nimber() ^ 1,
            )
            .map(Some),
            _ => Ok(None),
        }
    }
}
