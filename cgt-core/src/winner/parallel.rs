//! Trying a list of first moves, on as many threads as they turn out to need.

use std::sync::OnceLock;

use super::node::{Node, Part};
use super::rules::Games;
use super::shared::Shared;
use super::worker::{Abort, Child, Worker};
use crate::erased::AnyPosition;
use crate::machine::threads::{self, SetOnDrop};
use crate::{Player, Result, Value};

/// The sum that a first move leaves, in a form that any thread can take up.
pub(super) struct RootMove<'s> {
    pub(super) number: usize,
    pub(super) parts: Vec<(Part, AnyPosition)>,
    pub(super) values: Vec<Value<'s>>,
}

/// The number of a move that wins the sum of `terms` for `mover`.
pub(super) fn choose<'s>(
    shared: &Shared<'_, 's>,
    terms: &[AnyPosition],
    moves: &[RootMove<'s>],
    mover: Player,
) -> Result<Option<usize>> {
    let answer = OnceLock::new();
    let work = |start_helpers: Option<&dyn Fn()>| {
        let _finish = SetOnDrop(&shared.finished);
        let mut worker = Worker::new(shared, Games::of(terms), start_helpers);
        while !shared.is_finished() {
            let children = children(&mut worker, moves, mover).map_err(Abort::from);
            let result = match children.and_then(|children| worker.choose(children, mover)) {
                Ok(choice) => Ok(choice),
                Err(Abort::Failed(error)) => Err(error),
                // Either another thread has finished, or a small table has lost an entry.
                Err(Abort::DecidedElsewhere) => continue,
            };
            answer.get_or_init(|| result);
            break;
        }
        worker.finish();
    };
    threads::with_helpers(&|_| work(None), |start| {
        work(Some(&|| {
            if !terms.iter().any(|term| term.is_single_threaded()) {
                start(shared.solver.thread_count() - 1);
            }
        }));
    });
    answer
        .into_inner()
        .expect("the first thread to finish has an answer")
}

fn children<'s>(
    worker: &mut Worker<'_, '_, 's>,
    moves: &[RootMove<'s>],
    mover: Player,
) -> Result<Vec<Child>> {
    let mut children = Vec::new();
    for mv in moves {
        let mut node = Node::of_values(Default::default());
        for &value in &mv.values {
            node.values.push(worker.value_table.index_of(value)?);
        }
        for (part, position) in &mv.parts {
            let index = worker.games[part.game].push(position);
            node.parts.push(Part { index, ..*part });
        }
        children.push(worker.child(node, mover, mv.number));
    }
    Ok(children)
}
