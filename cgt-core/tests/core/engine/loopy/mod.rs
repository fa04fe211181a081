//! Loopy values against the definitions.

mod games;
mod naive;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use cgt_core::loopy::LoopyValue;
use cgt_core::notation::Notation;
use cgt_core::{ErrorKind, Limits, Player, Store};

use self::naive::Graph;
use super::{Random, random};

/// Mostly random graphs, and every eighth near Bach's carousel.
fn graphs(count: usize, most: usize, random: &mut Random) -> Vec<Graph> {
    let graph = |index| match index % 8 {
        0 => Graph::carousel(index / 8 % 3, random),
        _ => Graph::random(most, random),
    };
    (0..count).map(graph).collect()
}

fn value(text: &str) -> LoopyValue {
    text.parse().unwrap()
}

/// What kind of value this is, for a test to see that it has met them all.
fn kind(value: &LoopyValue) -> &'static str {
    match () {
        () if value.as_short().is_some() => "short",
        () if value.is_stopper() => "stopper",
        () if value.has_stopper_sides() => "two stoppers",
        () => "no stopper",
    }
}

#[test]
fn sums_have_the_outcomes_of_a_retrograde_analysis() {
    let (mut random, store, mut outcomes) = (random(1), Store::new(), BTreeSet::new());
    for (index, one) in graphs(400, 5, &mut random).into_iter().enumerate() {
        let other = Graph::random(4, &mut random);
        let (mut graph, mut sum) = (
            one.plus(&other),
            one.value().try_add(&other.value(), &store).unwrap(),
        );
        if index % 4 == 1 {
            let third = Graph::random(2, &mut random);
            let negative = third.value().negative(&store).unwrap();
            (graph, sum) = (
                graph.plus(&third.negative()),
                sum.try_add(&negative, &store).unwrap(),
            );
        }
        let outcome = sum.outcome(&store).unwrap();
        assert_eq!(
            outcome,
            graph.outcome(),
            "{} + {}",
            one.text(),
            other.text()
        );
        outcomes.insert(outcome.to_string());
    }
    assert_eq!(outcomes.len(), 9);
}

#[test]
fn simplifying_changes_no_outcome_of_a_sum() {
    let (mut random, mut kinds) = (random(2), BTreeSet::new());
    for graph in graphs(300, 7, &mut random) {
        let value = graph.value();
        let [onside, offside] = Graph::sides(&value);
        for _ in 0..6 {
            let other = Graph::random(3, &mut random);
            let [whole, on, off] = [&graph, &onside, &offside].map(|it| it.plus(&other).outcome());
            for first in Player::BOTH {
                for (side, winner) in [(on, Some(Player::Right)), (off, Some(Player::Left))] {
                    let wins = [whole, side].map(|outcome| outcome.winner(first) == winner);
                    assert_eq!(wins[0], wins[1], "{} + {}", graph.text(), other.text());
                }
            }
        }
        kinds.insert(kind(&value));
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn the_sides_of_graphs_and_of_sums_are_exact() {
    let (mut random, store, mut kinds) = (random(3), Store::new(), BTreeSet::new());
    for (index, mut graph) in graphs(600, 8, &mut random).into_iter().enumerate() {
        let mut value = graph.value();
        if index % 5 == 0 {
            let other = Graph::random(3, &mut random);
            (graph, value) = (
                graph.plus(&other),
                value.try_add(&other.value(), &store).unwrap(),
            );
            assert_eq!(value, graph.value());
        }
        let [onside, offside] = Graph::sides(&value);
        assert!(graph.has_onside_of(&onside), "{graph:?}: {value}");
        assert!(
            graph.negative().has_onside_of(&offside.negative()),
            "{graph:?}: {value}"
        );
        assert_eq!(
            value.has_stopper_sides(),
            onside.is_stopper() && offside.is_stopper()
        );
        assert!(
            value.is_stopper() || !graph.is_stopper(),
            "{graph:?}: {value}"
        );
        kinds.insert(kind(&value));
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn the_order_is_that_of_the_definition_and_equal_values_print_alike() {
    let (store, mut equal) = (Store::new(), 0);
    let graphs = graphs(70, 4, &mut random(4));
    let values = Vec::from_iter(graphs.iter().map(Graph::value));
    for (index, (low, one)) in graphs.iter().zip(&values).enumerate() {
        for (high, other) in graphs.iter().zip(&values).skip(index + 1).take(70) {
            let expected = [low.le(high), high.le(low)];
            let found = [one.try_le(other, &store), other.try_le(one, &store)];
            assert_eq!(found, expected.map(Ok), "{one} and {other}");
            assert_eq!(one == other, expected == [true; 2], "{one} and {other}");
            if one == other && one.has_stopper_sides() {
                assert_eq!(one.to_string(), other.to_string());
                equal += usize::from(one.as_short().is_none());
            }
        }
    }
    assert!(equal > 10, "{equal}");
}

#[test]
fn a_value_prints_alike_however_it_is_reached() {
    let (mut random, store) = (random(5), Store::new());
    let shorts = ["*", "^*", "{1|-1}", "1/2", "{2|*}"].map(value);
    for (graph, short) in graphs(200, 6, &mut random)
        .iter()
        .zip(shorts.iter().cycle())
    {
        let own = graph.value();
        let there = own
            .try_add(short, &store)
            .unwrap()
            .negative(&store)
            .unwrap();
        let back = there
            .try_add(short, &store)
            .unwrap()
            .negative(&store)
            .unwrap();
        assert_eq!(back, own);
        if own.has_stopper_sides() {
            assert_eq!(back.to_string(), own.to_string());
            assert_eq!(
                serde_json::to_value(&back).unwrap(),
                serde_json::to_value(&own).unwrap()
            );
        }
    }
}

#[test]
fn what_is_printed_or_stored_reads_back() {
    let (mut random, store, mut signs) = (random(6), Store::new(), BTreeMap::new());
    let named =
        "on off over under upon ^[on]* ^<on> v<on>* Tiny(on) Miny(1over) +-on tis {0|*,pass}";
    let named = Vec::from_iter(named.split(' ').map(value));
    let moved = named
        .iter()
        .map(|it| it.try_add(&value("-3/2"), &store).unwrap());
    let mut values = Vec::from_iter(moved.chain(named.iter().cloned()));
    for graph in graphs(300, 5, &mut random) {
        values.push(value(&graph.text()));
        assert_eq!(values.last(), Some(&graph.value()));
    }
    for own in values {
        for &notation in Notation::ALL {
            let text = own.to_text(notation).unwrap();
            assert_eq!(value(&text), own, "{text}");
        }
        let stored = serde_json::to_string(&own).unwrap();
        assert_eq!(serde_json::from_str::<LoopyValue>(&stored).unwrap(), own);
        for sign in ["pass", "a{", " & ", "over", "[on]", "<on>", "iny(", "+-"] {
            *signs.entry(sign).or_insert(0) += usize::from(own.to_string().contains(sign));
        }
    }
    assert!(signs.values().all(|&count| count > 0), "{signs:?}");
}

#[test]
fn the_sides_that_are_given_make_the_value_again() {
    let store = Store::new();
    for own in graphs(100, 5, &mut random(7)).iter().map(Graph::value) {
        let (onside, offside) = (own.onside(&store).unwrap(), own.offside(&store).unwrap());
        assert_eq!(value(&format!("{onside} & {offside}")), own);
        assert_eq!(
            onside.is_stopper() && offside.is_stopper(),
            own.has_stopper_sides()
        );
    }
}

#[test]
fn huge_numbers_cost_nothing() {
    let huge = "1000000000000000000000000000000";
    assert_eq!(
        value(&format!("a{{{huge}|a}}")).to_string(),
        format!("{huge}over")
    );
    assert_eq!(value(&format!("upon + {huge} - {huge}")), value("upon"));
    assert_eq!(
        value(&format!("a{{{huge}|{{{huge}+5|a}}}}")),
        value(&format!("{huge}+1"))
    );
    assert_eq!(value(&format!("times({huge}, over)")), value("over"));
    assert_eq!(value("on + *1000000000"), value("on"));
}

#[test]
fn long_cycles_and_deep_forms_take_about_linear_time() {
    let store = Store::with_limits(Limits::new().timeout(Duration::from_secs(100)));
    let deep =
        |open: &str, inside: &str| format!("{}{inside}{}", open.repeat(20_000), "}".repeat(20_000));
    let cycle = store.parse_loopy(&format!("a{}", deep("{|", "a"))).unwrap();
    assert_eq!(cycle, value("off"));
    let chain = store.parse_loopy(&deep("{0|", "off")).unwrap();
    assert_eq!(store.parse_loopy(&format!("{chain:#}")).unwrap(), chain);
}

#[test]
fn version_1_of_the_stored_format_is_read_and_written() {
    let stored = include_str!("value-v1.json");
    let own: LoopyValue = serde_json::from_str(stored).unwrap();
    assert_eq!(own, value("{1over|{1|0}} & a{0|{0|||a|*||*}}"));
    assert_eq!(serde_json::to_string(&own).unwrap(), stored.trim());
    for (right, wrong, message) in [
        (
            r#"{"version":1,"short""#,
            r#"{"version":2,"short""#,
            "format version 2",
        ),
        (
            r#""onside":{"vertex":0}"#,
            r#""onside":{"vertex":99}"#,
            "no vertex 99",
        ),
        (
            r#""onside":{"vertex":0}"#,
            r#""onside":{"short":99}"#,
            "no short value 99",
        ),
        (
            r#""onside":{"vertex":0}"#,
            r#""onside":{"short":1}"#,
            "no game has these sides",
        ),
    ] {
        let error = serde_json::from_str::<LoopyValue>(&stored.replace(right, wrong)).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_sum_that_is_too_large_ends_at_the_limits() {
    let text = "times(1000000000000, upon)";
    let timed = Store::with_limits(Limits::new().timeout(Duration::from_millis(100)));
    assert_eq!(
        timed.parse_loopy(text).unwrap_err().kind(),
        ErrorKind::TimeLimit
    );
    let small = Store::with_limits(Limits::new().own_memory_only(true).max_memory(2 << 20));
    assert_eq!(
        small.parse_loopy(text).unwrap_err().kind(),
        ErrorKind::MemoryLimit
    );
}
