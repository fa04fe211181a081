//! Why an answer is what it is, by the argument that a textbook would make.

mod manner;
mod method;
mod mex;
mod misere;
mod normal;
mod page;
mod play;
mod position;
mod recursion;
mod simplicity;
mod step;
mod strategy;
mod sum;
mod table;
mod temperature;
#[cfg(test)]
mod tests;
mod text;
mod weight;

use serde::Serialize;

pub use self::manner::Manner;
use self::method::Method;
use self::misere::MisereExplanation;
use self::normal::{NormalExplainer, NormalExplanation};
use self::page::Page;
use crate::expression::{Expression, Scope};
use crate::misere::Form;
use crate::registry::Sum;
use crate::{Outcome, OwnedValue, Result, Solver, Store};

/// Why a position or an expression has its answer. It serialises as `cgt-cli explain --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation(Convention<NormalExplanation>);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Convention<Normal> {
    Normal(Normal),
    Misere(Box<MisereExplanation>),
}

impl Explanation {
    /// The value, under normal play. That of a comparison is the difference of its sides, and that of
    /// `outcome(g)` is `g`.
    pub fn value(&self) -> Option<&OwnedValue> {
        match &self.0 {
            Convention::Normal(normal) => Some(&normal.value),
            Convention::Misere(_) => None,
        }
    }

    /// The canonical form, under misère play.
    pub fn misere_form(&self) -> Option<&Form> {
        match &self.0 {
            Convention::Normal(_) => None,
            Convention::Misere(misere) => Some(&misere.canonical),
        }
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        match &self.0 {
            Convention::Normal(normal) => normal.outcome,
            Convention::Misere(misere) => misere.outcome,
        }
    }

    /// If the argument is a reduction: the form that it starts from, and for each step what is done,
    /// why it may be, and the form that is left.
    #[doc(hidden)]
    pub fn reduction(&self) -> Option<(&str, Vec<[String; 3]>)> {
        match &self.0 {
            Convention::Normal(normal) => {
                let is_reduction =
                    matches!(normal.method, Method::Reduction) && normal.omission.is_none();
                let steps = normal.steps.as_ref().filter(|_| is_reduction)?.iter();
                let steps = steps.map(|step| [step.action(), step.reason(), step.form().into()]);
                Some((normal.form.as_ref()?, steps.collect()))
            }
            Convention::Misere(misere) => {
                let steps = misere.steps.iter();
                let steps = steps.map(|it| [&it.action, &it.reason, &it.form].map(String::clone));
                Some((&misere.form, steps.collect()))
            }
        }
    }

    /// The text that `cgt-cli explain` prints, with no line end after the last line. Values are
    /// written under the limits of `store`. In the LaTeX notation, it is a piece of a document that needs
    /// no package.
    pub fn to_text(&self, store: &Store) -> Result<String> {
        let mut text = String::new();
        let mut print = |lines: &str| {
            text.extend([lines, "\n"]);
            store.check()?;
            store.reserve(text.len())
        };
        match &self.0 {
            Convention::Normal(normal) => Page::write(normal.style.notation, &mut print, |page| {
                normal.print(normal.steps.iter().flatten().map(Ok), store, page)
            }),
            Convention::Misere(misere) => misere.print(&mut print),
        }?;
        text.pop();
        Ok(text)
    }
}

/// Makes an [`Explanation`]. To show each step as soon as it is found, call [`print`](Self::print); to
/// have them all, call [`finish`](Self::finish).
///
/// ```
/// use cgt_core::expression::{Expression, Scope};
/// use cgt_core::report::{Explainer, Manner};
/// use cgt_core::{Solver, Store};
///
/// let store = Store::new();
/// let solver = Solver::new(&store);
/// let form = Expression::parse("{0,1|*}")?;
/// let explainer = Explainer::of_expression(&form, &Scope::new(&solver), Manner::new())?;
/// assert!(explainer.finish()?.to_text(&store)?.contains("Delete Left's option 0."));
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Explainer<'s>(Convention<NormalExplainer<'s>>);

impl<'s> Explainer<'s> {
    /// For what an expression asks: the value of a form as it is written, a position or a sum, a comparison, or a
    /// call of `outcome`, `nim_value`, `atomic_weight`, `temperature` or `mean`.
    ///
    /// A misère form such as `*[3,1]` is simplified under misère play in any manner.
    pub fn of_expression(
        expression: &Expression,
        scope: &Scope<'s>,
        manner: Manner,
    ) -> Result<Self> {
        let Manner { order, style, .. } = manner;
        if manner.is_misere || expression.is_misere_form() {
            manner.check_misere_order()?;
            let explanation = MisereExplanation::of_expression(expression, scope, style)?;
            return Ok(Self(Convention::Misere(explanation.into())));
        }
        let explainer = NormalExplainer::of_expression(expression, scope, order, style)?;
        Ok(Self(Convention::Normal(explainer)))
    }

    /// For a sum: its games' theorems, and then the form whose options are what its moves leave.
    pub fn of_sum(sum: &Sum, solver: &Solver<'s>, manner: Manner) -> Result<Self> {
        let Manner { order, style, .. } = manner;
        if manner.is_misere {
            manner.check_misere_order()?;
            let explanation = MisereExplanation::of_sum(sum, solver, style)?;
            return Ok(Self(Convention::Misere(explanation.into())));
        }
        let explainer = NormalExplainer::of_sum(sum, solver, order, style)?;
        Ok(Self(Convention::Normal(explainer)))
    }

    /// Gives `print` the text of [`Explanation::to_text`] in pieces, each step as soon as it is
    /// found. Each piece is to be followed by a line end. No step is kept.
    pub fn print(self, mut print: impl FnMut(&str) -> Result<()>) -> Result<()> {
        match self.0 {
            Convention::Normal(steps) => {
                let (outline, store) = (steps.explanation.clone(), steps.store);
                Page::write(outline.style.notation, &mut print, |page| {
                    outline.print(steps, store, page)
                })
            }
            Convention::Misere(misere) => misere.print(&mut print),
        }
    }

    /// The whole explanation.
    pub fn finish(self) -> Result<Explanation> {
        Ok(Explanation(match self.0 {
            Convention::Normal(normal) => Convention::Normal(normal.finish()?),
            Convention::Misere(misere) => Convention::Misere(misere),
        }))
    }
}
