//! Samples of positions with the result and the cost of every move, to which a move order is fitted.
//!
//! A search tries only its favourite moves, so its own nodes say little about the others. A build with
//! `--cfg cgt_samples` now and then tries them all, and logs them for `cgt-bench/fit/clobber.py`.

use super::node::{NodeType, Part};
use super::shared::Flow;
use super::worker::{Child, Worker};
use crate::Player;

/// The nodes that samples with no moves might take for each node of the search proper, and the factor
/// for each move more. A sample with more moves costs far more, so such samples are still rarer.
const SHARE: f64 = 1.5;
const GROWTH: f64 = 1.15;

/// The first cut nodes are near the root, where one sample would cost more than the whole search.
const SKIPPED: u64 = 200;

#[derive(Default)]
pub(super) struct Samples {
    /// For each number of moves, the nodes that its samples have taken.
    spent: Vec<u64>,
    seen: u64,
    is_under_way: bool,
}

impl Samples {
    /// Whether to take as a sample a node with a large part and this many `moves`.
    pub(super) fn wants(&mut self, moves: usize, expected: NodeType) -> bool {
        if self.is_under_way || moves < 2 {
            return false;
        }
        self.seen += 1;
        self.spent.resize(self.spent.len().max(moves + 1), 0);
        let earned = self.seen.saturating_sub(SKIPPED) as f64 * SHARE * GROWTH.powf(moves as f64);
        expected == NodeType::Cut && (self.spent[moves] as f64) < earned
    }
}

impl Worker<'_, '_, '_> {
    /// Tries every child, and returns whether one wins.
    pub(super) fn sample(&mut self, children: &[Child], mover: Player) -> Flow<bool> {
        let (mut any_wins, mut moves) = (false, Vec::new());
        for child in children {
            let start = self.nodes;
            self.samples.is_under_way = true;
            let wins = self.wins_by(child, mover, NodeType::All);
            self.samples.is_under_way = false;
            let (wins, nodes, bonus) = (wins?, self.nodes - start, child.bonus);
            self.samples.spent[children.len()] += nodes;
            any_wins |= wins;
            let values = self.promise_of_values(&child.node, mover);
            let text = |part: &Part| self.games[part.game].position(part.index).to_string();
            let parts = Vec::from_iter(child.node.parts.iter().map(text)).join("+");
            moves.push(format!("{wins},{nodes},{values},{bonus},{parts}"));
        }
        tracing::info!(%mover, moves = %moves.join(";"), "sample");
        Ok(any_wins)
    }
}
