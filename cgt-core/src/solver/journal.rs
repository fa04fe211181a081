//! How the searches hand their costly results to a checkpoint, and take them back.

use std::sync::Arc;
use std::time::Duration;

use super::{Solver, comparison};
use crate::erased::AnyPosition;
use crate::fingerprint::Fingerprint;
use crate::machine::Instant;
use crate::value::Id;
use crate::{Player, Result, Sign};

/// Who wins a sum of parts and values. Unlike a table's entry, it can be written as text.
pub(crate) struct Record {
    pub(crate) parts: Vec<AnyPosition>,
    pub(crate) values: Vec<Id>,
    pub(crate) mover: Player,
    /// Whether `mover` wins, or `None` if the search has only begun on the sum.
    pub(crate) wins: Option<bool>,
    /// Whether it is from a [search for a value](super::Method::Search), and not for a winner.
    pub(crate) is_solvers: bool,
}

/// Where records go. All the threads of a search share it.
pub(crate) trait Journal: Send + Sync {
    /// The work from which a result is worth a record.
    fn threshold(&self) -> Duration;

    /// Takes a record, unless it has had the same news under this `key`.
    fn add(&self, key: Fingerprint, record: Record);

    /// Writes the records that it has taken: at once, or else only if that is due.
    fn save(&self, at_once: bool) -> Result<()>;
}

/// One thread's clock for the cost of results. It moves only at polls, so reading it is free.
pub(crate) struct Stopwatch<'a> {
    pub(crate) journal: &'a dyn Journal,
    origin: Instant,
    pub(crate) now: Duration,
    threshold: Duration,
}

impl<'a> Stopwatch<'a> {
    /// There is none if the solver has no journal.
    pub(crate) fn of(solver: &'a Solver<'_>) -> Option<Self> {
        let journal = solver.state.journal.as_deref()?;
        Some(Self {
            journal,
            origin: Instant::now(),
            now: Duration::ZERO,
            threshold: journal.threshold(),
        })
    }

    pub(crate) fn poll(&mut self) -> Result<()> {
        (self.now, self.threshold) = (self.origin.elapsed(), self.journal.threshold());
        self.journal.save(false)
    }

    #[inline]
    pub(crate) fn is_costly(&self, begun: Duration) -> bool {
        self.now - begun >= self.threshold
    }

    /// Records whether `value` is at most a part or, by `sign`, its negative.
    #[cold]
    pub(super) fn add_comparison(&self, part: AnyPosition, sign: Sign, value: Id, holds: bool) {
        let negated = sign == Sign::Negated;
        let key = Fingerprint::of(&(part.game_id(), &part, negated, value));
        let record = Record {
            parts: vec![part],
            values: vec![value.negate_if(!negated)],
            mover: Player::BOTH[usize::from(!negated)],
            wins: Some(!holds),
            is_solvers: true,
        };
        self.journal.add(key, record);
    }
}

impl<'s> Solver<'s> {
    /// A solver with the same tables, whose searches write to `journal`.
    pub(crate) fn with_journal(&self, journal: Arc<dyn Journal>) -> Solver<'s> {
        let mut state = self.state.clone();
        state.journal = Some(journal);
        state.solver(self.store)
    }

    pub(crate) fn journal(&self) -> Option<&dyn Journal> {
        self.state.journal.as_deref()
    }

    /// Puts a record of one of the solver's own searches back into that search's table.
    pub(crate) fn recall(&self, record: &Record) -> Result<()> {
        let ([part], &[value], Some(wins)) = (&record.parts[..], &record.values[..], record.wins)
        else {
            return Ok(());
        };
        match self.store.value(value).as_nimber() {
            Some(nimber) if part.is_impartial() => part.recall_nimber(self, nimber, !wins),
            _ => {
                let negated = record.mover == Player::Left;
                comparison::recall(self, part, negated, value.negate_if(!negated), !wins)
            }
        }
    }
}
