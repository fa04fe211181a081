//! The engine as one owned object.

use std::fmt;
use std::sync::Arc;

use crate::expression::{Expression, Scope};
use crate::game::RulesetId;
use crate::registry::Sum;
use crate::report::{
    self, Explainer, Explanation, Manner, MisereSolution, Solution, Style, Winner,
};
use crate::solver::SolverState;
use crate::value::Contents;
use crate::winner::Search;
use crate::{Game, Limits, Method, OwnedValue, Player, Result, Solver, Stats, Store};

/// A store of values and a solver, with no lifetime: the way to use this library in a program.
///
/// What a session has found, it remembers for later calls. Clones share that memory, and threads can
/// make calls at the same time. Each call has its own clock and its own [limits](Self::limited).
///
/// ```
/// use std::time::Duration;
/// use cgt_core::{ErrorKind, Limits, OwnedValue, Session};
///
/// struct Notebook {
///     session: Session,
///     values: Vec<OwnedValue>,
/// }
///
/// let session = Session::new();
/// let values = vec![session.parse("{4|-2}")?, session.parse("^")?];
/// let notebook = Notebook { session, values };
///
/// let hurried = notebook.session.limited(Limits::new().timeout(Duration::ZERO));
/// assert_eq!(hurried.parse("{1|0}").unwrap_err().kind(), ErrorKind::TimeLimit);
///
/// let temperature = notebook.session.call(|solver| {
///     notebook.values[0].in_store(solver.store())?.temperature()
/// })?;
/// assert_eq!(temperature, 3.into());
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Session {
    contents: Arc<Contents>,
    solver: SolverState,
    limits: Limits,
}

impl Session {
    /// An empty session that uses all cores, all shortcuts and the default [`Limits`].
    pub fn new() -> Self {
        Self {
            contents: Arc::clone(Store::new().contents()),
            solver: SolverState::new(),
            limits: Limits::new(),
        }
    }

    /// As [`Solver::threads`].
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let solver = self.solver.threads(threads);
        Self { solver, ..self }
    }

    /// As [`Solver::shortcuts`].
    #[must_use]
    pub fn shortcuts(self, shortcuts: bool) -> Self {
        let solver = self.solver.shortcuts(shortcuts);
        Self { solver, ..self }
    }

    /// As [`Solver::method`].
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        let solver = self.solver.method(method);
        Self { solver, ..self }
    }

    /// A clone of this session, each of whose calls keeps to `limits`.
    #[must_use]
    pub fn limited(&self, limits: Limits) -> Self {
        Self {
            limits,
            ..self.clone()
        }
    }

    /// Lends `work` the solver, and through it the store and all the rest of this library.
    ///
    /// A [`Value`](crate::Value) leaves the call as an [`OwnedValue`], by `into`, and comes into
    /// another by [`OwnedValue::in_store`].
    pub fn call<T>(&self, work: impl FnOnce(&Solver<'_>) -> Result<T>) -> Result<T> {
        let store = self.store();
        work(&self.solver.clone().solver(&store))
    }

    fn store(&self) -> Store {
        Store::over(Arc::clone(&self.contents), self.limits.clone())
    }

    /// The value of an expression, such as `{1|-1} + clobber("xxo")`.
    pub fn parse(&self, text: &str) -> Result<OwnedValue> {
        let expression = Expression::parse(text)?;
        self.call(|solver| Ok(Scope::new(solver).value(&expression)?.into()))
    }

    /// The value of a position.
    pub fn value<G: Game>(&self, position: &G) -> Result<OwnedValue> {
        self.call(|solver| Ok(solver.value(position)?.into()))
    }

    /// A sum of positions of any games: see [`report::read_sum`]. No word can reach a file.
    pub fn read_sum(&self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<Sum> {
        self.call(|solver| report::read_sum(words, &Scope::new(solver), |_| {}))
    }

    /// The value of a sum, who wins it, and how.
    pub fn solve(&self, sum: &Sum) -> Result<Solution> {
        self.call(|solver| {
            let mut solution = Solution::new(sum, solver, Style::new())?;
            solution.finish(solver)?;
            Ok(solution)
        })
    }

    /// Who wins a sum under misère play, and how.
    pub fn solve_misere(&self, sum: &Sum) -> Result<MisereSolution> {
        let mut solution = MisereSolution::new(sum, Style::new())?;
        self.call(|solver| solution.finish(solver))?;
        Ok(solution)
    }

    /// Who wins a sum, by search and without its value.
    pub fn winner(&self, sum: &Sum) -> Result<Winner> {
        self.call(|solver| {
            let (mut winner, search) = (Winner::new(sum, Style::new()), Search::new(solver));
            for player in Player::BOTH {
                winner.decide(player, &search)?;
            }
            Ok(winner)
        })
    }

    /// Why a sum has its value.
    pub fn explain(&self, sum: &Sum) -> Result<Explanation> {
        self.call(|solver| Explainer::of_sum(sum, solver, Manner::new())?.finish())
    }

    /// Frees what has been found about the positions of rules that are no longer wanted.
    pub fn forget(&self, ruleset: RulesetId) {
        self.solver.forget(&|other| other == ruleset);
    }

    /// The work of all calls so far. Another thread may read it during a call, to show progress.
    pub fn stats(&self) -> Stats {
        self.store().stats()
    }

    /// What counts against the memory limit: see [`Store::memory_used`].
    pub fn memory_used(&self) -> u64 {
        self.store().memory_used()
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("limits", &self.limits)
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
