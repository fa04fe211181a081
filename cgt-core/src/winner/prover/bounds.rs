//! Lower bounds in a proof. Each needs a witness, from which the game finds its pieces again.

use super::steps::Steps;
use super::{Inherited, Prover, persist};
use crate::game::Bound;
use crate::winner::Flow;
use crate::winner::node::{Node, Part};
use crate::winner::rules::Evaluated;
use crate::winner::technique::Technique;
use crate::{Player, Result, Sign};

impl Prover<'_, '_, '_, '_> {
    /// Writes the steps to a lesser sum that the winner still wins, if the games give one.
    pub(super) fn bound(
        &mut self,
        node: &Node,
        mover: Player,
        moves: usize,
        inherited: Inherited<'_>,
    ) -> Flow<Option<Node>> {
        if node.parts.is_empty() || !self.worker.value_table.techniques.has(Technique::Bounds) {
            return Ok(None);
        }
        if let (Some(witnesses), [_]) = (inherited, &node.parts[..])
            && let Some(lesser) = self.try_witnesses(node, witnesses, mover)?
        {
            return Ok(Some(lesser));
        }
        let (worker, winner) = (&mut *self.worker, self.winner);
        if persist(|| worker.bound(node, winner, mover))?.is_some_and(|bound| bound.wins)
            && let Some(witnesses) = self.witnesses(node)?
            && let Some(lesser) = self.try_witnesses(node, &witnesses, mover)?
        {
            return Ok(Some(lesser));
        }
        // The search tries restrictions only where the first move leaves a hard part.
        if mover != winner
            && moves <= 1
            && self.worker.is_hard(node)
            && let Some(Some(witness)) = self.worker.wins_restricted(node, winner)?
            && let Some((lesser, steps)) =
                self.lesser(node, &[witness], mover, Evaluated::Affordable)?
        {
            self.steps.0.extend(steps.0);
            return Ok(Some(lesser));
        }
        Ok(None)
    }

    /// The witness of the winner's bound on each part, if all have one.
    pub(super) fn witnesses(&mut self, node: &Node) -> Result<Option<Vec<Vec<u32>>>> {
        let worker = &mut *self.worker;
        if !worker.value_table.techniques.has(Technique::Bounds) {
            return Ok(None);
        }
        let witness = |part: &Part| {
            worker.games[part.game].witness(part.index, self.winner, &mut worker.value_table)
        };
        node.parts.iter().map(witness).collect()
    }

    fn try_witnesses(
        &mut self,
        node: &Node,
        witnesses: &[Vec<u32>],
        mover: Player,
    ) -> Flow<Option<Node>> {
        let Some((lesser, steps)) = self.lesser(node, witnesses, mover, Evaluated::All)? else {
            return Ok(None);
        };
        let wins = persist(|| self.worker.wins(&lesser, mover))? == (mover == self.winner);
        if wins {
            self.steps.0.extend(steps.0);
        }
        Ok(wins.then_some(lesser))
    }

    /// The sum in which each part has given way to the pieces of its witness, and the steps to it.
    fn lesser(
        &mut self,
        node: &Node,
        witnesses: &[Vec<u32>],
        mover: Player,
        evaluated: Evaluated,
    ) -> Result<Option<(Node, Steps)>> {
        let (mut lesser, mut steps, winner) = (node.clone(), Steps::default(), self.winner);
        for witness in witnesses {
            let part = lesser.parts.remove(0);
            let position = self.worker.games[part.game].position(part.index);
            let Some(Bound { pieces, moves }) = position.bound(winner, witness) else {
                return Ok(None);
            };
            steps.bound(0, witness);
            let lemmas = self.logged(&mut lesser, mover, &mut |games, node, table| {
                let moves = Sign::of(winner).apply(table.solver.store().number(i64::from(moves)));
                let moves = table.index_of(moves)?;
                table.add(&mut node.values, moves)?;
                (pieces.iter()).try_for_each(|piece| games.add(piece, node, table, evaluated))
            })?;
            steps.0.extend(lemmas.0);
        }
        Ok(Some((lesser, steps)))
    }
}
