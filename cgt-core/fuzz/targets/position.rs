//! The text of a position, which is offered to every registered game from every origin.

#![no_main]

use cgt_core::registry::{self, Sum};
use cgt_fuzz::{ORIGINS, accepted, check_sum, must_hold};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in registry::games().unwrap() {
        let mut positions = Vec::from_iter(
            ORIGINS
                .iter()
                .filter_map(|&origin| accepted(game.parse_from(text, origin))),
        );
        positions.dedup();
        for position in positions {
            position.reading_note(text);
            must_hold(|| {
                assert_eq!(game.parse(&position.to_string())?, position);
                check_sum(&Sum::new(vec![position]))
            });
        }
    }
});
