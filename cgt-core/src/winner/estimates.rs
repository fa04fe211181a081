//! Choosing among the best moves by the likely sizes of their proofs.
//!
//! The proof that a move wins must answer every reply. So its size is estimated as a total over the
//! *open* replies, which no theorem, bound or table entry refutes. This only orders the moves, except
//! that a move with no open reply has been proved to win.

use super::node::{Node, NodeType};
use super::shared::Flow;
use super::technique::Technique;
use super::worker::{Child, Worker, best_first};
use crate::Player;

/// For each number of open replies to the best move, how many moves are compared by their replies,
/// and how many of the best of those by the answers too. The work in a proof about doubles with every
/// two open replies, so the effort follows what is at stake.
const EFFORTS: [(usize, [usize; 2]); 3] = [(28, [16, 8]), (20, [8, 4]), (14, [8, 0])];

/// By how much the logarithm of the size of a proof falls with each unit of score.
const SLOPE: f32 = 0.8;

/// A move is given up once its estimate is this many times the least so far.
const SLACK: f32 = 1.5;

impl Worker<'_, '_, '_> {
    /// Whether the proofs of the options of `node` are worth estimating.
    pub(super) fn is_hard(&mut self, node: &Node) -> bool {
        let mut parts = node.parts.iter();
        self.value_table.techniques.has(Technique::Estimates)
            && parts.any(|part| self.games[part.game].is_hard(part.index))
    }

    /// Reorders the best of the ranked `children`. If one proves to win, returns its number instead.
    pub(super) fn rank_by_proofs(
        &mut self,
        children: &mut Vec<Child>,
        mover: Player,
    ) -> Flow<Option<usize>> {
        self.drop_dominated(children, mover)?;
        let [best, _, ..] = &children[..] else {
            return Ok(None);
        };
        let (_, open) = self.estimate(best, mover, 1, f32::INFINITY)?;
        let effort = EFFORTS.iter().find(|&&(fewest, _)| open >= fewest);
        let Some(&(_, mut moves)) = effort else {
            return Ok(None);
        };
        // Without bounds, the answers tell no more than the replies.
        if self.bound(&best.node, mover, mover.opponent())?.is_none() {
            moves[1] = 0;
        }
        for (plies, moves) in (1..).zip(moves) {
            let count = children.len().min(moves);
            if self.compare(&mut children[..count], mover, plies)? == 0.0 {
                return Ok(Some(children[0].number));
            }
        }
        Ok(None)
    }

    /// Puts first the child with the least estimate, and returns that.
    fn compare(&mut self, children: &mut [Child], mover: Player, plies: u32) -> Flow<f32> {
        let mut least = f32::INFINITY;
        for child in children.iter_mut() {
            // The replies say nothing of how the move has done in similar positions.
            let factor = size(child.bonus / 2.0);
            let limit = least * SLACK / factor;
            let size = match least > 0.0 && child.score > f32::NEG_INFINITY {
                true => factor * self.estimate(child, mover, plies, limit)?.0,
                false => f32::INFINITY,
            };
            child.score = -size;
            least = least.min(size);
        }
        best_first(children);
        Ok(least)
    }

    /// The relative size of the proof that `mover` wins by moving to `child`, from one or two `plies`
    /// more, and the number of open replies. The size is zero only if she does win, and is rough
    /// above `limit`.
    fn estimate(
        &mut self,
        child: &Child,
        mover: Player,
        plies: u32,
        limit: f32,
    ) -> Flow<(f32, usize)> {
        self.with_children(|worker, replies| {
            if worker.list(&child.node, mover.opponent(), NodeType::All, replies)? {
                return Ok((f32::INFINITY, usize::MAX));
            }
            for reply in replies.iter_mut() {
                reply.score = worker.guess(reply, mover)?;
            }
            replies.retain(|reply| reply.score > 0.0);
            let guessed: f32 = replies.iter().map(|reply| reply.score).sum();
            if plies == 1 || replies.is_empty() {
                return Ok((guessed, replies.len()));
            }
            // The hardest replies come first, and the rest are taken to be in proportion.
            best_first(replies);
            let (mut total, mut seen) = (0.0, 0.0);
            for reply in replies.iter() {
                total += worker.guess_from_answer(reply, mover)?;
                seen += reply.score;
                if total > limit {
                    break;
                }
            }
            Ok((total * (guessed / seen).max(1.0), replies.len()))
        })
    }

    /// The size of the proof that `mover` wins after `reply`, without a look at her moves.
    fn guess(&mut self, reply: &Child, mover: Player) -> Flow<f32> {
        let merit = match self.bound(&reply.node, mover, mover)? {
            Some(bound) if bound.wins => return Ok(self.answered(reply)),
            Some(bound) => bound.merit(true),
            None => 0.0,
        };
        Ok(size(merit + self.promise(&reply.node, mover)))
    }

    /// The same from her best answer.
    fn guess_from_answer(&mut self, reply: &Child, mover: Player) -> Flow<f32> {
        self.with_children(|worker, answers| {
            if worker.list(&reply.node, mover, NodeType::Cut, answers)?
                || worker.rank(answers, mover, NodeType::Cut)?.is_some()
            {
                return Ok(worker.answered(reply));
            }
            Ok(answers
                .first()
                .map_or(f32::INFINITY, |best| size(best.score)))
        })
    }

    fn answered(&mut self, reply: &Child) -> f32 {
        self.entries.insert(reply.key, true, 0);
        0.0
    }
}

/// The size of proof that a score suggests. It is never zero, whatever a game's hints say.
fn size(score: f32) -> f32 {
    (-SLOPE * score)
        .clamp(-80.0, 80.0)
        .exp()
        .max(f32::MIN_POSITIVE)
}
