//! The order in which moves are tried, and the games' lower bounds, which help to set it.

use super::cuts::Side;
use super::node::{Node, NodeType};
use super::shared::Flow;
use super::technique::Technique;
use super::values::{ValueIndex, Values};
use super::worker::{Child, Worker};
use crate::Player;

/// A bound costs far more than a promise, so only this many of the most promising moves are ranked
/// by the mover's bound, and this many of the best of those by the opponent's too.
const BY_OWN_BOUND: usize = 32;
const BY_BOTH_BOUNDS: usize = 5;

/// What a node comes to when each large part gives way to a lower bound for one player.
pub(super) struct Bound {
    /// Whether that player wins even so.
    pub(super) wins: bool,
    mean: f32,
    temperature: f32,
}

impl Worker<'_, '_, '_> {
    /// Puts the best moves first. If a bound shows that one wins, returns its number instead.
    ///
    /// At an all node `mover` will have to try every move, so order matters little.
    pub(super) fn rank(
        &mut self,
        children: &mut [Child],
        mover: Player,
        expected: NodeType,
    ) -> Flow<Option<usize>> {
        let ordering = self.value_table.techniques.has(Technique::Ordering);
        let sort = |children: &mut [Child]| {
            if ordering {
                children.sort_by(|a, b| b.score.total_cmp(&a.score));
            }
        };
        for child in children.iter_mut() {
            child.score = self.promise(&child.node, mover);
        }
        sort(children);
        if expected == NodeType::All {
            return Ok(None);
        }
        let opponent = mover.opponent();
        let count = children.len().min(BY_OWN_BOUND);
        let children = &mut children[..count];
        for child in children.iter_mut() {
            match self.bound(&child.node, mover, opponent)? {
                None => return Ok(None),
                Some(bound) if bound.wins => return Ok(Some(child.number)),
                Some(bound) => child.score += 2.0 * bound.mean - 0.3 * bound.temperature,
            }
        }
        sort(children);
        let children = &mut children[..count.min(BY_BOTH_BOUNDS)];
        for child in children.iter_mut() {
            if let Some(bound) = self.bound(&child.node, opponent, opponent)? {
                child.score -= if bound.wins {
                    f32::INFINITY
                } else {
                    bound.mean
                };
                child.bound_failed = !bound.wins;
            }
        }
        sort(children);
        Ok(None)
    }

    /// How glad `player` is to leave `node` to the opponent.
    fn promise(&mut self, node: &Node, player: Player) -> f32 {
        let mut total = 0.0;
        for part in &node.parts {
            total += self.games[part.game].promise(part.index, player);
        }
        for value in &node.values {
            let own = self.value_table.facts(value.seen_by(player));
            let other = self.value_table.facts(-value.seen_by(player));
            let lead = own.weight.unwrap_or(0) - other.weight.unwrap_or(0);
            // Of two equal moves, the one that leaves less to search is better.
            let effort = own.size.ilog2() as f32 / 20.0;
            total += own.mean as f32 + lead as f32 / 2.0 - effort;
        }
        total
    }

    /// Plays out the lower bound for `player`, with `mover` to move. The order of games is kept by
    /// sums, so a win there is a win in `node`.
    pub(super) fn bound(
        &mut self,
        node: &Node,
        player: Player,
        mover: Player,
    ) -> Flow<Option<Bound>> {
        if node.parts.is_empty() || !self.value_table.techniques.has(Technique::Bounds) {
            return Ok(None);
        }
        self.pieces.clear();
        for part in &node.parts {
            if !self.games[part.game].lower_bound(
                part.index,
                player,
                &mut self.value_table,
                &mut self.pieces,
            )? {
                return Ok(None);
            }
        }
        let mut values: Values = node.values.clone();
        for &piece in &self.pieces {
            self.value_table
                .add(&mut values, ValueIndex::from(piece).seen_by(player))?;
        }
        let (mean, temperature) = Side {
            values: &values,
            player,
            value_table: &self.value_table,
        }
        .mean_and_temperature();
        let wins = self.wins(&Node::of_values(values), mover)? == (mover == player);
        Ok(Some(Bound {
            wins,
            mean: mean as f32,
            temperature: temperature as f32,
        }))
    }
}
