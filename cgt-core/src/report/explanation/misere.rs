//! From a misère form to its canonical form, one step at a time.

use serde::Serialize;

use super::page::Page;
use crate::expression::{Expression, Scope};
use crate::misere::{Form, Operand, Step};
use crate::notation::Notation;
use crate::registry::Sum;
use crate::report::Style;
use crate::{Outcome, Result, Solver};

#[derive(Clone, Debug, Serialize)]
pub(super) struct MisereExplanation {
    pub(super) form: String,
    pub(super) steps: Vec<Step>,
    value: Option<String>,
    pub(super) outcome: Outcome,
    genus: String,
    misere: bool,
    #[serde(skip)]
    pub(super) canonical: Form,
    #[serde(skip)]
    text: String,
    #[serde(skip)]
    notation: Notation,
}

impl MisereExplanation {
    /// For the forms and positions that an expression adds up, as they stand there.
    pub(super) fn of_expression(
        expression: &Expression,
        scope: &Scope<'_>,
        style: Style,
    ) -> Result<Self> {
        Self::new(&scope.misere_operand(expression)?, scope.solver(), style)
    }

    /// For an impartial sum, starting from the canonical forms of what its moves leave.
    pub(super) fn of_sum(sum: &Sum, solver: &Solver<'_>, style: Style) -> Result<Self> {
        Self::new(&Operand::of_sum(sum)?, solver, style)
    }

    fn new(operand: &Operand, solver: &Solver<'_>, style: Style) -> Result<Self> {
        let (form, steps, canonical) = operand.steps(solver)?;
        let value = style.whole_form(&canonical)?;
        let text = value.clone().map_or_else(|| style.form(&canonical), Ok)?;
        Ok(Self {
            form,
            steps,
            value,
            outcome: canonical.genus().misere_outcome(),
            genus: canonical.genus().to_text(style.notation),
            misere: true,
            text,
            canonical,
            notation: style.notation,
        })
    }

    pub(super) fn print(&self, print: &mut dyn FnMut(&str) -> Result<()>) -> Result<()> {
        Page::write(self.notation, print, |page| self.fill(page))
    }

    /// The steps write forms as lists in every notation.
    fn fill(&self, page: &mut Page<'_>) -> Result<()> {
        let markup = page.markup;
        let line = |form: &str| format!("{} {}", markup.math("G ="), markup.code(form));
        page.paragraph(&[line(&self.form)])?;
        for step in &self.steps {
            let [action, reason] = [&step.action, &step.reason].map(|it| markup.words(it));
            page.step(&[action, reason, line(&step.form)])?;
        }
        let misere = if self.notation == Notation::Latex {
            r"mis\`ere"
        } else {
            "misère"
        };
        let (text, genus) = (markup.math(&self.text), markup.math(&self.genus));
        page.paragraph(&[
            format!("No option can be left out, so this is the {misere} canonical form."),
            format!(
                "It is {text}, of genus {genus}: {}.",
                self.outcome.describe()
            ),
        ])
    }
}
