//! Brief searches of the smaller sums that a game's [restrictions] leave.
//!
//! [restrictions]: crate::game::SearchHints::restrictions

use super::cuts::Side;
use super::node::Node;
use super::rules::Evaluated;
use super::shared::{Abort, Flow};
use super::technique::Technique;
use super::values::ValueIndex;
use super::worker::Worker;
use crate::Player;
use crate::game::Bound;

/// The most nodes with a large part that are searched for one restriction.
const BUDGET: u64 = 2500;

impl Worker<'_, '_, '_> {
    /// The witness of a restriction with which `player` is found to win `node` by moving second.
    /// `None` if none is worth trying, and `Some(None)` if none of those wins.
    pub(super) fn wins_restricted(
        &mut self,
        node: &Node,
        player: Player,
    ) -> Flow<Option<Option<Vec<u32>>>> {
        let ([part], true) = (
            &node.parts[..],
            self.value_table.techniques.has(Technique::Bounds),
        ) else {
            return Ok(None);
        };
        let (mut found, before) = (None, self.mean_and_temperature(node, player));
        for witness in self.games[part.game].restrictions(part.index, player) {
            let position = self.games[part.game].position(part.index);
            let Some(Bound { pieces, moves }) = position.bound(player, &witness) else {
                continue;
            };
            let mut restricted = node.without_part(0);
            let moves = ValueIndex::from(self.value_table.piece_of_integer(moves)?);
            (self.value_table).add(&mut restricted.values, moves.seen_by(player))?;
            for term in &pieces {
                let table = &mut self.value_table;
                self.games
                    .add(term, &mut restricted, table, Evaluated::Affordable)?;
            }
            // She can best spare what is not against her, and gives her opponent no threat.
            let after = self.mean_and_temperature(&restricted, player);
            if after.0 < before.0 || after.1 > before.1 {
                continue;
            }
            found = Some(None);
            self.budget = BUDGET;
            let opponent_wins = self.wins(&restricted, player.opponent());
            self.budget = u64::MAX;
            match opponent_wins {
                Ok(false) => return Ok(Some(Some(witness))),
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
