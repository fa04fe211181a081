//! The keywords of `Position.draw` that choose its figures.

use cgt_core::registry::Sum;
use cgt_core::render::{self, FigureKind};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::drawing::Drawing;
use crate::question::Question;

/// The figures of `Position.draw`.
#[pyfunction]
pub(crate) fn draw(py: Python<'_>, question: &Question, figures: [bool; 8]) -> PyResult<Drawing> {
    let [
        values,
        options,
        thermograph,
        scaffolds,
        overlay,
        tree,
        report,
        bare,
    ] = figures;
    if report && (scaffolds || overlay || bare) {
        let message =
            "a report has its own figures, so it cannot have scaffolds or an overlay, or be bare";
        return Err(PyValueError::new_err(message));
    }
    if scaffolds && overlay {
        return Err(PyValueError::new_err(
            "an overlay of thermographs has no scaffolds",
        ));
    }
    if !values && !bare && (options || report) {
        let message = "options and reports show values, so they cannot go with values=False";
        return Err(PyValueError::new_err(message));
    }
    let flags = [
        (options, FigureKind::Options),
        (thermograph, FigureKind::Thermograph),
        (scaffolds, FigureKind::Scaffolds),
        (overlay, FigureKind::Overlay),
        (tree, FigureKind::Tree),
    ];
    let mut kinds = Vec::from_iter(
        flags
            .into_iter()
            .filter_map(|(flag, kind)| flag.then_some(kind)),
    );
    // A bare drawing has just what is asked for.
    if !bare || kinds.is_empty() {
        kinds.push(if values {
            FigureKind::Position
        } else {
            FigureKind::Parts
        });
    }
    let drawing = question.ask(py, |sum, solver| {
        if report {
            return render::Drawing::report(sum, solver);
        }
        let mut drawing = render::Drawing::new(title(sum)).bare(bare);
        drawing.figures(sum, &kinds, solver)?;
        Ok(drawing)
    });
    drawing.map(Drawing)
}

/// A title is cut short, and a sum may have very many huge parts.
fn title(sum: &Sum) -> String {
    const MORE_THAN_SHOWN: usize = 1000;
    let mut length = 0;
    let start = sum.parts().iter().take_while(|part| {
        let before = length;
        length += part.game().name().len() + part.to_string().len();
        before < MORE_THAN_SHOWN
    });
    start.cloned().collect::<Sum>().to_string()
}
