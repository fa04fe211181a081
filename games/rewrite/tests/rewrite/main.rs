//! The laws of `Game`, the text of rules, and what is worked out from them.

mod derived;
mod naive;
mod random;
mod text;

use cgt_rewrite::Rewrite;

fn position(text: &str) -> Rewrite {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn keeps_the_laws() {
    cgt_core::check::assert_laws::<Rewrite>();
}
