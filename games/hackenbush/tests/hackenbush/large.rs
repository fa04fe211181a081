//! Pictures that only the theorems can settle, and that would overflow a recursion.

use cgt_core::{Dyadic, Game, Store};
use cgt_hackenbush::Hackenbush;

use crate::{picture, value};

#[test]
fn a_long_stalk_has_its_exact_value() {
    let store = Store::new();
    let number = value(&store, "(LR)^2500").as_number().unwrap();
    // 1 - 1/2 + 1/4 - ... falls short of 2/3 by a third of its last term.
    assert_eq!(
        number * Dyadic::from(3),
        Dyadic::from(2) - Dyadic::new(1, 4999)
    );
}

#[test]
fn a_long_stalk_may_carry_branches() {
    let store = Store::new();
    assert_eq!(value(&store, "(LR)^500(R;R)"), value(&store, "(LR)^500RR"));
    assert_eq!(
        value(&store, "(LR)^500(L;EE)"),
        value(&store, "(LR)^500L") + store.nimber(2)
    );
}

#[test]
fn large_green_graphs_have_their_nimbers() {
    let store = Store::new();
    assert_eq!(value(&store, "(E)^100000"), store.nimber(100_000));
    assert_eq!(value(&store, ":A(E)^100001:A"), store.nimber(1));
    assert_eq!(
        value(&store, "(E)^50000:A(E)^50001:A"),
        store.nimber(50_001)
    );
}

#[test]
fn brackets_may_nest_deeply() {
    let text = format!("{}E{}", "E(E;".repeat(50_000), ")".repeat(50_000));
    assert_eq!(picture(&text).to_string(), text);
    let nimber = (0..50_000).fold(1, |above, _| (above ^ 1) + 1);
    let store = Store::new();
    assert_eq!(value(&store, &text), store.nimber(nimber));
}

#[test]
fn trees_on_a_mixed_cycle_are_not_searched() {
    let store = Store::new();
    let zero = "((LR)^100;(RL)^100;(E)^100;(E)^100)";
    let hung = format!("(L:A{zero};E:B{zero};R:AR:B)");
    assert_eq!(value(&store, &hung), value(&store, "(L:A;E:B;R:AR:B)"));
}

#[test]
fn the_redwood_bed_of_the_benchmarks_is_worth_a_power_of_a_half() {
    let workloads = Hackenbush::workloads();
    let bed = workloads
        .iter()
        .find(|workload| workload.declared_size() == Some(30));
    assert_eq!(
        value(&Store::new(), bed.unwrap().position()).to_string(),
        "1/128"
    );
}

#[test]
fn families_hold_each_picture_once() {
    let texts = |size| {
        let family = Hackenbush::family(size).unwrap();
        family
            .positions()
            .map(|picture| picture.to_string())
            .collect::<Vec<_>>()
    };
    let stalks = [
        "0", "L", "R", "E", "LL", "LR", "LE", "RL", "RR", "RE", "EL", "ER", "EE",
    ];
    assert_eq!(texts("2"), stalks);
    // Nothing, 3 edges, 6 pairs of edges, 9 stalks of two, and 18 triangles.
    assert_eq!(texts("graph:2").len(), 37);
    assert!(Hackenbush::family("3x3").is_err());
}
