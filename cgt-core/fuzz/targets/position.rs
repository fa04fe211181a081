//! The text of a position, which is offered to every registered game.

#![no_main]

use cgt_core::registry::{self, Sum};
use cgt_fuzz::{accepted, check_sum, must_hold};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in registry::games().unwrap() {
        if let Some(position) = accepted(game.parse(text)) {
            must_hold(|| {
                assert_eq!(game.parse(&position.to_string())?, position);
                check_sum(&Sum::new(vec![position]))
            });
        }
    }
});
