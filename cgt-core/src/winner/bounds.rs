//! The games' lower bounds. Sums keep the order of games, so a win in a lesser game is a win.

use super::cuts::Side;
use super::node::{Node, NodeType};
use super::shared::Flow;
use super::technique::Technique;
use super::values::{ValueIndex, Values};
use super::worker::Worker;
use crate::Player;

/// What a node comes to when each large part gives way to a lower bound for one player.
pub(super) struct Bound {
    /// Whether that player wins even so.
    pub(super) wins: bool,
    pub(super) mean: f32,
    temperature: f32,
}

impl Bound {
    /// What it adds to the promise of a node, if its player is to move there or if her opponent is.
    pub(super) fn merit(&self, is_to_move: bool) -> f32 {
        2.0 * self.mean + if is_to_move { 0.3 } else { -0.3 } * self.temperature
    }
}

impl Worker<'_, '_, '_> {
    /// Plays out the lower bound for `player`, with `mover` to move.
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
        self.play_out(node, player, mover).map(Some)
    }

    /// The same for a listed option of the only part of `node`, by the game's cheaper bound.
    fn bound_after(
        &mut self,
        node: &Node,
        option: usize,
        player: Player,
        mover: Player,
    ) -> Flow<Option<Bound>> {
        let ([part], true) = (
            &node.parts[..],
            self.value_table.techniques.has(Technique::Bounds),
        ) else {
            return Ok(None);
        };
        self.pieces.clear();
        let (table, pieces) = (&mut self.value_table, &mut self.pieces);
        match self.games[part.game].bound_after(part.index, option, player, table, pieces)? {
            true => self.play_out(node, player, mover).map(Some),
            false => Ok(None),
        }
    }

    /// Decides the sum of the pieces and of the values of `node`.
    fn play_out(&mut self, node: &Node, player: Player, mover: Player) -> Flow<Bound> {
        let mut values = Values::from_slice(&node.values);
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
        Ok(Bound {
            wins,
            mean: mean as f32,
            temperature: temperature as f32,
        })
    }

    /// Tries on each listed option the cheap bound of the player who is expected to win, and sets
    /// the [`leads`](Self::leads). Returns true if it shows that a move wins.
    pub(super) fn try_cheap_bounds(
        &mut self,
        node: &Node,
        options: usize,
        mover: Player,
        expected: NodeType,
    ) -> Flow<bool> {
        let is_cut = expected == NodeType::Cut;
        let player = if is_cut { mover } else { mover.opponent() };
        self.leads.clear();
        let mut best = f32::NEG_INFINITY;
        for option in 0..options {
            match self.bound_after(node, option, player, mover.opponent())? {
                None => break,
                Some(bound) if bound.wins && is_cut => return Ok(true),
                Some(bound) if bound.wins => self.leads.push(None),
                Some(bound) => {
                    let mean = if is_cut { bound.mean } else { -bound.mean };
                    best = best.max(mean);
                    self.leads.push(Some(mean));
                }
            }
        }
        (self.leads.iter_mut().flatten()).for_each(|mean| *mean -= best);
        Ok(false)
    }
}
