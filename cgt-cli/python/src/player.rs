//! Players and outcomes as Python objects.

use cgt_core::Player;
use cgt_core::loopy::LoopyOutcome;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

pub(crate) fn outcome(
    py: Python<'_>,
    outcome: impl Into<LoopyOutcome>,
) -> PyResult<Bound<'_, PyAny>> {
    static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    CLASS
        .import(py, "cgtkit._player", "Outcome")?
        .getattr(outcome.into().to_string())
}

pub(crate) fn player(py: Python<'_>, player: Player) -> PyResult<&Bound<'_, PyAny>> {
    static PLAYERS: [PyOnceLock<Py<PyAny>>; 2] = [const { PyOnceLock::new() }; 2];
    let index = usize::from(player == Player::Right);
    PLAYERS[index].import(py, "cgtkit._player", ["LEFT", "RIGHT"][index])
}

/// The player that `cgt.LEFT`, `"left"` and so on stand for.
pub(crate) fn read_player(object: &Bound<'_, PyAny>) -> PyResult<Player> {
    for candidate in Player::BOTH {
        if player(object.py(), candidate)?.eq(object)? {
            return Ok(candidate);
        }
    }
    let message = format!("a player is cgtkit.LEFT or cgtkit.RIGHT, not {object:?}");
    Err(pyo3::exceptions::PyValueError::new_err(message))
}
