//! Listing the options of a node that are still open.

use super::cuts;
use super::node::{Node, NodeType};
use super::rules::Evaluated;
use super::shared::Flow;
use super::worker::{Child, Worker};
use crate::Player;

/// The options between two looks at the clock, each of which costs a tenth as much as an option.
const OFFERS_A_CHECK: u64 = 8;

impl Worker<'_, '_, '_> {
    /// Lists the options that no cut, cheap bound or table entry decides. Returns true if one wins.
    #[inline]
    pub(super) fn list(
        &mut self,
        node: &Node,
        mover: Player,
        expected: NodeType,
        children: &mut Vec<Child>,
    ) -> Flow<bool> {
        Ok(self.expand(node, mover, expected, children)?
            || self.looks_ahead && self.look_ahead(children))
    }

    /// Lists the options that no cut decides. Returns true as soon as a cut shows that one wins.
    pub(super) fn expand(
        &mut self,
        node: &Node,
        mover: Player,
        expected: NodeType,
        children: &mut Vec<Child>,
    ) -> Flow<bool> {
        for (index, &value) in node.values.iter().enumerate() {
            if node.values[..index].contains(&value) {
                continue;
            }
            for option in self.value_table.options(value, mover)? {
                let mut after = node.clone();
                after.values.remove(index);
                self.value_table.add(&mut after.values, option)?;
                if self.offer(after, mover, children)? {
                    return Ok(true);
                }
            }
        }
        for (index, part) in node.parts.iter().enumerate() {
            let earlier = &node.parts[..index];
            if earlier.iter().any(|other| other.keys == part.keys) {
                continue;
            }
            let count = self.games[part.game].list_options(part.index, mover, &self.value_table)?;
            if self.try_cheap_bounds(node, count, mover, expected)? {
                return Ok(true);
            }
            for option in 0..count {
                let Some(lead) = self.leads.get(option).copied().unwrap_or(Some(0.0)) else {
                    continue;
                };
                let listed = children.len();
                let mut after = node.without_part(index);
                let rules = &mut self.games[part.game];
                rules.add_option(option, &mut after, &mut self.value_table, Evaluated::Small)?;
                if self.offer(after, mover, children)? {
                    return Ok(true);
                }
                if let Some(child) = children.get_mut(listed) {
                    child.lead = lead;
                    child.move_key = self.games[part.game].move_key(part.index, option);
                }
            }
        }
        Ok(false)
    }

    fn offer(&mut self, mut after: Node, mover: Player, children: &mut Vec<Child>) -> Flow<bool> {
        self.offers += 1;
        if self.offers.is_multiple_of(OFFERS_A_CHECK) {
            self.value_table.solver.store().check()?;
        }
        let mut opponent_wins = cuts::decide(&after, mover.opponent(), &self.value_table)?;
        if opponent_wins.is_none()
            && after.parts.is_empty()
            && self.has_searched_long()
            && self.value_table.merge_more(&mut after.values)?
        {
            opponent_wins = cuts::decide(&after, mover.opponent(), &self.value_table)?;
        }
        if opponent_wins.is_none() {
            children.push(self.child(after, mover, 0));
        }
        Ok(opponent_wins == Some(false))
    }

    /// Drops the children that the table says the opponent wins. Returns true if she loses one.
    fn look_ahead(&self, children: &mut Vec<Child>) -> bool {
        let mut wins = false;
        children.retain(|child| {
            let opponent_wins = self.entries.get(child.key);
            wins |= opponent_wins == Some(false);
            opponent_wins.is_none()
        });
        wins
    }
}
