//! A heap game, its rules and a sum of heaps, on three lines: the quotient must agree with a search.

#![no_main]

use cgt_core::notation::Notation;
use cgt_core::quotient::Builder;
use cgt_core::registry::{self, Sum};
use cgt_core::report::{Presentation, Style};
use cgt_core::{Solver, Store};
use cgt_fuzz::{accepted, limits, must_hold};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok([game, rules, heaps]) = <[_; 3]>::try_from(Vec::from_iter(text.lines())) else {
        return;
    };
    let (Ok(game), store) = (registry::find(game), Store::with_limits(limits())) else {
        return;
    };
    let rules = Some(rules).filter(|rules| !rules.is_empty());
    let Some(mut builder) = accepted(Builder::new(game, rules, &store)) else {
        return;
    };
    let heaps = Vec::from_iter(heaps.split(',').filter_map(|heap| heap.parse().ok()));
    accepted(builder.extend(heaps.iter().copied().max(), &store, |_| {}));
    let quotient = builder.into_quotient();
    for &notation in Notation::ALL {
        let report = Presentation::new(&quotient, Style::new().notation(notation));
        assert_eq!(
            accepted(report.element(&heaps)).is_some(),
            quotient.outcome(&heaps).is_ok()
        );
        report.to_string();
    }
    let Some(outcome) = accepted(quotient.outcome(&heaps)) else {
        return;
    };
    let prefix = rules.map_or(String::new(), |rules| format!("{rules}:"));
    let parts = heaps
        .iter()
        .map(|heap| game.parse(&format!("{prefix}{heap}")));
    let Some(sum) = accepted(parts.collect()).map(Sum::new) else {
        return;
    };
    let store = Store::with_limits(limits());
    must_hold(|| {
        let bare = Solver::new(&store).threads(1).shortcuts(false);
        assert_eq!(sum.misere_outcome(&bare)?, outcome, "{sum}");
        Ok(())
    });
});
