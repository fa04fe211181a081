//! The generic solver: the value of any position of any game.

mod grundy;
mod table;
mod team;
mod worker;

use std::any::{Any, TypeId, type_name};
use std::fmt;
use std::num::NonZero;
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use parking_lot::RwLock;

use crate::error::{ErrorKind, Result};
use crate::game::Game;
use crate::value::{Leash, Store, Value};
use table::Table;
use team::Team;
use worker::Worker;

/// Finds the values of positions, and remembers them for later questions.
///
/// It splits a position into parts, normalises each, and tries a closed form before it tries the
/// moves. One solver serves any number of games, and threads can share it. The example at [`Game`]
/// shows it in use.
pub struct Solver<'s> {
    store: &'s Store,
    /// `None` for as many as there are cores, which is slow to find out.
    threads: Option<NonZero<usize>>,
    shortcuts: bool,
    /// The table of each game's positions, and the games' own tables, by type.
    tables: RwLock<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
    team: Team,
}

impl<'s> Solver<'s> {
    /// A solver that uses all cores and all shortcuts.
    pub fn new(store: &'s Store) -> Self {
        Self {
            store,
            threads: None,
            shortcuts: true,
            tables: RwLock::default(),
            team: Team::default(),
        }
    }

    /// Sets how many threads may work on one position, with 0 for all cores. Answers do not depend
    /// on it, and small problems start no thread.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZero::new(threads);
        self.team = Team::default();
        self
    }

    /// With `false`, uses only a game's moves: no splitting, symmetry, closed form or bound.
    #[must_use]
    pub fn shortcuts(mut self, shortcuts: bool) -> Self {
        self.shortcuts = shortcuts;
        // Values that a shortcut gave must not pass for those of the bare rules.
        self.tables.get_mut().clear();
        self
    }

    /// The store that holds the values.
    pub fn store(&self) -> &'s Store {
        self.store
    }

    /// What [`shortcuts`](Self::shortcuts) has set.
    pub fn uses_shortcuts(&self) -> bool {
        self.shortcuts
    }

    /// How many threads may work on one position.
    pub fn thread_count(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        self.threads.map_or_else(|| *CORES, NonZero::get)
    }

    /// The value of a position.
    pub fn value<G: Game>(&self, position: &G) -> Result<Value<'s>> {
        let _span = tracing::debug_span!("value", game = type_name::<G>()).entered();
        if self.threads.is_some_and(|threads| threads.get() == 1) {
            return self.value_here(position);
        }
        self.with_table(|table| self.team.value(self, table, position))
            .map(|id| self.store.value(id))
    }

    /// The lines of [`Game::explain`].
    pub fn explain<G: Game>(&self, position: &G) -> Result<Vec<String>> {
        self.alone(|worker| position.explain(worker))
    }

    /// As [`value`](Self::value), on the calling thread only.
    pub(crate) fn value_here<G: Game>(&self, position: &G) -> Result<Value<'s>> {
        self.alone(|worker| worker.sum_of_parts(position))
            .map(|id| self.store.value(id))
    }

    /// [`Game::moves_to_nimber`].
    pub(crate) fn moves_to_nimber<G: Game>(
        &self,
        position: &G,
        nimber: u64,
        at_most: usize,
    ) -> Result<Option<Vec<G::Move>>> {
        self.alone(|worker| position.moves_to_nimber(nimber, at_most, worker))
    }

    fn alone<G: Game, T>(
        &self,
        job: impl FnOnce(&mut Worker<'_, 's, G>) -> Result<T>,
    ) -> Result<T> {
        self.with_table(|table| job(&mut Worker::new(self, table, Leash::Limits, None)))
    }

    fn with_table<G: Game, T>(&self, job: impl FnOnce(&Table<G>) -> Result<T>) -> Result<T> {
        let result = job(&self.shared());
        // Positions take most of the memory. Without them the next question has room again.
        if result
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::MemoryLimit)
        {
            self.tables.write().clear();
        }
        result
    }

    /// The one `T` of this solver.
    pub(crate) fn shared<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let known = self.tables.read().get(&TypeId::of::<T>()).cloned();
        let table = known.unwrap_or_else(|| {
            Arc::clone(
                self.tables
                    .write()
                    .entry(TypeId::of::<T>())
                    .or_insert_with(|| Arc::new(T::default())),
            )
        });
        table
            .downcast()
            .expect("a table is filed under its own type")
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("threads", &self.threads)
            .field("shortcuts", &self.shortcuts)
            .finish_non_exhaustive()
    }
}
