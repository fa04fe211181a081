//! One thread's table of the exact values that it has met.

use std::ops::{Neg, Range};

use foldhash::HashMap;
use smallvec::SmallVec;

use super::prover::steps::Change;
use super::technique::{Technique, Techniques};
use crate::error::within_size;
use crate::fingerprint::Fingerprint;
use crate::game::Piece;
use crate::value::Id;
use crate::{Dyadic, Player, Result, Solver, Value};

/// Two all-small values are merged if the product of their tree sizes is at most this. Above it,
/// the canonical form of the sum costs more than the search that it saves.
const MAX_MERGED_SIZE: u64 = 2000;
/// The same for a sum with no large part, which no theorem has decided. Few sums come to that.
const MAX_MERGED_SIZE_AT_LAST: u64 = 200_000;

/// Numbers are rounded to this many binary places, and cut off at `LARGEST`, so that their sums are
/// exact in an `f64`.
const PLACES: u32 = 24;
const LARGEST: i64 = 1 << 16;

/// The place of a value in a [`ValueTable`]. Its negative is next to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ValueIndex(pub(super) u32);

impl ValueIndex {
    /// The value as `player` sees it, with herself as Left.
    #[inline]
    pub(super) fn seen_by(self, player: Player) -> Self {
        match player {
            Player::Left => self,
            Player::Right => -self,
        }
    }
}

impl Neg for ValueIndex {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The terms of a sum of values, none of them zero.
pub(super) type Values = SmallVec<[ValueIndex; 6]>;

/// What Left can count on in a value. Right's side is in the facts of the negative.
#[derive(Clone)]
pub(super) struct Facts<'s> {
    pub(super) value: Value<'s>,
    pub(super) key: Fingerprint,
    pub(super) wins_first: bool,
    /// At most the mean.
    pub(super) mean: f64,
    /// At least the temperature, and at least zero.
    pub(super) temperature: f64,
    /// For an all-small value, an integer that is at most the atomic weight.
    pub(super) weight: Option<i32>,
    /// For an infinitesimal and each m, the greatest n for which n↑ + \*m is at most the value.
    pub(super) ups: Option<[i8; 4]>,
    /// About the number of nodes in the canonical tree.
    pub(super) size: u32,
    /// What it adds to the [promise](crate::game::SearchHints::promise) of a sum.
    pub(super) promise: f32,
    options: Option<Range<u32>>,
}

/// What adding needs to know of a value and its negative. It is kept apart from the [`Facts`], which
/// are too large to stay in the processor's cache.
#[derive(Clone, Copy)]
struct Summand {
    size: u32,
    is_zero: bool,
    is_own_negative: bool,
    is_atom: bool,
    is_all_small: bool,
}

/// Facts about values, kept where the search can read them without hashing or locks.
pub(crate) struct ValueTable<'a, 's> {
    pub(super) solver: &'a Solver<'s>,
    pub(super) techniques: Techniques,
    /// While a proof is written, the changes to a sum that need lemmas.
    pub(super) log: Option<Vec<Change>>,
    /// See [`Goal`](super::Goal).
    pub(super) plays_impartial_parts: bool,
    places: HashMap<Id, ValueIndex>,
    integers: HashMap<i32, Piece>,
    facts: Vec<Facts<'s>>,
    summands: Vec<Summand>,
    options: Vec<ValueIndex>,
    sums: HashMap<(ValueIndex, ValueIndex), Option<ValueIndex>>,
}

impl<'a, 's> ValueTable<'a, 's> {
    pub(crate) fn new(solver: &'a Solver<'s>, techniques: Techniques) -> Self {
        let (places, integers, sums) = Default::default();
        Self {
            solver,
            techniques,
            log: None,
            plays_impartial_parts: false,
            places,
            integers,
            facts: Vec::new(),
            summands: Vec::new(),
            options: Vec::new(),
            sums,
        }
    }

    #[inline]
    pub(super) fn facts(&self, index: ValueIndex) -> &Facts<'s> {
        &self.facts[index.0 as usize]
    }

    #[inline]
    pub(super) fn note(&mut self, change: Change) {
        if let Some(log) = &mut self.log {
            log.push(change);
        }
    }

    #[inline]
    fn summand(&self, index: ValueIndex) -> Summand {
        self.summands[index.0 as usize / 2]
    }

    #[inline]
    pub(crate) fn value_of(&self, piece: Piece) -> Value<'s> {
        self.facts(piece.into()).value
    }

    pub(super) fn piece(&mut self, value: Value<'s>) -> Result<Piece> {
        let index = self.index_of(value)?;
        Ok(Piece {
            index: index.0,
            mean: self.facts(index).mean as f32,
        })
    }

    pub(super) fn piece_of_integer(&mut self, integer: i32) -> Result<Piece> {
        if let Some(&piece) = self.integers.get(&integer) {
            return Ok(piece);
        }
        let piece = self.piece(self.solver.store().number(i64::from(integer)))?;
        self.integers.insert(integer, piece);
        Ok(piece)
    }

    pub(super) fn index_of(&mut self, value: Value<'s>) -> Result<ValueIndex> {
        match self.places.get(&value.id()) {
            Some(&index) => Ok(index),
            None => value.store().deeper(|| self.insert(value)),
        }
    }

    fn insert(&mut self, value: Value<'s>) -> Result<ValueIndex> {
        let size = self.size_of(value)?;
        let outcome = value.outcome()?;
        let (mut mean, mut temperature, mut weight) = (Dyadic::ZERO, 0.0, None);
        if value.is_all_small() {
            weight = within_size(value.atomic_weight())?;
        } else {
            mean = value.mean()?;
            temperature = (-round_down(&-value.temperature()?)).max(0.0);
        }
        let index = ValueIndex(self.facts.len() as u32);
        for (player, value, mean, weight) in [
            (Player::Left, value, mean.clone(), weight),
            (Player::Right, -value, -mean, weight.map(Neg::neg)),
        ] {
            let facts = Facts {
                value,
                key: Fingerprint::of(&value.id()),
                wins_first: outcome.wins_first(player),
                mean: round_down(&mean),
                temperature,
                weight: weight.map(integer_below).transpose()?.flatten(),
                ups: value
                    .up_bounds()
                    .map(|bounds| bounds.map(|(low, _)| low as i8)),
                size,
                promise: 0.0,
                options: None,
            };
            self.facts.push(facts);
        }
        self.summands.push(Summand {
            size,
            is_zero: value.is_zero(),
            is_own_negative: value == -value,
            is_atom: value.as_number_up_star().is_some(),
            is_all_small: weight.is_some(),
        });
        for index in [index, -index] {
            self.facts[index.0 as usize].promise = promise(self.facts(index), self.facts(-index));
        }
        self.places.insert((-value).id(), -index);
        self.places.insert(value.id(), index);
        Ok(index)
    }

    fn size_of(&mut self, value: Value<'s>) -> Result<u32> {
        if let Some(atom) = value.as_number_up_star() {
            let stars = 3u32.saturating_pow(atom.nimber().min(32) as u32);
            let ups = atom.ups().unsigned_abs().min(1 << 20) as u32;
            return Ok(stars.saturating_add(2 * ups));
        }
        let mut size = 1u32;
        for player in Player::BOTH {
            for option in value.options(player)? {
                let option = self.index_of(option)?;
                size = size.saturating_add(self.facts(option).size);
            }
        }
        Ok(size)
    }

    /// The canonical options of `player`, among which none is dominated.
    pub(super) fn options(
        &mut self,
        index: ValueIndex,
        player: Player,
    ) -> Result<SmallVec<[ValueIndex; 8]>> {
        let own = index.seen_by(player);
        let range = match self.facts(own).options.clone() {
            Some(range) => range,
            None => {
                let options = self.facts(own).value.options(Player::Left)?;
                let options: Result<Vec<_>> =
                    options.into_iter().map(|o| self.index_of(o)).collect();
                let start = self.options.len() as u32;
                self.options.extend(options?);
                let range = start..self.options.len() as u32;
                self.facts[own.0 as usize].options = Some(range.clone());
                range
            }
        };
        let options = &self.options[range.start as usize..range.end as usize];
        Ok(options
            .iter()
            .map(|option| option.seen_by(player))
            .collect())
    }

    /// Adds `term` to a sum, in which it may cancel or merge with other terms.
    #[inline]
    pub(super) fn add(&mut self, values: &mut Values, term: ValueIndex) -> Result<()> {
        if self.log.is_some() && !self.summand(term).is_zero {
            self.note(Change::Pushed(term));
        }
        self.add_up_to(values, term, MAX_MERGED_SIZE)
    }

    /// Merges more of the terms of an all-small sum that would otherwise be played out. Returns
    /// whether it has become shorter.
    pub(super) fn merge_more(&mut self, values: &mut Values) -> Result<bool> {
        if !values.iter().all(|&term| self.summand(term).is_all_small) {
            return Ok(false);
        }
        let mut terms = std::mem::take(values);
        terms.sort_by_key(|&term| self.summand(term).size);
        for &term in &terms {
            self.add_up_to(values, term, MAX_MERGED_SIZE_AT_LAST)?;
        }
        Ok(values.len() < terms.len())
    }

    fn add_up_to(&mut self, values: &mut Values, mut term: ValueIndex, limit: u64) -> Result<()> {
        let mut next = 0;
        while !self.summand(term).is_zero {
            let Some(&other) = values.get(next) else {
                values.push(term);
                break;
            };
            let cancels = -other == term || other == term && self.summand(term).is_own_negative;
            if cancels && self.techniques.has(Technique::Cancelling) {
                self.note(Change::Added([term, other], None));
                values.remove(next);
                break;
            }
            if let Some(sum) = self.merged(term, other, limit)? {
                self.note(Change::Added(
                    [term, other],
                    (!self.summand(sum).is_zero).then_some(sum),
                ));
                values.remove(next);
                (term, next) = (sum, 0);
            } else {
                next += 1;
            }
        }
        Ok(())
    }

    /// The sum of two values, if it is worth having.
    fn merged(&mut self, a: ValueIndex, b: ValueIndex, limit: u64) -> Result<Option<ValueIndex>> {
        let (first, second) = (self.summand(a), self.summand(b));
        let simple = u64::from(first.size) * u64::from(second.size) <= limit;
        let all_small = first.is_all_small && second.is_all_small;
        let worth_it = first.is_atom && second.is_atom || all_small && simple;
        if !worth_it || !self.techniques.has(Technique::Merging) {
            return Ok(None);
        }
        // A + B, B + A and their negatives share an entry.
        let (a, b) = (a.0.min(b.0), a.0.max(b.0));
        let sign = |index: u32| ValueIndex(index ^ a & 1);
        let key = (sign(a), sign(b));
        let sum = match self.sums.get(&key) {
            Some(&sum) => sum,
            None => {
                let sum = within_size(self.facts(key.0).value.try_add(self.facts(key.1).value))?;
                let sum = sum.map(|sum| self.index_of(sum)).transpose()?;
                self.sums.insert(key, sum);
                sum
            }
        };
        Ok(sum.map(|sum| sign(sum.0)))
    }
}

/// The mean of a value and its lead in ups, less something for what it leaves to search.
fn promise(own: &Facts<'_>, negative: &Facts<'_>) -> f32 {
    let digits = own.size.ilog2() as f32;
    match (own.weight, own.ups, negative.ups) {
        // The brackets say more about who wins than the atomic weight does.
        (Some(_), Some(own), Some(other)) => {
            let total = |ups: [i8; 4]| ups.into_iter().map(f32::from).sum::<f32>();
            (total(own) - total(other)) / 8.0 - digits / 10.0 - 0.3
        }
        _ => {
            let lead = own.weight.unwrap_or(0) - negative.weight.unwrap_or(0);
            own.mean as f32 + lead as f32 / 2.0 - digits / 20.0
        }
    }
}

/// A number on the grid that is at most `number`, or minus infinity.
fn round_down(number: &Dyadic) -> f64 {
    let steps = (number * &Dyadic::from(1i64 << PLACES)).floor().to_i64();
    match steps.unwrap_or(if number.signum() > 0 {
        i64::MAX
    } else {
        i64::MIN
    }) {
        steps if steps < -LARGEST << PLACES => f64::NEG_INFINITY,
        steps => steps.min(LARGEST << PLACES) as f64 / f64::from(1 << PLACES),
    }
}

/// The greatest integer that is at most `value`, unless it is out of range.
fn integer_below(value: Value<'_>) -> Result<Option<i32>> {
    // A value is at least every number below its right stop, and none above it.
    let floor = value.right_stop()?.floor();
    let Some(integer) = floor.to_i64().filter(|n| (-LARGEST..LARGEST).contains(n)) else {
        return Ok(None);
    };
    let reached = value.is_number() || value.store().number(floor).try_le(value)?;
    Ok(Some(integer as i32 - i32::from(!reached)))
}
