//! A game of the registry, and a position of one.

use cgt_core::registry::{self, GameInfo, Position, Sum};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::{Call, Work};
use crate::error::exception;
use crate::scripted::{self, Rules, Scripted};
use crate::value::{Value, to_value};

/// A game's entry in the registry.
#[pyclass(frozen, module = "cgtkit._engine")]
pub(crate) struct Entry {
    pub(crate) info: &'static GameInfo,
    /// Those of a game that is written in Python.
    rules: Option<&'static Rules>,
}

impl Entry {
    pub(crate) fn work(&self) -> Work {
        Work::of(self.rules.is_some())
    }
}

#[pymethods]
impl Entry {
    /// Every game's name.
    #[staticmethod]
    fn names() -> PyResult<Vec<&'static str>> {
        Ok(registry::games()
            .map_err(exception)?
            .into_iter()
            .map(GameInfo::name)
            .collect())
    }

    /// The name of the game that `name` means, as it is registered.
    #[staticmethod]
    fn resolve(name: &str) -> PyResult<&'static str> {
        Ok(registry::find(name).map_err(exception)?.name())
    }

    /// The compiled game of this name, if there is one.
    #[staticmethod]
    fn compiled(name: &str) -> Option<Self> {
        let info = registry::find(name)
            .ok()
            .filter(|info| !info.is_single_threaded())?;
        Some(Self { info, rules: None })
    }

    /// Registers a `Game`, which `script` speaks for. `claims` say if it is impartial, and if it is loopy.
    #[staticmethod]
    fn define(
        script: Bound<'_, PyAny>,
        texts: [String; 3],
        examples: Vec<String>,
        claims: [bool; 2],
        measures: Bound<'_, PyDict>,
        defers: bool,
    ) -> PyResult<Self> {
        let (info, rules) = scripted::define(script, texts, examples, claims, &measures, defers)?;
        Ok(Self {
            info,
            rules: Some(rules),
        })
    }

    #[getter]
    fn name(&self) -> &'static str {
        self.info.name()
    }

    #[getter]
    fn summary(&self) -> &'static str {
        self.info.summary()
    }

    #[getter]
    fn syntax(&self) -> &'static str {
        self.info.syntax()
    }

    #[getter]
    fn examples(&self) -> Vec<&'static str> {
        self.info.examples().into()
    }

    #[getter]
    fn is_impartial(&self) -> bool {
        self.info.is_impartial()
    }

    /// Reads a position as the command line does. The note says if it is often meant otherwise.
    fn parse(&self, py: Python<'_>, text: &str) -> PyResult<(Part, Option<String>)> {
        if self.info.is_value() {
            let value = to_value(&text.into_bound_py_any(py)?, None)?;
            return Ok((Part::of_value(&value), None));
        }
        let position = Call::default().run(py, Work::Values, None, || self.info.parse(text))?;
        Ok((Part::of(py, &position)?, position.reading_note(text)))
    }

    /// Frees what has been found about the positions of a Python game.
    fn forget(&self) {
        self.rules.inspect(|rules| rules.forget());
    }

    /// The position of a Python game that has this state.
    fn part(&self, state: Py<PyAny>) -> PyResult<Part> {
        let rules = self
            .rules
            .ok_or_else(|| PyTypeError::new_err("a compiled game reads text"))?;
        Ok(Part(Held::Scripted(self.info, rules, state)))
    }
}

/// A position of any game, or a value that stands in a sum.
#[pyclass(frozen, module = "cgtkit._engine")]
pub(crate) struct Part(Held);

enum Held {
    Compiled(Position),
    /// The core's position would keep all the positions that the game has met alive.
    Scripted(&'static GameInfo, &'static Rules, Py<PyAny>),
}

impl Part {
    pub(crate) fn of(py: Python<'_>, position: &Position) -> PyResult<Self> {
        Ok(Self(match position.downcast_ref::<Scripted>() {
            Some(own) => Held::Scripted(position.game(), own.rules(), own.state(py)?.unbind()),
            None => Held::Compiled(position.clone()),
        }))
    }

    pub(crate) fn is_scripted(&self) -> bool {
        matches!(self.0, Held::Scripted(..))
    }

    /// The position as the core takes it. Make it inside the call that needs it: see
    /// [`Rules::position`].
    pub(crate) fn position(&self) -> cgt_core::Result<Position> {
        match &self.0 {
            Held::Compiled(position) => Ok(position.clone()),
            Held::Scripted(info, rules, state) => {
                let position = rules.position(state)?;
                Ok(info
                    .position(position)
                    .expect("a Python game has scripted positions"))
            }
        }
    }
}

#[pymethods]
impl Part {
    #[staticmethod]
    fn of_value(value: &Value) -> Self {
        Self(Held::Compiled(Position::from_loopy_value(&value.0)))
    }

    /// Whether this is a loopy value, whose moves may not be those of its canonical form.
    fn is_loopy_value(&self) -> bool {
        matches!(&self.0, Held::Compiled(it) if it.game().is_value() && it.may_loop())
    }

    /// A Python game's object, a compiled game's text, or the value that this stands for.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.0 {
            Held::Scripted(.., state) => Ok(state.bind(py).clone()),
            Held::Compiled(position) if position.game().is_value() => Call::default()
                .on_values(py, |solver| position.loopy_value(solver).map(Value))?
                .into_bound_py_any(py),
            Held::Compiled(position) => position.to_string().into_bound_py_any(py),
        }
    }
}

/// The name of the game of each part, and the part.
pub(crate) type Terms = Vec<(&'static str, Part)>;

pub(crate) fn terms(py: Python<'_>, sum: &Sum) -> PyResult<Terms> {
    let parts = sum.parts().iter();
    parts
        .map(|part| Ok((part.game().name(), Part::of(py, part)?)))
        .collect()
}
