//! Brief searches of the smaller sums that a game's [restrictions] leave.
//!
//! [restrictions]: crate::game::SearchHints::restrictions

use super::cuts::Side;
use super::node::Node;
use super::rules::Evaluated;
use super::shared::{Abort, Flow};
use super::technique::Technique;
use super::worker::Worker;
use crate::Player;

/// The most nodes with a large part that are searched for one restriction.
const BUDGET: u64 = 2500;

impl Worker<'_, '_, '_> {
    /// Whether `player` is found to win `node` by moving second, though she gives up some moves.
    /// `None` if no restriction is worth trying.
    pub(super) fn wins_restricted(&mut self, node: &Node, player: Player) -> Flow<Option<bool>> {
        let ([part], true) = (
            &node.parts[..],
            self.value_table.techniques.has(Technique::Bounds),
        ) else {
            return Ok(None);
        };
        let (mut found, before) = (None, self.mean_and_temperature(node, player));
        for sum in self.games[part.game].restrictions(part.index, player) {
            let mut restricted = node.without_part(0);
            for term in &sum {
                let table = &mut self.value_table;
                self.games
                    .add(term, &mut restricted, table, Evaluated::Affordable)?;
            }
            // She can best spare what is not against her, and gives her opponent no threat.
            let after = self.mean_and_temperature(&restricted, player);
            if after.0 < before.0 || after.1 > before.1 {
                continue;
            }
            found = Some(false);
            self.budget = BUDGET;
            let opponent_wins = self.wins(&restricted, player.opponent());
            self.budget = u64::MAX;
            match opponent_wins {
                Ok(false) => return Ok(Some(true)),
                Ok(true) => {}
                // The later ones are harder still.
                Err(Abort::DecidedElsewhere) => break,
                Err(failure) => return Err(failure),
            }
        }
        Ok(found)
    }

    fn mean_and_temperature(&self, node: &Node, player: Player) -> (f64, f64) {
        let side = Side {
            values: &node.values,
            player,
            value_table: &self.value_table,
        };
        side.mean_and_temperature()
    }
}
