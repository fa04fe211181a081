//! A script of expressions, one to a line.

#![no_main]

use cgt_core::expression::{Answer, Expression, Scope};
use cgt_core::notation::Notation;
use cgt_core::report::{Explainer, Manner, Style};
use cgt_core::{Solver, Store};
use cgt_fuzz::{accepted, check_form, check_loopy, check_value, limits, must_hold};

/// What can be explained has the same answer as it has when it is evaluated.
fn explain<'s>(line: &str, scope: &Scope<'s>, store: &'s Store) -> Option<()> {
    let (expression, style) = (
        Expression::parse(line).ok()?,
        Style::new().notation(Notation::Latex),
    );
    let explainer = accepted(Explainer::of_expression(
        &expression,
        scope,
        Manner::new().style(style),
    ))?;
    must_hold(|| {
        let explanation = explainer.finish()?;
        explanation.to_text(store)?;
        match scope.evaluate(&expression)? {
            Answer::Value(value) => assert!(explanation.value() == Some(&value.into())),
            Answer::Outcome(outcome) => assert_eq!(explanation.outcome(), outcome),
            Answer::Truth(truth) => {
                let report = serde_json::to_value(&explanation).unwrap();
                assert_eq!(report["working"]["holds"], truth);
            }
            _ => {}
        }
        Ok(())
    });
    Some(())
}

libfuzzer_sys::fuzz_target!(|script: &str| {
    let store = Store::with_limits(limits());
    let solver = Solver::new(&store).threads(1);
    let mut scope = Scope::new(&solver);
    for line in script.lines() {
        explain(line, &scope, &store);
        must_hold(|| match accepted(scope.run(line)).flatten() {
            Some(Answer::Value(value)) => check_value(value, &store),
            Some(Answer::List(values)) => values
                .into_iter()
                .try_for_each(|value| check_value(value, &store)),
            Some(Answer::Loopy(value)) => check_loopy(&value, &store),
            Some(Answer::Misere(form)) => check_form(&form, &store),
            Some(answer) => answer.to_text(Notation::Ascii).map(drop),
            None => Ok(()),
        });
    }
});
