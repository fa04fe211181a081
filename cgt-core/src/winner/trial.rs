//! Trying a list of first moves, on as many threads as they turn out to need.

use std::sync::OnceLock;
use std::thread;

use super::crew::Crew;
use super::ledger::Values;
use super::node::{Node, Part};
use super::rules::Rules;
use super::worker::{Halt, Worker};
use crate::{Player, Result, Value};

/// The sum that a first move leaves, in a form that any thread can take up.
pub(super) struct Candidate<'s, P> {
    pub(super) number: usize,
    pub(super) parts: Vec<Part<P>>,
    pub(super) values: Vec<Value<'s>>,
}

impl<'s, P> Candidate<'s, P> {
    pub(super) fn map<Q>(self, convert: impl Fn(P) -> Q) -> Candidate<'s, Q> {
        let part = |Part {
                        position,
                        keys,
                        all_small,
                    }| Part {
            position: convert(position),
            keys,
            all_small,
        };
        let parts = self.parts.into_iter().map(part).collect();
        Candidate {
            number: self.number,
            parts,
            values: self.values,
        }
    }
}

/// The number of a candidate that `mover` wins by moving to. Each thread makes its own `rules`.
pub(super) fn run<'s, P: Clone + Sync, R: Rules<P>>(
    crew: &Crew<'_, 's>,
    candidates: &[Candidate<'s, P>],
    mover: Player,
    rules: impl Fn() -> R + Sync,
) -> Result<Option<usize>> {
    let answer = OnceLock::new();
    let work = |recruit: Option<&dyn Fn()>| {
        let _finish = Finish(crew);
        let mut worker = Worker::new(crew, rules(), recruit);
        while !crew.is_finished() {
            let result = match choose(&mut worker, candidates, mover) {
                Ok(choice) => Ok(choice),
                Err(Halt::Failed(error)) => Err(error),
                // Either another thread has finished, or a small table has lost an entry.
                Err(Halt::Overtaken) => continue,
            };
            answer.get_or_init(|| result);
            break;
        }
        worker.retire();
    };
    thread::scope(|scope| {
        let work = &work;
        work(Some(&|| {
            for _ in 1..crew.solver.thread_count() {
                // Those that do start can do all the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || work(None));
            }
        }));
    });
    answer
        .into_inner()
        .expect("the first thread to finish has an answer")
}

fn choose<'s, P: Clone, R: Rules<P>>(
    worker: &mut Worker<'_, '_, 's, P, R>,
    candidates: &[Candidate<'s, P>],
    mover: Player,
) -> Result<Option<usize>, Halt> {
    let mut children = Vec::new();
    for Candidate {
        number,
        parts,
        values,
    } in candidates
    {
        let values: Result<Values> = values
            .iter()
            .map(|&value| worker.ledger.know(value))
            .collect();
        let node = Node {
            parts: parts.iter().cloned().collect(),
            values: values?,
        };
        children.push(worker.child(node, mover, *number));
    }
    worker.choose(children, mover)
}

/// Stops the other threads when one ends, even by a panic.
struct Finish<'c, 'a, 's>(&'c Crew<'a, 's>);

impl Drop for Finish<'_, '_, '_> {
    fn drop(&mut self) {
        self.0.finish();
    }
}
