//! How much a notebook shows unasked, and how long it waits.

use cgt_core::render::{Drawing, Format};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::Call;

/// A notebook keeps its pictures in its file, and a browser is slow to show a larger one.
const MAX_SVG: usize = 1 << 20;
/// MathJax sets a formula on one line, and takes the page's only thread to do so.
pub(crate) const MAX_LATEX: u64 = 1000;
/// The seconds that a notebook waits for what it has not been asked to compute.
pub(crate) const PATIENCE: f64 = 2.0;

/// The image, unless it is too large for a notebook.
pub(crate) fn image(drawing: &Drawing) -> Option<String> {
    Some(drawing.render(Format::Svg)).filter(|image| image.len() <= MAX_SVG)
}

/// What a `_repr_*_` method gives: nothing if `show` fails or is slow, so that the text is shown.
pub(crate) fn if_quick(
    py: Python<'_>,
    show: impl FnOnce(&Call) -> PyResult<Option<String>>,
) -> PyResult<Option<String>> {
    let limits = PyDict::new(py);
    limits.set_item("timeout", PATIENCE)?;
    limits.set_item("progress", false)?;
    match show(&Call::new(Some(&limits))?) {
        Err(error) if error.is_instance_of::<PyException>(py) => Ok(None),
        shown => shown,
    }
}
