//! Why an answer is what it is.

use cgt_core::Session;
use cgt_core::expression::{Expression, Scope};
use cgt_core::reduction::Order;
use cgt_core::report::{Explainer, Manner};
use serde::Deserialize;
use serde_json::json;

use crate::calculate::of_line;
use crate::fault::Reply;
use crate::message::found;
use crate::part::{self, Part};
use crate::written::style;

#[derive(Deserialize)]
pub(crate) struct Question {
    subject: Subject,
    order: Option<Choice>,
}

#[derive(Deserialize)]
#[serde(tag = "of", rename_all = "snake_case")]
enum Subject {
    Sum {
        parts: Vec<Part>,
        misere: bool,
    },
    /// The lines may set its variables.
    Expression {
        expression: String,
        lines: Vec<String>,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Choice {
    First,
    Last,
}

impl Question {
    pub(crate) fn answer(&self, session: &Session) -> Reply {
        let order = self.order.map(|choice| match choice {
            Choice::First => Order::First,
            Choice::Last => Order::Last,
        });
        let manner = Manner::new().order(order).style(style());
        Ok(session.call(|solver| {
            let explainer = match &self.subject {
                Subject::Sum { parts, misere } => {
                    Explainer::of_sum(&part::sum(parts, session)?, solver, manner.misere(*misere))?
                }
                Subject::Expression { expression, lines } => {
                    let mut scope = Scope::new(solver);
                    for line in lines {
                        drop(of_line(scope.run(line))?);
                    }
                    Explainer::of_expression(&Expression::parse(expression)?, &scope, manner)?
                }
            };
            let explanation = explainer.finish()?;
            let reduction = explanation.reduction().map(|(form, steps)| {
                json!({ "form": form, "steps": steps, "is_misere": explanation.misere_form().is_some() })
            });
            found!("text": explanation.to_text(solver.store())?, "reduction": reduction);
            Ok(())
        })?)
    }
}
