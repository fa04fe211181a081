//! The order in which moves are tried, which the games' promises and bounds set.

use super::node::{Node, NodeType};
use super::shared::Flow;
use super::technique::Technique;
use super::worker::{Child, Worker, best_first};
use crate::Player;

/// A bound costs far more than a promise, so only this many of the most promising moves are ranked
/// by the mover's bound, and this many of the best of those by the opponent's too.
const BY_OWN_BOUND: usize = 32;
const BY_BOTH_BOUNDS: usize = 5;
/// Fewer do where cheap bounds have helped to choose them.
const AFTER_CHEAP_BOUNDS: usize = 12;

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
                best_first(children);
            }
        };
        for child in children.iter_mut() {
            child.score = self.promise(&child.node, mover) + child.lead / 2.0 + child.bonus;
        }
        sort(children);
        if expected == NodeType::All {
            return Ok(None);
        }
        let opponent = mover.opponent();
        let count = match children.iter().any(|child| child.lead != 0.0) {
            true => children.len().min(AFTER_CHEAP_BOUNDS),
            false => children.len().min(BY_OWN_BOUND),
        };
        let children = &mut children[..count];
        for child in children.iter_mut() {
            match self.bound(&child.node, mover, opponent)? {
                None => return Ok(None),
                Some(bound) if bound.wins => return Ok(Some(child.number)),
                Some(bound) => child.score += bound.merit(false) - child.lead / 2.0,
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
    pub(super) fn promise(&mut self, node: &Node, player: Player) -> f32 {
        let mut total = 0.0;
        for part in &node.parts {
            total += self.games[part.game].promise(part.index, player);
        }
        total + self.promise_of_values(node, player)
    }

    #[inline]
    pub(super) fn promise_of_values(&self, node: &Node, player: Player) -> f32 {
        let mut total = 0.0;
        for value in &node.values {
            total += self.value_table.facts(value.seen_by(player)).promise;
        }
        total
    }
}
