//! The winner's replies.

use super::moves::Played;
use super::{Prover, persist};
use crate::winner::node::{Node, NodeType};
use crate::winner::parallel::RootMove;
use crate::winner::{Flow, cuts, exact};

impl Prover<'_, '_, '_, '_> {
    /// The first move that a theorem or the table shows to win, or else one that a search does.
    pub(super) fn reply(&mut self, node: &Node, moves: usize) -> Flow<Played> {
        let (winner, loser, mut open) =
            (self.winner, self.winner.opponent(), Vec::with_capacity(16));
        let is_found = self.each_move(node, winner, Some(moves), &mut |prover, played| {
            let worker = &prover.worker;
            let loser_wins =
                cuts::decide(&played.node, loser, &worker.value_table)?.or_else(|| {
                    let key = played.node.key(loser, &worker.value_table);
                    worker.entries.get(key)
                });
            open.extend((loser_wins != Some(true)).then_some(played));
            Ok(loser_wins == Some(false))
        })?;
        let number = match is_found {
            true => Some(open.len() - 1),
            false => self.search(node, &open, moves)?,
        };
        self.expect(number.is_some())?;
        let reply = open.swap_remove(number.unwrap_or_default());
        reply
            .key
            .inspect(|&key| self.killers.record(moves, key, true));
        Ok(reply)
    }

    /// The index of one of the `open` moves that wins, found as the search first found it.
    fn search(&mut self, node: &Node, open: &[Played], moves: usize) -> Flow<Option<usize>> {
        let (worker, winner) = (&mut *self.worker, self.winner);
        let child =
            |(number, played): (usize, &Played)| worker.child(played.node.clone(), winner, number);
        let mut children = Vec::from_iter(open.iter().enumerate().map(child));
        let looks_ahead = worker.looks_ahead;
        let mut found = match moves {
            0 => worker.rank_first_moves(&mut children, winner)?,
            _ => worker.rank(&mut children, winner, NodeType::Cut)?,
        };
        worker.looks_ahead = looks_ahead;
        if found.is_none() && moves > 0 && worker.is_hard(node) {
            found = worker.rank_by_proofs(&mut children, winner)?;
        }
        // The solver knows far more about nimbers than the search does.
        let (table, mut parts) = (&worker.value_table, node.parts.iter());
        let (solver, games) = (table.solver, &worker.games);
        let is_impartial = table.plays_impartial_parts
            && parts.all(|part| games[part.game].position(part.index).is_impartial());
        let mut children = children.iter().enumerate();
        while found.is_none()
            && let Some((tried, child)) = children.next()
        {
            let expected = NodeType::Cut.of_child(tried);
            let wins = match is_impartial {
                true => worker.wins_by_asking(child, &|| {
                    exact::wins_second(
                        solver,
                        &RootMove::new(&child.node, 0, 0, &worker.games, &worker.value_table),
                        winner,
                    )
                })?,
                false => persist(|| worker.wins_by(child, winner, expected))?,
            };
            found = wins.then_some(child.number);
        }
        Ok(found)
    }
}
