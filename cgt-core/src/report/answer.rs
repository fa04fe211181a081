//! The answer of an expression, for a program to read.

use serde::Serialize;

use super::Style;
use super::count::Count;
use crate::loopy::LoopyValue;
use crate::{Result, expression};

/// An expression's answer with its values written out. It belongs to no store.
///
/// It serialises as a bare string, integer, truth or list. A value that is too long for the
/// [`Style`] is null.
///
/// ```
/// use cgt_core::expression::{Expression, Scope};
/// use cgt_core::report::{Answer, Style};
/// use cgt_core::{Solver, Store};
///
/// let store = Store::new();
/// let solver = Solver::new(&store);
/// let options = Scope::new(&solver).evaluate(&Expression::parse("left_options(^*)")?)?;
/// let answer = Answer::new(&options, Style::new())?;
/// assert_eq!(answer.kind(), "list");
/// assert_eq!(serde_json::to_string(&answer).unwrap(), r#"["0","*"]"#);
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer(Written);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
enum Written {
    Value(Option<String>),
    Count(Count),
    Truth(bool),
    Outcome(String),
    List(Vec<Option<String>>),
    Text(String),
    Misere(Option<String>),
    Genus(String),
}

impl Answer {
    /// Writes the values of `answer` in this style.
    pub fn new(answer: &expression::Answer<'_>, style: Style) -> Result<Self> {
        use expression::Answer as Given;
        let loopy = |value: &LoopyValue| value.with_store(|store| style.whole_loopy(value, store));
        Ok(Self(match answer {
            Given::Value(value) => Written::Value(style.whole_text(*value)?),
            Given::Count(count) => Written::Count(Count(count.clone())),
            Given::Truth(truth) => Written::Truth(*truth),
            Given::Outcome(outcome) => Written::Outcome(outcome.to_string()),
            Given::List(values) => Written::List(
                values
                    .iter()
                    .map(|&value| style.whole_text(value))
                    .collect::<Result<_>>()?,
            ),
            Given::Text(text) => Written::Text(text.clone()),
            Given::Misere(form) => Written::Misere(style.whole_form(form)?),
            Given::Genus(genus) => Written::Genus(genus.to_text(style.notation)),
            Given::Loopy(value) => Written::Value(loopy(value)?),
            Given::LoopyOutcome(outcome) => Written::Outcome(outcome.to_string()),
            Given::LoopyList(values) => {
                Written::List(values.iter().map(loopy).collect::<Result<_>>()?)
            }
        }))
    }

    /// What sort of answer this is: `value`, `count`, `truth`, `outcome`, `list`, `text`, `misere`
    /// or `genus`.
    pub fn kind(&self) -> &'static str {
        match self.0 {
            Written::Value(_) => "value",
            Written::Count(_) => "count",
            Written::Truth(_) => "truth",
            Written::Outcome(_) => "outcome",
            Written::List(_) => "list",
            Written::Text(_) => "text",
            Written::Misere(_) => "misere",
            Written::Genus(_) => "genus",
        }
    }
}
