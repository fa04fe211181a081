//! Drawings, and the figures of a value.

mod thermograph;

use std::path::PathBuf;

use cgt_core::expression::Scope;
use cgt_core::loopy::LoopyValue;
use cgt_core::notation::Notation;
use cgt_core::render::{self, Format, Rendering};
use cgt_core::{Store, report};
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub(crate) use self::thermograph::Thermograph;
use crate::call::Call;
use crate::error::exception;
use crate::notebook::{self, MAX_LATEX, if_quick};
use crate::value::{Value, on_expression};

/// Figures, one under another. A notebook shows them, and `save` writes them to a file.
#[pyclass(frozen, module = "cgtkit")]
pub(crate) struct Drawing(pub(crate) render::Drawing);

impl Drawing {
    fn text(&self, format: Format, scale: f64, fragment: bool) -> cgt_core::Result<String> {
        self.0
            .render_as(Rendering::new(format).fragment(fragment)?.scale(scale)?)
    }
}

#[pymethods]
impl Drawing {
    /// The thermographs of up to six values on one pair of axes: `Drawing.thermographs([g, "{2|-1}"])`.
    ///
    /// A dict gives each value a name for the legend. A `bare` figure says no more than that.
    #[staticmethod]
    #[pyo3(signature = (values, /, *, bare=false, **limits))]
    fn thermographs(
        values: &Bound<'_, PyAny>,
        bare: bool,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        thermograph::overlay(values, bare, &Call::new(limits)?)
    }

    /// The tree of a form as it is written, before reduction: `Drawing.as_written("{0,1|{2|3},4}")`.
    #[staticmethod]
    #[pyo3(signature = (text, /, *, bare=false, **limits))]
    fn as_written(
        py: Python<'_>,
        text: &str,
        bare: bool,
        limits: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        on_expression(py, &Call::new(limits)?, text, |form, solver| {
            let mut drawing = render::Drawing::new(text).bare(bare);
            drawing.as_written(form, &Scope::new(solver))?;
            Ok(Self(drawing))
        })
    }

    /// An SVG image, on its own white background, at `scale` times its usual size.
    #[pyo3(signature = (*, scale=1.0))]
    fn to_svg(&self, scale: f64) -> PyResult<String> {
        self.text(Format::Svg, scale, false).map_err(exception)
    }

    /// A LaTeX document with one `tikzpicture`, which needs no package but TikZ. A `fragment` is that
    /// picture alone, for another document to take in.
    #[pyo3(signature = (*, scale=1.0, fragment=false))]
    fn to_tikz(&self, scale: f64, fragment: bool) -> PyResult<String> {
        self.text(Format::Tikz, scale, fragment).map_err(exception)
    }

    /// A web page that has no script and loads nothing else.
    #[pyo3(signature = (*, scale=1.0))]
    fn to_html(&self, scale: f64) -> PyResult<String> {
        self.text(Format::Html, scale, false).map_err(exception)
    }

    /// Writes a file whose name ends in .svg, .tex or .html. If that fails, the old file stays.
    #[pyo3(signature = (path, *, scale=1.0, fragment=false))]
    fn save(&self, path: PathBuf, scale: f64, fragment: bool) -> PyResult<()> {
        let text = Format::from_path(&path).and_then(|format| self.text(format, scale, fragment));
        report::save(&path, text.map_err(exception)?).map_err(exception)
    }

    /// What had to be left out of the figures, as sentences.
    #[getter]
    fn notes(&self) -> Vec<&str> {
        self.0.notes().collect()
    }

    fn __repr__(&self) -> &'static str {
        "<Drawing: see it with .save('figure.svg')>"
    }

    fn _repr_svg_(&self) -> Option<String> {
        notebook::image(&self.0)
    }
}

/// The tree of a value's canonical form, or its graph.
pub(crate) fn tree(
    py: Python<'_>,
    value: &Value,
    bare: bool,
    limits: Option<&Bound<'_, PyDict>>,
) -> PyResult<Drawing> {
    figure(py, value, bare, &Call::new(limits)?, render::Drawing::graph)
}

/// The one figure of a value that `add` adds to a drawing.
fn figure(
    py: Python<'_>,
    value: &Value,
    bare: bool,
    call: &Call,
    add: for<'d> fn(
        &'d mut render::Drawing,
        &LoopyValue,
        &Store,
    ) -> cgt_core::Result<&'d mut render::Drawing>,
) -> PyResult<Drawing> {
    call.on_values(py, |solver| {
        let title = value
            .0
            .printed(Notation::Unicode, solver.store())?
            .abbreviated(80)?;
        let mut drawing = render::Drawing::new(title).bare(bare);
        add(&mut drawing, &value.0, solver.store())?;
        Ok(Drawing(drawing))
    })
}

/// A value as a formula, unless it is too long for one.
pub(crate) fn latex(py: Python<'_>, value: &Value) -> PyResult<Option<String>> {
    if_quick(py, |call| {
        call.on_values(py, |solver| {
            let printed = value.0.printed(Notation::Latex, solver.store())?;
            Ok((printed.length() <= MAX_LATEX).then(|| format!("${printed}$")))
        })
    })
}
