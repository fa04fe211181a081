//! Options that leave the same large parts, and so can be compared by their values alone.

use super::node::Node;
use super::technique::Technique;
use super::worker::{Child, Worker};
use crate::{Player, Result};

/// Every pair is compared, so only this many of the best options are.
const COMPARED: usize = 128;

impl Worker<'_, '_, '_> {
    /// Drops each child that is no better for `mover` than one before it.
    pub(super) fn drop_dominated(&self, children: &mut Vec<Child>, mover: Player) -> Result<()> {
        if !self.value_table.techniques.has(Technique::Dominance) {
            return Ok(());
        }
        for later in (1..children.len().min(COMPARED)).rev() {
            for earlier in 0..later {
                let (a, b) = (&children[later], &children[earlier]);
                if a.key == b.key || self.is_at_most(&a.node, &b.node, mover)? {
                    children.remove(later);
                    break;
                }
            }
        }
        Ok(())
    }

    /// P + x is at most P + y if x is at most y. False says nothing.
    fn is_at_most(&self, lesser: &Node, greater: &Node, player: Player) -> Result<bool> {
        let [ones, others] = [lesser, greater].map(|node| node.parts.iter().map(|part| part.keys));
        if !ones.eq(others) {
            return Ok(false);
        }
        let value = |node: &Node| match *node.values {
            [] => Some(self.value_table.solver.store().zero()),
            [only] => Some(self.value_table.facts(only.seen_by(player)).value),
            _ => None,
        };
        (value(lesser).zip(value(greater))).map_or(Ok(false), |(x, y)| x.try_le(y))
    }
}
