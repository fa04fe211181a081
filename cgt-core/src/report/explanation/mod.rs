//! From a form, or the moves of a position, to the canonical form, one step at a time.

mod position;
mod step;
mod text;

use serde::Serialize;

pub use self::position::MoveValue;
use self::position::Survey;
pub use self::step::Step;
pub(super) use self::text::numbered;
use super::Style;
use crate::expression::{Expression, Scope};
use crate::reduction::{Form, Order, Reduction};
use crate::registry::Sum;
use crate::{Outcome, OwnedValue, Player, Result, Solver, Store, Value};

/// Why a form or a position has its value. It serialises as `cgt-cli explain --json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    #[serde(flatten)]
    survey: Option<Survey>,
    form: Option<String>,
    steps: Option<Vec<Step>>,
    #[serde(rename = "value")]
    text: Option<String>,
    #[serde(skip)]
    value: OwnedValue,
    outcome: Outcome,
    #[serde(skip)]
    style: Style,
}

impl Explanation {
    /// The sum that is explained, unless a form is.
    pub fn position(&self) -> Option<&Sum> {
        Some(&self.survey.as_ref()?.position)
    }

    /// What the game says about the part of the sum with this index, as lines of text.
    pub fn theorems(&self, part: usize) -> &[String] {
        let lines = self
            .survey
            .as_ref()
            .and_then(|survey| survey.theorems.0.get(part));
        lines.map_or(&[], Vec::as_slice)
    }

    /// The moves of `player` in the sum. There is no list if the two players have more than
    /// [`Form::MAX_OPTIONS`] between them.
    pub fn moves(&self, player: Player) -> Option<&[MoveValue]> {
        Some(self.survey.as_ref()?.moves.as_ref()?.of(player))
    }

    /// The form that the steps start from, unless there are too many moves for one.
    pub fn form(&self) -> Option<&str> {
        self.form.as_deref()
    }

    /// The steps from that form to the canonical one.
    pub fn steps(&self) -> &[Step] {
        self.steps.as_deref().unwrap_or_default()
    }

    /// The value.
    pub fn value(&self) -> &OwnedValue {
        &self.value
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}

/// Makes an [`Explanation`]. To show each step as soon as it is found, iterate over this or call
/// [`print`](Self::print); to have them all, call [`finish`](Self::finish).
///
/// ```
/// use cgt_core::expression::{Expression, Scope};
/// use cgt_core::reduction::Order;
/// use cgt_core::report::{Explainer, Style};
/// use cgt_core::{Solver, Store};
///
/// let store = Store::new();
/// let solver = Solver::new(&store);
/// let form = Expression::parse("{0,1|*}")?;
/// let explainer = Explainer::of_form(&form, &Scope::new(&solver), Order::First, Style::new())?;
/// assert_eq!(explainer.finish()?.steps()[0].action(), "Delete Left's option 0.");
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Explainer<'s> {
    explanation: Explanation,
    reduction: Option<Reduction<'s>>,
    store: &'s Store,
}

impl<'s> Explainer<'s> {
    /// For the form that an expression writes out, with its options as they stand there.
    pub fn of_form(
        expression: &Expression,
        scope: &Scope<'s>,
        order: Order,
        style: Style,
    ) -> Result<Self> {
        let store = scope.solver().store();
        let form = scope.fold_form(
            expression,
            |value| Ok(Form::from(value)),
            |left, right| Form::new(store, left, right),
        )?;
        Self::new(None, form.value(), Some(form), order, style)
    }

    /// For a sum: its games' theorems, and then the form whose options are what its moves leave.
    pub fn of_sum(sum: &Sum, solver: &Solver<'s>, order: Order, style: Style) -> Result<Self> {
        sum.check_values_are_short("`explain`", solver)?;
        let (survey, value) = Survey::new(sum, solver, style)?;
        let form = survey.form(solver.store())?;
        Self::new(Some(survey), value, form, order, style)
    }

    fn new(
        survey: Option<Survey>,
        value: Value<'s>,
        form: Option<Form<'s>>,
        order: Order,
        style: Style,
    ) -> Result<Self> {
        let text = form.as_ref().map(|form| step::text(form, style));
        let explanation = Explanation {
            survey,
            form: text.transpose()?,
            steps: None,
            text: style.whole_text(value)?,
            value: value.into(),
            outcome: value.outcome()?,
            style,
        };
        Ok(Self {
            explanation,
            reduction: form.map(|form| form.reduce(order)),
            store: value.store(),
        })
    }

    /// All of the explanation but its steps.
    pub fn outline(&self) -> &Explanation {
        &self.explanation
    }

    /// The explanation, with the steps that have not been taken from this iterator.
    pub fn finish(mut self) -> Result<Explanation> {
        if self.reduction.is_some() {
            let (store, mut steps, mut bytes) = (self.store, Vec::new(), 0);
            for step in self.by_ref() {
                let step = step?;
                // Each step repeats the whole form, and a store counts no text by itself.
                bytes += step.text_length();
                store.reserve(bytes)?;
                steps.push(step);
            }
            self.explanation.steps = Some(steps);
        }
        Ok(self.explanation)
    }
}

impl Iterator for Explainer<'_> {
    type Item = Result<Step>;

    fn next(&mut self) -> Option<Self::Item> {
        let taken = self.reduction.as_mut()?.next()?;
        Some(taken.and_then(|(step, after)| Step::new(&step, &after, self.explanation.style)))
    }
}
