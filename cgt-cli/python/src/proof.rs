//! Proofs, games against them, and checkpoints.

use std::path::PathBuf;

use cgt_core::checkpoint::Checkpoint;
use cgt_core::registry::Sum;
use cgt_core::report::{self, Style};
use cgt_core::{Error, proof};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, Work};
use crate::error::exception;
use crate::position::Part;
use crate::question::{Listed, listed};
use crate::value::answer::{player, read_player};

/// The name of the game of each part, and the part.
type Terms = Vec<(&'static str, Part)>;

fn terms(py: Python<'_>, sum: &Sum) -> PyResult<Terms> {
    let parts = sum.parts().iter();
    parts
        .map(|part| Ok((part.game().name(), Part::of(py, part)?)))
        .collect()
}

fn work(sum: &Sum) -> Work {
    Work::of(
        sum.parts()
            .iter()
            .any(|part| part.game().is_single_threaded()),
    )
}

#[pyclass(frozen, module = "cgtkit._engine")]
pub(crate) struct Proof(proof::Proof);

#[pymethods]
impl Proof {
    #[new]
    #[pyo3(signature = (path, /, **limits))]
    fn new(py: Python<'_>, path: PathBuf, limits: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        // Its position may be of a game in Python.
        let (call, work) = (Call::new(limits)?, Work::Scripted);
        let open = || proof::Proof::open(path, call.limits(work));
        call.run(py, work, None, open).map(Self)
    }

    fn terms(&self, py: Python<'_>) -> PyResult<Terms> {
        terms(py, self.0.position())
    }

    fn winner<'py>(&self, first: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let winner = self.0.claimed_winner(read_player(first)?);
        winner
            .map(|winner| player(first.py(), winner).cloned())
            .transpose()
    }

    /// The claim in words, and the step that fails if one does.
    #[pyo3(signature = (**limits))]
    fn verify(
        &self,
        py: Python<'_>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<(String, Option<String>, u64)> {
        let (call, work) = (Call::new(limits)?, work(self.0.position()));
        let status = Box::new(|| "checking the proof".to_owned());
        let verified = call.run(py, work, Some(status), || self.0.verify(call.limits(work)))?;
        Ok((
            verified.claim(),
            verified.failure().map(Into::into),
            verified.steps(),
        ))
    }
}

#[pyclass(module = "cgtkit._engine")]
pub(crate) struct Match {
    game: report::Match,
    call: Call,
}

#[pymethods]
impl Match {
    #[new]
    #[pyo3(signature = (proof, person, first, /, **limits))]
    fn new(
        py: Python<'_>,
        proof: &Proof,
        person: Option<&Bound<'_, PyAny>>,
        first: Option<&Bound<'_, PyAny>>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let [person, first] = [person, first].map(|side| side.map(read_player).transpose());
        let (call, person, first) = (Call::new(limits)?, person?, first?);
        let game = call.solving(py, work(proof.0.position()), |solver| {
            report::Match::against_proof(&proof.0, person, first, solver, Style::new())
        })?;
        Ok(Self { game, call })
    }

    fn terms(&self, py: Python<'_>) -> PyResult<Terms> {
        terms(py, self.game.sum())
    }

    /// The person, and the winner if the game is over.
    fn players<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Option<Bound<'py, PyAny>>)> {
        let winner = self.game.winner().map(|winner| player(py, winner).cloned());
        Ok((player(py, self.game.person())?.clone(), winner.transpose()?))
    }

    /// Makes the person's move, if there is one, and then the engine's, if it is to move. After an
    /// error neither has been made. Gives the engine's move, after the sum that it was made in.
    fn play(&mut self, py: Python<'_>, typed: Option<&str>) -> PyResult<Option<(Terms, Listed)>> {
        let (game, reply) = self.call.solving(py, work(self.game.sum()), |solver| {
            let mut game = self.game.clone();
            match typed {
                Some(_) if game.winner().is_some() => return Err(Error::input("the game is over")),
                Some(typed) => game.play(&game.read_move(typed)?, solver)?,
                None => {}
            }
            let is_asked = game.winner().is_none() && game.to_move() != game.person();
            let reply = is_asked.then(|| game.advice(solver)).transpose()?;
            let before = game.sum().clone();
            reply
                .as_ref()
                .map(|reply| game.play(reply.best_move(), solver))
                .transpose()?;
            Ok((game, reply.map(|reply| (before, reply))))
        })?;
        self.game = game;
        let reply =
            reply.map(|(sum, reply)| Ok((terms(py, &sum)?, listed(py, reply.best_move())?)));
        reply.transpose()
    }

    fn undo(&mut self) -> PyResult<()> {
        self.game.undo().map_err(exception)
    }
}

/// Gives the numbers of results and of damaged lines.
#[pyfunction]
#[pyo3(signature = (files, out, /, **limits))]
pub(crate) fn merge_checkpoints(
    py: Python<'_>,
    files: Vec<PathBuf>,
    out: PathBuf,
    limits: Option<&Bound<'_, PyDict>>,
) -> PyResult<(u64, u64)> {
    // A message may name a position of a game in Python.
    let (call, work) = (Call::new(limits)?, Work::Scripted);
    let merged = call.run(py, work, None, || {
        Checkpoint::merge(&files, out, call.limits(work))
    })?;
    Ok((merged.results(), merged.damaged_lines()))
}
