//! Working through a table, one row at a time.

use self_cell::self_cell;

use super::notes::Notes;
use super::outcome::Outcomes;
use super::sequence::Sequence;
use super::{Period, Row, Table};
use crate::machine::memory;
use crate::research::item::Item;
use crate::research::pattern::Parameters;
use crate::research::settings::Settings;
use crate::{Result, Solver, Store};

/// Asking for the memory in use takes as long as a quick row.
const ROWS_PER_LOOK: usize = 16;

self_cell!(
    struct OwnedSolver {
        owner: Store,
        #[covariant]
        dependent: Solver,
    }
);

self_cell!(
    struct OwnedOutcomes {
        owner: OwnedSolver,
        #[not_covariant]
        dependent: Outcomes,
    }
);

/// What consecutive rows share until memory is full.
struct Shared {
    outcomes: OwnedOutcomes,
    first_row: usize,
    /// The memory at which it is replaced.
    full: u64,
}

impl Shared {
    fn new(settings: &Settings, first_row: usize) -> Self {
        memory::release_freed();
        let store = Store::with_limits(settings.limits.clone());
        // Closed forms fill a store without ever failing for lack of memory.
        let full = store.max_memory() / 10 * 9;
        let full = full.max(store.memory_used().midpoint(store.max_memory()));
        let solver = OwnedSolver::new(store, |store| {
            Solver::new(store)
                .threads(settings.threads)
                .shortcuts(settings.shortcuts)
                .method(settings.method)
        });
        Self {
            outcomes: OwnedOutcomes::new(solver, |own| Outcomes::new(own.borrow_dependent())),
            first_row,
            full,
        }
    }
}

/// [`Table::run`] for a caller who asks for each row. Every method takes the same table.
pub struct TableRun {
    next: usize,
    shared: Option<Shared>,
    sequences: Vec<Sequence>,
    notes: Notes,
    periods: Vec<Period>,
}

impl TableRun {
    /// A run that stands before the first row.
    pub fn new(table: &Table) -> Self {
        Self {
            next: 0,
            shared: None,
            sequences: table.columns.iter().map(|_| Sequence::default()).collect(),
            notes: Notes::new(1 + table.columns.len()),
            periods: Vec::new(),
        }
    }

    /// The `m` and `n` of the next row, unless all are done.
    pub fn parameters(&self, table: &Table) -> Option<(Option<i64>, i64)> {
        let (m, n) = (self.next / table.n.len(), self.next % table.n.len());
        (self.next < table.rows()).then(|| (table.m.as_ref().map(|all| all.at(m)), table.n.at(n)))
    }

    /// The periods for each `m` whose rows are done.
    pub fn periods(&self) -> &[Period] {
        &self.periods
    }

    /// Passes on the next row, whose position is `given` or else that of the pattern. After an error
    /// the memory is free, and the next step tries the same row.
    pub fn step(
        &mut self,
        table: &Table,
        settings: &Settings,
        given: Option<&dyn Item>,
        on_row: &mut dyn FnMut(&mut Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let start = self.next;
        while let Some((m, n)) = self.parameters(table).filter(|_| self.next == start) {
            let _span = tracing::debug_span!("row", m, n).entered();
            let parameters = Parameters { m, n };
            let shared = (self.shared.take()).unwrap_or_else(|| Shared::new(settings, start));
            let is_full = shared.outcomes.with_dependent(|_, outcomes| {
                let row = table.row(parameters, given, outcomes, &mut self.notes, settings);
                let mut row = row.map_err(|error| error.with_context(parameters))?;
                if row.is_out_of_memory() && start > shared.first_row {
                    // The row may fit in a store that the earlier rows have not filled.
                    return Ok(true);
                }
                let store = outcomes.solver().store();
                store.set_limits(settings.limits.clone());
                row.notes = self.notes.take();
                on_row(&mut row)?;
                self.record(table, &row);
                let is_due = self.next.is_multiple_of(ROWS_PER_LOOK);
                Ok(row.is_out_of_memory() || (is_due && store.memory_used() > shared.full))
            })?;
            self.shared = Some(shared).filter(|_| !is_full && self.next < table.rows());
        }
        Ok(())
    }

    fn record(&mut self, table: &Table, row: &Row<'_>) {
        for (sequence, cell) in self.sequences.iter_mut().zip(&row.cells) {
            sequence.push(cell.as_ref().ok());
        }
        self.next += 1;
        if self.next.is_multiple_of(table.n.len()) {
            let columns = table.columns.iter().zip(&mut self.sequences);
            self.periods
                .extend(columns.filter_map(|(column, sequence)| {
                    table.period(column, row.m(), std::mem::take(sequence).repetition()?)
                }));
        }
    }
}
