//! The entry point of the search.

use std::sync::{Arc, OnceLock};

use super::exact::Rivalry;
use super::progress::{Counters, Progress};
use super::prover::{Goal, Output, Prover};
use super::root::Root;
use super::rules::Games;
use super::saved::Saved;
use super::share::Share;
use super::shared::{Abort, Shared, Thread};
use super::table::Table;
use super::technique::{Technique, Techniques};
use super::values::ValueTable;
use super::verdict::{Move, Verdict};
use super::worker::{LONG_SEARCH, Worker};
use crate::erased::Searchable;
use crate::solver::journal::{Journal, Record};
use crate::{Error, Outcome, Player, Result, Solver};

/// Decides who wins sums of positions. The [module's page](super) has an example.
///
/// The threads and the limits are those of the solver, and a solver without shortcuts makes a search
/// without any [`Technique`]. What one question proves is kept for the next, even after an error.
pub struct Search<'a, 's> {
    solver: &'a Solver<'s>,
    techniques: Techniques,
    table_size: Option<u64>,
    kept: OnceLock<Kept>,
    saved: Saved,
    /// The same solver, writing to a checkpoint.
    journalled: Option<Solver<'s>>,
}

/// What one question leaves to the next.
pub(super) struct Kept {
    pub(super) table: Table,
    pub(super) counters: Counters,
    pub(super) rivalry: Rivalry,
}

impl<'a, 's> Search<'a, 's> {
    /// A search that asks `solver` for the values of small parts.
    pub fn new(solver: &'a Solver<'s>) -> Self {
        let techniques = if solver.uses_shortcuts() {
            Techniques::ALL
        } else {
            Techniques::NONE
        };
        Self {
            solver,
            techniques,
            table_size: None,
            kept: OnceLock::new(),
            saved: Saved::default(),
            journalled: None,
        }
    }

    /// Sets the most bytes that the transposition table takes, at 16 an entry. The default is a
    /// quarter of the store's memory limit. A full table costs time, and never changes an answer.
    #[must_use]
    pub fn table_size(self, bytes: u64) -> Self {
        Self {
            table_size: Some(bytes),
            kept: OnceLock::new(),
            ..self
        }
    }

    /// Switches one technique off.
    #[must_use]
    pub fn without(self, technique: Technique) -> Self {
        Self {
            techniques: self.techniques.without(technique),
            ..self
        }
    }

    /// Whether `player` wins the sum by moving first, and by which move.
    pub fn first(&self, sum: &[&dyn Searchable], player: Player) -> Result<Verdict> {
        let _span = tracing::info_span!("winner", %player).entered();
        let mut root = self.root(self.working(), sum)?;
        let winning_move = self.saving(root.winning_move(player))?;
        tracing::info!(nodes = root.nodes, wins = winning_move.is_some(), "decided");
        Ok(Verdict {
            winning_move,
            nodes: root.nodes,
        })
    }

    /// Whether `player` wins the sum by moving first. It can be quicker not to name the move.
    pub fn wins(&self, sum: &[&dyn Searchable], player: Player) -> Result<bool> {
        self.saving(self.root(self.working(), sum)?.wins(player))
    }

    /// Who wins the sum.
    pub fn outcome(&self, sum: &[&dyn Searchable]) -> Result<Outcome> {
        self.saving(self.outcome_on(self.working(), sum))
    }

    /// The same within the limits of another solver, which has the same tables.
    pub(crate) fn outcome_on(
        &self,
        solver: &Solver<'_>,
        sum: &[&dyn Searchable],
    ) -> Result<Outcome> {
        let wins = |player| self.root(solver, sum)?.wins(player);
        Ok(Outcome::new(wins(Player::Left)?, wins(Player::Right)?))
    }

    /// How far the search has come. Another thread may ask while it runs.
    pub fn progress(&self) -> Progress {
        self.kept().counters.progress()
    }

    /// A move of one share by which `player` wins, if there is one.
    pub(crate) fn winning_move_in(
        &self,
        share: Share,
        sum: &[&dyn Searchable],
        player: Player,
    ) -> Result<Option<Move>> {
        self.saving(
            self.root(self.working(), sum)?
                .winning_move_in(share, player),
        )
    }

    pub(crate) fn has(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    /// Gives `output` the steps of a proof.
    pub(crate) fn prove(&self, goal: &Goal, output: Output<'_>) -> Result<()> {
        let Kept {
            table, counters, ..
        } = self.kept();
        let shared = Shared::new(self.working(), self.techniques, table, counters);
        let mut worker = Worker::new(&shared, Games::of(&goal.terms), &self.saved, Thread::ALONE);
        let is_long = self.progress().nodes() >= LONG_SEARCH || !self.saved.is_empty();
        worker.nodes = if is_long { LONG_SEARCH } else { 0 };
        let written = Prover::write(&mut worker, goal, is_long, output);
        self.saving(written.map_err(|abort| match abort {
            Abort::Failed(error) => error,
            Abort::DecidedElsewhere => {
                Error::too_large("the table is too small to write a proof from")
            }
        }))
    }

    /// Takes in what earlier searches of `sum` have recorded.
    pub(crate) fn resume(
        &mut self,
        sum: &[&dyn Searchable],
        records: &mut dyn Iterator<Item = Result<Record>>,
    ) -> Result<()> {
        let terms = Vec::from_iter(sum.iter().map(|term| term.to_term().0));
        let value_table = ValueTable::new(self.solver, self.techniques);
        self.saved = Saved::read(&terms, records, &self.kept().table, value_table)?;
        Ok(())
    }

    pub(crate) fn write_to(&mut self, journal: Arc<dyn Journal>) {
        self.journalled = Some(self.solver.with_journal(journal));
    }

    /// Saves all that has been recorded, however the search has ended.
    fn saving<T>(&self, ending: Result<T>) -> Result<T> {
        let saved = self.working().journal().map(|journal| journal.save(true));
        saved.transpose().and(ending)
    }

    pub(crate) fn solver(&self) -> &'a Solver<'s> {
        self.solver
    }

    /// The solver that the search works with.
    fn working(&self) -> &Solver<'s> {
        self.journalled.as_ref().unwrap_or(self.solver)
    }

    fn kept(&self) -> &Kept {
        self.kept.get_or_init(|| Kept {
            table: Table::new(self.table_size, self.solver.store().meter()),
            counters: Counters::default(),
            rivalry: Rivalry::new(),
        })
    }

    fn root<'r, 't>(
        &'r self,
        solver: &'r Solver<'t>,
        sum: &[&dyn Searchable],
    ) -> Result<Root<'r, 't>> {
        Root::new(sum, solver, self.techniques, self.kept(), &self.saved)
    }
}
