//! A game against the engine.

use cgt_core::Error;
use cgt_core::report::{self, Style};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, Work};
use crate::error::exception;
use crate::picture::Picture;
use crate::player::{player, read_player};
use crate::position::{Terms, terms};
use crate::proof::Proof;
use crate::question::{Listed, Question, listed};

#[pyclass(module = "cgtkit._engine")]
pub(crate) struct Match {
    game: report::Match,
    call: Call,
}

#[pymethods]
impl Match {
    /// The engine plays by values, or by the search of misère play.
    #[new]
    #[pyo3(signature = (question, person, first, misere, /, **limits))]
    fn new(
        question: &Question,
        person: &Bound<'_, PyAny>,
        first: &Bound<'_, PyAny>,
        misere: bool,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let (py, person, first) = (person.py(), read_player(person)?, read_player(first)?);
        let game = question.ask(py, |sum, solver| match misere {
            true => report::Match::misere(sum, person, first, solver, Style::new()),
            false => report::Match::new(sum, person, first, solver, Style::new()),
        })?;
        let call = Call::new(limits)?;
        Ok(Self { game, call })
    }

    #[staticmethod]
    #[pyo3(signature = (proof, person, first, /, **limits))]
    fn against_proof(
        py: Python<'_>,
        proof: &Proof,
        person: Option<&Bound<'_, PyAny>>,
        first: Option<&Bound<'_, PyAny>>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let [person, first] = [person, first].map(|side| side.map(read_player).transpose());
        let (call, person, first) = (Call::new(limits)?, person?, first?);
        let game = call.solving(py, Work::of_sum(proof.0.position()), |solver| {
            report::Match::against_proof(&proof.0, person, first, solver, Style::new())
        })?;
        Ok(Self { game, call })
    }

    fn terms(&self, py: Python<'_>) -> PyResult<Terms> {
        terms(py, self.game.sum())
    }

    fn pictures(&self, py: Python<'_>) -> PyResult<Vec<Picture>> {
        let draw = |_: &cgt_core::Solver<'_>| Ok(self.game.pictures());
        let pictures = self.call.solving(py, Work::of_sum(self.game.sum()), draw)?;
        Ok(pictures.into_iter().map(Picture).collect())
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
        let (game, reply) = self
            .call
            .solving(py, Work::of_sum(self.game.sum()), |solver| {
                let mut game = self.game.clone();
                match typed {
                    Some(_) if game.winner().is_some() => {
                        return Err(Error::input("the game is over"));
                    }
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
