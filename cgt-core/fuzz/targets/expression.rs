//! A script of expressions, one to a line.

#![no_main]

use cgt_core::expression::{Answer, Scope};
use cgt_core::notation::Notation;
use cgt_core::{Solver, Store};
use cgt_fuzz::{accepted, check_form, check_loopy, check_value, limits, must_hold};

libfuzzer_sys::fuzz_target!(|script: &str| {
    let store = Store::with_limits(limits());
    let solver = Solver::new(&store).threads(1);
    let mut scope = Scope::new(&solver);
    for line in script.lines() {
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
