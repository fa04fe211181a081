//! The text of a position, which is offered to every registered game from every origin.

#![no_main]

use cgt_core::game::Origin;
use cgt_core::registry::{self, Sum};
use cgt_fuzz::{accepted, check_sum, must_hold};

const ORIGINS: [Origin<'_>; 5] = [
    Origin::Typed,
    Origin::Line,
    Origin::File("graph.g6"),
    Origin::File("graph.dot"),
    Origin::File("graph.edgelist"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in registry::games().unwrap() {
        let mut positions = Vec::from_iter(
            ORIGINS
                .iter()
                .filter_map(|&origin| accepted(game.parse_from(text, origin))),
        );
        positions.dedup();
        for position in positions {
            must_hold(|| {
                assert_eq!(game.parse(&position.to_string())?, position);
                check_sum(&Sum::new(vec![position]))
            });
        }
    }
});
