//! A value's thermograph, as exact points and as a figure.

use cgt_core::{Dyadic, Player, analysis, render};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::{Drawing, figure};
use crate::call::Call;
use crate::notebook::{self, if_quick};
use crate::number::{Real, fraction};
use crate::player::read_player;
use crate::value::{Operand, Value};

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

const USER: &str = "a thermograph";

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

    fn drawing(&self, py: Python<'_>, bare: bool, call: &Call) -> PyResult<Drawing> {
        figure(py, self.value.get(), bare, call, |drawing, value, store| {
            drawing.thermograph(value.short_for(USER, store)?)
        })
    }
}

/// The figure of `Drawing.thermographs`.
pub(super) fn overlay(values: &Object<'_>, bare: bool, call: &Call) -> PyResult<Drawing> {
    /// An iterable may be endless, and far fewer are refused.
    const MAX_READ: usize = 1000;
    if values.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(
            "expected a list or a dict of values, not str",
        ));
    }
    let mut named = Vec::new();
    for item in values.try_iter()?.take(MAX_READ) {
        let (name, given) = match (item?, values.is_instance_of::<PyDict>()) {
            (key, true) => (Some(key.str()?.to_string()), values.get_item(key)?),
            (given, false) => (None, given),
        };
        let operand = match given.cast::<Thermograph>() {
            Ok(graph) => Operand::Value(graph.get().value.get().0.clone()),
            Err(_) => Operand::read(call, &given)?,
        };
        named.push((name, operand));
    }
    call.on_values(values.py(), |solver| {
        let mut shown = Vec::new();
        for (name, operand) in &named {
            let value = operand.in_store(solver.store())?;
            shown.push((name.as_deref(), value.short_for(USER, solver.store())?));
        }
        let mut drawing = render::Drawing::new("Thermographs").bare(bare);
        drawing.thermographs(&shown)?;
        Ok(Drawing(drawing))
    })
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

    /// The figure, with every corner labelled exactly. It may have the `scaffolds` of the options, and
    /// be `bare` of its title and legend.
    #[pyo3(signature = (*, scaffolds=false, bare=false, **limits))]
    fn draw(
        &self,
        py: Python<'_>,
        scaffolds: bool,
        bare: bool,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Drawing> {
        let call = Call::new(limits)?;
        match scaffolds {
            false => self.drawing(py, bare, &call),
            true => figure(
                py,
                self.value.get(),
                bare,
                &call,
                |drawing, value, store| drawing.scaffolds(value.short_for(USER, store)?),
            ),
        }
    }

    fn __repr__(&self) -> String {
        let (mean, temperature) = (self.graph.mean(), self.graph.temperature());
        format!("<Thermograph: mean {mean}, temperature {temperature}>")
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        if_quick(py, |call| {
            Ok(notebook::image(&self.drawing(py, false, call)?.0))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (&Py<Value>,))> {
        Ok((
            py.get_type::<Value>().getattr("thermograph")?,
            (&self.value,),
        ))
    }
}
