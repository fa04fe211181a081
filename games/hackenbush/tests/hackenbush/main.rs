//! Hackenbush against its bare rules, and against the classical results.

mod explain;
mod large;
mod text;
mod theorems;

use cgt_core::{Solver, Store, Value};
use cgt_hackenbush::Hackenbush;
use rand::RngExt;
use rand_pcg::Pcg64;

fn picture(text: &str) -> Hackenbush {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn value<'s>(store: &'s Store, text: &str) -> Value<'s> {
    Solver::new(store).value(&picture(text)).unwrap()
}

/// A tree on `vertices` above the ground with `extra` more edges, which may be loops or parallel.
fn random_graph(random: &mut Pcg64, vertices: usize, extra: usize, colours: &str) -> String {
    let mut items = Vec::new();
    for edge in 1..=vertices + extra {
        let (from, to) = match edge <= vertices {
            true => (random.random_range(edge.saturating_sub(3)..edge), edge),
            false => (
                random.random_range(0..=vertices),
                random.random_range(0..=vertices),
            ),
        };
        let colour = colours.as_bytes()[random.random_range(0..colours.len())] as char;
        items.insert(
            random.random_range(0..=items.len()),
            format!("{from}-{to}:{colour}"),
        );
    }
    items.join(",")
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<Hackenbush>();
}
