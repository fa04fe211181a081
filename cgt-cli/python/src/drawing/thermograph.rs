//! A value's thermograph, as exact points and as a figure.

use cgt_core::{Dyadic, Player, analysis};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{Drawing, figure, for_notebook, if_quick};
use crate::call::Call;
use crate::number::{Real, fraction};
use crate::value::Value;
use crate::value::answer::read_player;

type Object<'py> = Bound<'py, PyAny>;

/// The stops of a value cooled by `t`, for every `t` from 0 up: two walls that meet in a mast.
///
/// Its numbers are Fractions. Two thermographs are equal if they have the same shape and temperature,
/// whatever their values.
#[pyclass(frozen, eq, hash, module = "cgtkit")]
pub(crate) struct Thermograph {
    value: Py<Value>,
    graph: analysis::Thermograph,
}

pub(super) const USER: &str = "a thermograph";

impl Thermograph {
    pub(crate) fn of(
        value: &Bound<'_, Value>,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let call = Call::new(limits)?;
        Ok(Self {
            graph: (value.get())
                .with_short(value.py(), &call, USER, |value| value.thermograph())?,
            value: value.clone().unbind(),
        })
    }

    fn shape(&self) -> (&Dyadic, [Vec<(Dyadic, Dyadic)>; 2]) {
        let walls = Player::BOTH.map(|player| self.graph.wall(player));
        (self.graph.temperature(), walls)
    }

    fn drawing(&self, py: Python<'_>, call: &Call) -> PyResult<Drawing> {
        figure(py, self.value.get(), call, |drawing, value, store| {
            drawing.thermograph(value.short_for(USER, store)?)
        })
    }
}

impl PartialEq for Thermograph {
    fn eq(&self, other: &Self) -> bool {
        self.shape() == other.shape()
    }
}

impl std::hash::Hash for Thermograph {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.shape().hash(state);
    }
}

#[pymethods]
impl Thermograph {
    /// The value at the mast.
    #[getter]
    fn mean<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        fraction(py, self.graph.mean())
    }

    /// The height of the foot of the mast. It is negative for a number.
    #[getter]
    fn temperature<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        fraction(py, self.graph.temperature())
    }

    /// The corners `(t, stop)` of a player's wall, from `t = 0` up to the foot of the mast.
    fn wall<'py>(&self, player: &Object<'py>) -> PyResult<Vec<(Object<'py>, Object<'py>)>> {
        let py = player.py();
        let point = |(t, stop): &(Dyadic, Dyadic)| Ok((fraction(py, t)?, fraction(py, stop)?));
        self.graph
            .wall(read_player(player)?)
            .iter()
            .map(point)
            .collect()
    }

    /// Where a player's wall is at the temperature `t`: that player's stop in the value cooled by `t`.
    fn at<'py>(&self, player: &Object<'py>, t: &Object<'py>) -> PyResult<Object<'py>> {
        match Real::of(t)? {
            Some(Real::Dyadic(height)) if height >= Dyadic::ZERO => {
                fraction(t.py(), &self.graph.at(read_player(player)?, &height))
            }
            Some(_) => Err(PyValueError::new_err(format!(
                "t must be at least 0, and a float or a fraction whose denominator is a power of 2, not {t}"
            ))),
            None => Err(PyTypeError::new_err(format!(
                "t must be a number, not {t:?}"
            ))),
        }
    }

    /// The figure, with every corner labelled exactly.
    #[pyo3(signature = (**limits))]
    fn draw(&self, py: Python<'_>, limits: Option<&Bound<'_, PyDict>>) -> PyResult<Drawing> {
        self.drawing(py, &Call::new(limits)?)
    }

    fn __repr__(&self) -> String {
        let (mean, temperature) = (self.graph.mean(), self.graph.temperature());
        format!("<Thermograph: mean {mean}, temperature {temperature}>")
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        if_quick(py, |call| Ok(for_notebook(&self.drawing(py, call)?.0)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (&Py<Value>,))> {
        Ok((
            py.get_type::<Value>().getattr("thermograph")?,
            (&self.value,),
        ))
    }
}
