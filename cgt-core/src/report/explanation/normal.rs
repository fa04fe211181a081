//! The argument under normal play: which method a question gets, and the steps of its reduction.

use serde::Serialize;

use super::method::{Method, Omission};
use super::play::Play;
use super::position::Survey;
use super::step::Step;
use super::sum::{Expansion, Terms};
use super::temperature::Cooling;
use super::weight::Weighing;
use crate::error::within_size;
use crate::expression::{Expression, Question, Scope};
use crate::reduction::{Form, Order, Reduction};
use crate::registry::Sum;
use crate::report::Style;
use crate::{Error, Outcome, OwnedValue, Result, Solver, Store, Value};

#[derive(Clone, Debug, Serialize)]
pub(super) struct NormalExplanation {
    #[serde(flatten)]
    pub(super) survey: Option<Survey>,
    /// What the steps start from, unless there are too many moves for a form.
    pub(super) form: Option<String>,
    /// These are found even if the text makes a shorter argument.
    pub(super) steps: Option<Vec<Step>>,
    #[serde(rename = "value")]
    text: Option<String>,
    #[serde(skip)]
    pub(super) value: OwnedValue,
    pub(super) outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) expansion: Option<Expansion>,
    #[serde(flatten)]
    pub(super) method: Method,
    #[serde(skip)]
    pub(super) omission: Option<Omission>,
    #[serde(skip)]
    pub(super) style: Style,
}

/// All of an explanation but its steps, over which this iterates.
#[derive(Debug)]
pub(super) struct NormalExplainer<'s> {
    pub(super) explanation: NormalExplanation,
    reduction: Option<Reduction<'s>>,
    pub(super) store: &'s Store,
}

impl<'s> NormalExplainer<'s> {
    pub(super) fn of_expression(
        expression: &Expression,
        scope: &Scope<'s>,
        order: Option<Order>,
        style: Style,
    ) -> Result<Self> {
        let store = scope.solver().store();
        let (value, method) = match scope.question(expression)? {
            Question::Form(form) => return Self::of_form(form, order, style),
            Question::Position(position) => {
                let explainer = Self::of_sum(&position.into(), scope.solver(), order, style)?;
                // An expression always has a form, even if its moves are too many for one.
                return match explainer.explanation.form {
                    Some(_) => Ok(explainer),
                    None => Self::of_form(scope.value(expression)?.into(), order, style),
                };
            }
            Question::Sum(terms) => return Self::of_terms(&Terms(terms), store, order, style),
            Question::Comparison { .. } | Question::Outcome(_) if order.is_some() => {
                let message = "this is shown by play, which has no steps to put in an order";
                return Err(Error::input(message).with_hint("leave out the order and the seed"));
            }
            Question::Call(name, value) => {
                let explainer = Self::of_form(value.into(), order, style)?;
                return Ok(explainer.with_omission(Omission::Call(name)));
            }
            Question::Comparison {
                relation,
                sides,
                difference,
            } => {
                let difference = Terms(difference);
                let play = Play::of_comparison(relation, sides, &difference, store, style)?;
                (difference.value(store)?, Method::Play(play))
            }
            Question::Outcome(terms) => {
                let game = Terms(terms);
                (
                    game.value(store)?,
                    Method::Play(Play::of_outcome(&game, store, style)?),
                )
            }
            Question::AtomicWeight(game) => (
                scope.value(expression)?,
                Method::AtomicWeight(Weighing::new(game, style)?),
            ),
            Question::Temperature(game) => (
                scope.value(expression)?,
                Method::Temperature(Cooling::new(game, style)?),
            ),
        };
        let mut explainer = Self::of_form(value.into(), None, style)?;
        explainer.explanation.method = method;
        Ok(explainer)
    }

    pub(super) fn of_sum(
        sum: &Sum,
        solver: &Solver<'s>,
        order: Option<Order>,
        style: Style,
    ) -> Result<Self> {
        sum.check_values_are_short("`explain`", solver)?;
        let (survey, value) = Survey::new(sum, solver, style)?;
        let form = survey.form(solver.store())?;
        if let Some(form) = form.as_ref().filter(|form| form.value() != value) {
            let message = format!(
                "the moves give the value {:.200}, and not {value:.200}",
                form.value()
            );
            return Err(Error::rules(message).with_hint(
                "a shortcut of the game is wrong: its conformance check will say which",
            ));
        }
        let mut explainer = Self::new(value, form, order, style)?;
        explainer.explanation.survey = Some(survey);
        Ok(explainer)
    }

    fn of_form(form: Form<'s>, order: Option<Order>, style: Style) -> Result<Self> {
        Self::new(form.value(), Some(form), order, style)
    }

    /// A sum that has too many moves, or would take too many steps, is given as its value.
    fn of_terms(
        terms: &Terms<'s>,
        store: &'s Store,
        order: Option<Order>,
        style: Style,
    ) -> Result<Self> {
        let expand = || {
            let (expansion, form) = Expansion::new(terms, store, style)?;
            (form.reduce(order.unwrap_or(Order::First))).try_for_each(|step| step.map(drop))?;
            let mut explainer = Self::of_form(form, order, style)?;
            explainer.explanation.expansion = Some(expansion);
            Ok(explainer)
        };
        match within_size(expand())? {
            Some(explainer) => Ok(explainer),
            None => {
                let explainer = Self::of_form(terms.value(store)?.into(), order, style)?;
                Ok(explainer.with_omission(Omission::Expansion))
            }
        }
    }

    fn with_omission(mut self, omission: Omission) -> Self {
        self.explanation.omission = Some(omission);
        self
    }

    fn new(
        value: Value<'s>,
        form: Option<Form<'s>>,
        order: Option<Order>,
        style: Style,
    ) -> Result<Self> {
        let explanation = NormalExplanation {
            survey: None,
            form: form.as_ref().map(|form| style.written(form)).transpose()?,
            steps: None,
            text: style.whole_text(value)?,
            value: value.into(),
            outcome: value.outcome()?,
            expansion: None,
            omission: None,
            method: match (&form, order) {
                (Some(form), None) => Method::of_form(form, style)?,
                _ => Method::Reduction,
            },
            style,
        };
        Ok(Self {
            explanation,
            reduction: form.map(|form| form.reduce(order.unwrap_or(Order::First))),
            store: value.store(),
        })
    }

    pub(super) fn finish(mut self) -> Result<NormalExplanation> {
        if self.reduction.is_some() {
            self.explanation.steps = match (self.all_steps(), &self.explanation.method) {
                (steps, Method::Reduction) => Some(steps?),
                (steps, _) => within_size(steps)?,
            };
        }
        Ok(self.explanation)
    }

    fn all_steps(&mut self) -> Result<Vec<Step>> {
        let (store, mut steps, mut bytes) = (self.store, Vec::new(), 0);
        for step in self {
            let step = step?;
            // Each step repeats the whole form, and a store counts no text by itself.
            bytes += step.text_length();
            store.reserve(bytes)?;
            steps.push(step);
        }
        Ok(steps)
    }
}

impl Iterator for NormalExplainer<'_> {
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Self::Item> {
        let taken = self.reduction.as_mut()?.next()?;
        Some(taken.and_then(|(step, after)| Step::new(&step, &after, self.explanation.style)))
    }
}
