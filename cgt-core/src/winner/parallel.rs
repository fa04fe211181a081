//! Trying a list of first moves, on as many threads as they turn out to need.

use super::exact;
use super::node::{Node, Part};
use super::rules::Games;
use super::saved::Saved;
use super::shared::{Flow, Shared};
use super::values::ValueTable;
use super::worker::{Child, Worker};
use crate::erased::AnyPosition;
use crate::value::Id;
use crate::{Player, Result};

/// One thread's work on the first moves.
type Work<'a, T> = &'a (dyn Fn(&mut Worker<'_, '_, '_>, Vec<Child>) -> Flow<T> + Sync);

/// What comes of ranking the first moves, which are given by their numbers.
pub(super) enum Ranking {
    Winner(usize),
    BestFirst(Vec<usize>),
}

/// The sum that a first move leaves, in a form that any thread can take up.
pub(super) struct RootMove {
    pub(super) number: usize,
    pub(super) parts: Vec<(Part, AnyPosition)>,
    /// About how many of the parts, which come first, are from the terms that were not moved in.
    pub(super) unmoved_parts: usize,
    pub(super) values: Vec<Id>,
}

impl RootMove {
    pub(super) fn new(
        node: &Node,
        unmoved_parts: usize,
        number: usize,
        games: &Games,
        table: &ValueTable<'_, '_>,
    ) -> Self {
        let with_position = |part: &Part| (*part, games[part.game].position(part.index));
        let id = |&value| table.facts(value).value.id();
        Self {
            number,
            unmoved_parts,
            parts: node.parts.iter().map(with_position).collect(),
            values: node.values.iter().map(id).collect(),
        }
    }
}

/// First moves of `mover` in the sum of `terms`.
pub(super) struct RootMoves<'a> {
    pub(super) terms: &'a [AnyPosition],
    pub(super) moves: &'a [RootMove],
    pub(super) mover: Player,
    pub(super) saved: &'a Saved,
}

impl RootMoves<'_> {
    pub(super) fn rank(&self, shared: &Shared<'_, '_>) -> Result<Ranking> {
        self.run(shared, true, &|worker, mut children| {
            Ok(match worker.rank_first_moves(&mut children, self.mover)? {
                Some(number) => Ranking::Winner(number),
                None => Ranking::BestFirst(children.iter().map(|child| child.number).collect()),
            })
        })
    }

    /// The number of the first move that wins.
    pub(super) fn choose(&self, shared: &Shared<'_, '_>) -> Result<Option<usize>> {
        let is_alone = self.terms.iter().any(|term| term.is_single_threaded());
        self.run(shared, is_alone, &|worker, children| {
            if children.iter().any(|child| self.saved.is_begun(child.key)) {
                worker.recall_killers(&children, self.mover, 1)?;
            }
            worker.choose(children, self.mover, &|worker, child, expected| {
                worker.wins_by(child, self.mover, expected)
            })
        })
    }

    /// The same move, found from [exact values](exact).
    pub(super) fn choose_by_values(&self, shared: &Shared<'_, '_>) -> Result<Option<usize>> {
        let (solver, mover) = (shared.solver, self.mover);
        // The solver has threads of its own.
        self.run(shared, true, &|worker, children| {
            worker.choose(children, self.mover, &|worker, child, _| {
                let mv = self.moves.iter().find(|mv| mv.number == child.number);
                let mv = mv.expect("each child is one of the moves");
                worker.wins_by_asking(child, &|| exact::wins_second(solver, mv, mover))
            })
        })
    }

    fn run<T: Send + Sync>(
        &self,
        shared: &Shared<'_, '_>,
        is_alone: bool,
        work: Work<'_, T>,
    ) -> Result<T> {
        shared.run(is_alone, &|thread| {
            let mut worker = Worker::new(shared, Games::of(self.terms), self.saved, thread);
            let children = self.children(&mut worker).map_err(Into::into);
            let choice = children.and_then(|children| work(&mut worker, children));
            worker.finish();
            choice
        })
    }

    fn children(&self, worker: &mut Worker<'_, '_, '_>) -> Result<Vec<Child>> {
        let (store, mut children) = (worker.value_table.solver.store(), Vec::new());
        for mv in self.moves {
            let mut node = Node::of_values(Default::default());
            for &id in &mv.values {
                node.values
                    .push(worker.value_table.index_of(store.value(id))?);
            }
            for (part, position) in &mv.parts {
                let index = worker.games[part.game].push(position);
                node.parts.push(Part { index, ..*part });
            }
            children.push(worker.child(node, self.mover, mv.number));
        }
        Ok(children)
    }
}
