//! The laws that are about a whole family. They rely on the solver, which is tested before them.

use std::collections::HashSet;

use super::laws::{Laws, ensure};
use crate::Result;
use crate::game::Family;
use crate::registry::{GameInfo, Position};

/// The sizes that are tried. A game with its own way to write a size may take its examples as sizes.
const SIZES: [&str; 12] = [
    "1", "2", "3", "5", "9", "14", "2x2", "2x3", "3x3", "3x4", "4x4", "4x5",
];

/// The most fillings of a family that is walked through.
const MAX_FILLINGS: u64 = 1_024;

/// How many positions from the start of a family are searched for periods.
const RUN: usize = 48;

/// The small families that the game accepts, with their sizes.
pub(super) fn small_families(game: &GameInfo) -> Vec<(&'static str, Family<Position>)> {
    let sizes = SIZES.iter().chain(game.examples());
    sizes
        .filter_map(|&size| Some((size, game.family(size).ok()?)))
        .collect()
}

fn walkable(family: &Family<Position>) -> Option<u64> {
    family
        .fillings()
        .filter(|&fillings| fillings <= MAX_FILLINGS)
}

impl Laws<'_> {
    pub(super) fn family(&mut self, family: &Family<Position>) -> Result<bool> {
        let Some(fillings) = walkable(family) else {
            return Ok(false);
        };
        let (mut seen, mut values) = (HashSet::new(), HashSet::new());
        for position in family.positions() {
            values.insert(position.loopy_value(&self.solver)?);
            ensure!(
                seen.insert(position.clone()),
                "`{position}` is in the family twice"
            );
        }
        // A filling may be dropped as illegal, so a missing value alone proves nothing.
        let mut filling = vec![0; family.choices().len()];
        for _ in 0..fillings {
            if !family.keeps(&filling) {
                let dropped = family.position(&filling);
                let value = dropped.loopy_value(&self.solver)?;
                ensure!(
                    values.contains(&value)
                        || !values.contains(&value.negative(self.solver.store())?),
                    "`{dropped}` is dropped, and only the negative of its value {value} is kept"
                );
            }
            family.advance(&mut filling, 1);
        }
        Ok(true)
    }

    /// Finds the runs that repeat for a while and then stop: no theorem may apply to them.
    pub(super) fn period(&mut self, family: &Family<Position>) -> Result<bool> {
        if walkable(family).is_none() {
            return Ok(false);
        }
        let positions: Vec<Position> = family.positions().take(RUN).collect();
        let values = positions
            .iter()
            .map(|position| position.loopy_value(&self.solver));
        let values: Vec<_> = values.collect::<Result<_>>()?;
        let mut used = false;
        for period in 1..values.len() {
            let mut start = 0;
            for end in (period..values.len()).filter(|&end| values[end] != values[end - period]) {
                let run = &positions[start..end];
                if let Some(proof) = positions[0].game().prove_period(run, period) {
                    ensure!(
                        proof.length() > run.len() as u64,
                        "{} is said to prove the period {period} from `{}` on, but `{}` ends it",
                        proof.theorem(),
                        positions[start],
                        positions[end]
                    );
                    used = true;
                }
                start = end - period + 1;
            }
        }
        Ok(used)
    }
}
