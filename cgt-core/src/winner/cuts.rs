//! The theorems that decide a sum without search.

use super::node::Node;
use super::technique::Technique;
use super::values::{Facts, ValueIndex, ValueTable};
use crate::unrolled::Unrolled;
use crate::{Player, Result};

/// A proof names each by its number here.
#[derive(Clone, Copy)]
pub(super) enum Theorem {
    Comparison = 0,
    Stops = 1,
    AtomicWeights = 2,
    Brackets = 3,
}

/// Whether `mover` wins `node` by moving first, if a theorem says.
#[inline]
pub(super) fn decide(
    node: &Node,
    mover: Player,
    value_table: &ValueTable<'_, '_>,
) -> Result<Option<bool>> {
    Ok(decide_by(node, mover, value_table)?.map(|(wins, _)| wins))
}

/// The same, and which theorem.
pub(super) fn decide_by(
    node: &Node,
    mover: Player,
    value_table: &ValueTable<'_, '_>,
) -> Result<Option<(bool, Theorem)>> {
    let exact = node.parts.is_empty();
    let facts = |value: ValueIndex| value_table.facts(value.seen_by(mover));
    match *node.values {
        [] => return Ok(exact.then_some((false, Theorem::Comparison))),
        [only] if exact => return Ok(Some((facts(only).wins_first, Theorem::Comparison))),
        _ => {}
    }
    let sides = [mover, mover.opponent()].map_unrolled(|player| Side {
        values: &node.values,
        player,
        value_table,
    });
    let by = |technique, theorem, wins: fn(&Side<'_, '_, '_>, Turn) -> bool| {
        if !value_table.techniques.has(technique) {
            None
        } else if wins(&sides[0], Turn::First) {
            Some((true, theorem))
        } else {
            wins(&sides[1], Turn::Second).then_some((false, theorem))
        }
    };
    // All-small parts are infinitesimal, so they leave the stops as they are.
    if node.parts.iter().all(|part| part.all_small)
        && let Some(wins) = by(Technique::Stops, Theorem::Stops, wins_by_stops)
    {
        return Ok(Some(wins));
    }
    if !exact {
        return Ok(None);
    }
    let wins = by(
        Technique::AtomicWeights,
        Theorem::AtomicWeights,
        wins_by_weight,
    );
    let wins = wins.or_else(|| by(Technique::Brackets, Theorem::Brackets, wins_by_brackets));
    match *node.values {
        // Left wins A + B by moving first unless A <= -B.
        [a, b] if wins.is_none() => {
            let loses = facts(a).value.try_le(facts(-b).value)?;
            Ok(Some((!loses, Theorem::Comparison)))
        }
        _ => Ok(wins),
    }
}

#[derive(Clone, Copy)]
pub(super) enum Turn {
    First,
    Second,
}

/// A sum of values as one player sees it.
pub(super) struct Side<'n, 'a, 's> {
    pub(super) values: &'n [ValueIndex],
    pub(super) player: Player,
    pub(super) value_table: &'n ValueTable<'a, 's>,
}

impl<'s> Side<'_, '_, 's> {
    fn facts(&self) -> impl Iterator<Item = &Facts<'s>> {
        self.values
            .iter()
            .map(|value| self.value_table.facts(value.seen_by(self.player)))
    }

    /// At most the mean of the sum, and at least its temperature: means add, and a sum is no hotter
    /// than its hottest term.
    pub(super) fn mean_and_temperature(&self) -> (f64, f64) {
        let (mut mean, mut temperature) = (0.0, 0.0);
        for facts in self.facts() {
            mean += facts.mean;
            temperature = facts.temperature.max(temperature);
        }
        (mean, temperature)
    }
}

/// The first player's stop is at least the mean, and the second player's at least the mean less
/// the temperature. A positive stop wins.
fn wins_by_stops(side: &Side<'_, '_, '_>, turn: Turn) -> bool {
    let (mean, temperature) = side.mean_and_temperature();
    match turn {
        Turn::First => mean > 0.0,
        Turn::Second => mean > temperature,
    }
}

/// Atomic weights add. One ahead wins with the move, and two ahead wins without it.
fn wins_by_weight(side: &Side<'_, '_, '_>, turn: Turn) -> bool {
    let mut weight = 0;
    for facts in side.facts() {
        let Some(own) = facts.weight else {
            return false;
        };
        weight += i64::from(own);
    }
    match turn {
        Turn::First => weight >= 1,
        Turn::Second => weight >= 2,
    }
}

/// Lower bounds of the form n↑ + \*m add. A player who wins such a bound wins the sum.
fn wins_by_brackets(side: &Side<'_, '_, '_>, turn: Turn) -> bool {
    // Entry m is an n for which n↑ + *m is at most the terms so far. No sum lifts `NONE` to zero.
    const NONE: i64 = i64::MIN / 2;
    let mut ups = [0, NONE, NONE, NONE];
    for facts in side.facts() {
        let Some(bounds) = facts.ups else {
            return false;
        };
        let before = ups;
        for (m, ups) in ups.iter_mut().enumerate() {
            *ups = NONE;
            for k in 0..4 {
                *ups = (before[k] + i64::from(bounds[m ^ k])).max(*ups);
            }
        }
    }
    // The fewest ups that win beside 0, *, *2 and *3.
    let needed = match turn {
        Turn::First => [1, 0, 0, 0],
        Turn::Second => [0, 2, 1, 1],
    };
    (0..4).any(|m| ups[m] >= needed[m])
}
