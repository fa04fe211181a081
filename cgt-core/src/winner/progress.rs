//! How far a search has come.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

/// The state of a [`Search`](super::Search) at one moment. After an error, it holds what the search
/// had settled.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    nodes: u64,
    moves: usize,
    losing: Vec<(usize, String)>,
}

impl Progress {
    /// The nodes that the search has expanded, for all questions so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How many first moves the latest question has to try, as far as they have been listed.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The first moves that are proved to lose: the index of the part, and the name of the move.
    pub fn losing_moves(&self) -> impl ExactSizeIterator<Item = (usize, &str)> {
        self.losing
            .iter()
            .map(|(part, name)| (*part, name.as_str()))
    }
}

/// The live counters behind [`Progress`].
#[derive(Default)]
pub(crate) struct Counters {
    nodes: AtomicU64,
    moves: Mutex<Vec<FirstMove>>,
}

struct FirstMove {
    part: usize,
    name: String,
    loses: bool,
}

impl Counters {
    pub(super) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn forget_moves(&self) {
        self.moves.lock().clear();
    }

    /// Lists a first move, and returns the number that [`refute`](Self::refute) knows it by.
    pub(super) fn list(&self, part: usize, name: String) -> usize {
        let mut moves = self.moves.lock();
        moves.push(FirstMove {
            part,
            name,
            loses: false,
        });
        moves.len() - 1
    }

    /// Traces that a thread is starting on a first move.
    pub(super) fn begin(&self, number: usize) {
        if let Some(mv) = self.moves.lock().get(number) {
            tracing::debug!(name = mv.name, part = mv.part + 1, "trying a first move");
        }
    }

    pub(super) fn refute(&self, number: usize) {
        if let Some(mv) = self.moves.lock().get_mut(number) {
            mv.loses = true;
        }
    }

    pub(super) fn progress(&self) -> Progress {
        let moves = self.moves.lock();
        let losing = moves
            .iter()
            .filter(|mv| mv.loses)
            .map(|mv| (mv.part, mv.name.clone()));
        Progress {
            nodes: self.nodes.load(Relaxed),
            moves: moves.len(),
            losing: losing.collect(),
        }
    }
}
