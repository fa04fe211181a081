//! What can be asked about a sum of positions.

use std::path::PathBuf;

use cgt_core::checkpoint::Checkpoint;
use cgt_core::expression::Function;
use cgt_core::proof::ProofWriter;
use cgt_core::registry::{Move, Sum};
use cgt_core::report::{Finding, MisereSolution, Solution, Style, Winner};
use cgt_core::winner::Search;
use cgt_core::{Error, Player, Result, Solver};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, Work};
use crate::error::exception;
use crate::player::{outcome, read_player};
use crate::position::Part;
use crate::value::Value;
use crate::value::answer::OwnedAnswer;

/// The most moves that are made into a list.
const MAX_MOVES: usize = 1 << 20;

/// The name of a move, the index of its part, and what it leaves of that part.
pub(crate) type Listed = (String, usize, Part);

/// The paths of a proof and of a checkpoint.
type Files = (Option<PathBuf>, Option<PathBuf>);

/// A sum, and the limits of one question about it.
#[pyclass(frozen, module = "cgtkit._engine")]
pub(crate) struct Question {
    parts: Vec<Py<Part>>,
    pub(crate) call: Call,
}

impl Question {
    /// Lends `job` the sum and the solver that remembers positions.
    pub(crate) fn ask<T: Send>(
        &self,
        py: Python<'_>,
        job: impl Fn(&Sum, &Solver<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        let parts = || self.parts.iter().map(Py::get);
        let work = Work::of(parts().any(Part::is_scripted));
        self.call.solving(py, work, |solver| {
            job(&parts().map(Part::position).collect::<Result<_>>()?, solver)
        })
    }

    /// Lends `job` a search that uses the checkpoint, and then writes the proof about `first`.
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        first: Option<Player>,
        (proof, checkpoint): &Files,
        job: impl Fn(&Sum, &Search<'_, '_>, &Solver<'_>) -> Result<T> + Sync,
    ) -> PyResult<T> {
        let (answer, saved) = self.ask(py, |sum, solver| {
            let mut search = Search::new(solver);
            let attach = |path| Checkpoint::attach(path, sum, &mut search);
            let saved = checkpoint.as_ref().map(attach).transpose()?;
            let prepare = |path| ProofWriter::new(path, sum, solver);
            let writer = proof.as_ref().map(prepare).transpose()?;
            let answer = job(sum, &search, solver)?;
            writer
                .map(|writer| writer.write(first, &search))
                .transpose()?;
            Ok((answer, saved))
        })?;
        if let Some(lines @ 1..) = saved.map(|saved| saved.damaged_lines()) {
            py.import("cgtkit._position")?
                .call_method1("warn_of_damage", (lines,))?;
        }
        Ok(answer)
    }
}

pub(crate) fn listed(py: Python<'_>, mv: &Move) -> PyResult<Listed> {
    Ok((mv.name().into(), mv.part(), Part::of(py, mv.after())?))
}

#[pymethods]
impl Question {
    #[new]
    #[pyo3(signature = (parts, /, **limits))]
    fn new(parts: Vec<Py<Part>>, limits: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Ok(Self {
            parts,
            call: Call::new(limits)?,
        })
    }

    fn value(&self, py: Python<'_>) -> PyResult<Value> {
        let value = self.ask(py, |sum, solver| sum.loopy_value(solver))?;
        Value::adopt(py, &self.call, &value)
    }

    fn outcome<'py>(&self, py: Python<'py>, files: Files) -> PyResult<Bound<'py, PyAny>> {
        let found = self.search(py, None, &files, |sum, search, solver| {
            match sum.may_loop() {
                true => sum.loopy_value(solver)?.outcome(solver.store()),
                false => sum.outcome(search).map(Into::into),
            }
        });
        outcome(py, found?)
    }

    /// `None` is a draw.
    fn wins(&self, first: &Bound<'_, PyAny>, files: Files) -> PyResult<Option<bool>> {
        let (py, first) = (first.py(), read_player(first)?);
        self.search(py, Some(first), &files, |sum, search, solver| {
            if !sum.may_loop() {
                return search.wins(&sum.searchable(), first).map(Some);
            }
            let outcome = sum.loopy_value(solver)?.outcome(solver.store())?;
            Ok(outcome.winner(first).map(|winner| winner == first))
        })
    }

    fn winning_move(
        &self,
        player: &Bound<'_, PyAny>,
        files: Files,
        shard: &str,
    ) -> PyResult<Option<Listed>> {
        let (py, player) = (player.py(), read_player(player)?);
        let shard = shard.parse().map_err(exception)?;
        let mv = self.search(py, Some(player), &files, |sum, search, _| {
            let mut winner = Winner::new(sum, Style::new());
            winner.decide_shard(player, shard, search)?;
            Ok(match winner.finding(player) {
                Some(Finding::Wins(mv)) => Some(mv.clone()),
                _ => None,
            })
        })?;
        mv.map(|mv| listed(py, &mv)).transpose()
    }

    fn winning_moves(&self, player: &Bound<'_, PyAny>, misere: bool) -> PyResult<Vec<Listed>> {
        let (py, player) = (player.py(), read_player(player)?);
        let moves = self.ask(py, |sum, solver| match misere {
            true => sum.misere_winning_moves(solver, player),
            false => sum.winning_moves(solver, player),
        })?;
        moves.iter().map(|mv| listed(py, mv)).collect()
    }

    fn drawing_moves(&self, player: &Bound<'_, PyAny>) -> PyResult<Vec<Listed>> {
        let (py, player) = (player.py(), read_player(player)?);
        let moves = self.ask(py, |sum, solver| sum.drawing_moves(solver, player))?;
        moves.iter().map(|mv| listed(py, mv)).collect()
    }

    fn misere_wins(&self, first: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (py, first) = (first.py(), read_player(first)?);
        self.ask(py, |sum, solver| sum.misere_wins(solver, first))
    }

    fn misere_winning_move(&self, player: &Bound<'_, PyAny>) -> PyResult<Option<Listed>> {
        let (py, player) = (player.py(), read_player(player)?);
        let mv = self.ask(py, |sum, solver| sum.misere_winning_move(solver, player))?;
        mv.map(|mv| listed(py, &mv)).transpose()
    }

    /// Applies the misère function of expressions that has this name.
    fn apply<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let answer = self.ask(py, |sum, solver| {
            OwnedAnswer::new(Function::named(name)?.call_misere(sum, solver)?)
        });
        answer?.into_python(py, &self.call)
    }

    fn moves(&self, player: &Bound<'_, PyAny>) -> PyResult<Vec<Listed>> {
        let (py, player) = (player.py(), read_player(player)?);
        let moves = self.ask(py, |sum, solver| {
            let counts = sum
                .parts()
                .iter()
                .map(|part| part.count_moves(player, MAX_MOVES + 1));
            if counts.sum::<usize>() > MAX_MOVES {
                let message = format!("{player} has more than {MAX_MOVES} moves, too many to list");
                return Err(Error::too_large(message));
            }
            let (store, mut moves) = (solver.store(), Vec::new());
            for mv in sum.try_moves(player)? {
                store.check()?;
                moves.push(mv);
            }
            Ok(moves)
        })?;
        moves.iter().map(|mv| listed(py, mv)).collect()
    }

    /// The report of `cgt-cli solve --json`.
    fn solve(&self, py: Python<'_>, misere: bool) -> PyResult<String> {
        self.ask(py, |sum, solver| {
            if misere {
                let mut solution = MisereSolution::new(sum, Style::new())?;
                solution.finish(solver)?;
                return solution.to_json();
            }
            let mut solution = Solution::new(sum, solver, Style::new())?;
            solution.finish(solver)?;
            solution.to_json()
        })
    }
}
