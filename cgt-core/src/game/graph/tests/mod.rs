//! The graph position against naive versions of what it does.

mod canonical;
mod reading;

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::position::OWNERS;
use super::{Graph, Marks, components};
use crate::Player;

fn graph(text: &str) -> Graph {
    Graph::parse(text, Marks::Allowed).unwrap()
}

/// The graph on `0..count` whose edges are the pairs that pass `is_edge`, the lower first.
fn with_edges(count: u32, mut is_edge: impl FnMut(u32, u32) -> bool) -> Graph {
    let pairs = (0..count).flat_map(|high| (0..high).map(move |low| [low, high]));
    let mut edges = pairs.filter(|&[low, high]| is_edge(low, high));
    Graph::new(&mut (0..count).map(|name| (name, None)), &mut edges)
}

/// Sparse graphs with some marks, of sizes on both sides of a word.
fn samples(seed: u64) -> impl Iterator<Item = (Graph, Pcg64)> {
    (0..240).map(move |index| {
        let mut random = Pcg64::seed_from_u64(1000 * seed + index);
        let count = [1, 2, 5, 9, 20, 63, 64, 65, 66, 90][index as usize % 10];
        let chance = random.random_range(1..=4.min(count));
        let mut graph = with_edges(count, |_, _| random.random_ratio(chance, count));
        for node in &mut graph.nodes {
            node.owner = OWNERS[random.random_range(0..6_usize).saturating_sub(3)];
        }
        (graph, random)
    })
}

/// The graph on those vertices that `owner` keeps, with those edges that `binds` keeps, by way of text.
fn rebuilt(
    whole: &Graph,
    owner: impl Fn(u32) -> Option<Option<Player>>,
    binds: impl Fn([u32; 2]) -> bool,
) -> Graph {
    let mut text = String::new();
    for vertex in whole.vertices() {
        let mark = owner(vertex).map(|owner| ["", ":L", ":R"][super::position::kind(owner)]);
        text.extend(mark.map(|mark| format!("{vertex}{mark},")));
    }
    for [a, b] in whole.edges().filter(|&ends| binds(ends)) {
        text.extend(owner(a).and(owner(b)).map(|_| format!("{a}-{b},")));
    }
    graph(if text.is_empty() { "." } else { &text })
}

#[test]
fn deleting_and_reserving_agree_with_rebuilding() {
    for (whole, mut random) in samples(1) {
        assert_eq!(graph(&whole.to_string()), whole);
        let odds = random.random_range(1..30);
        let gone: BTreeSet<u32> = whole
            .vertices()
            .filter(|_| random.random_ratio(1, odds))
            .collect();
        let kept = |vertex| (!gone.contains(&vertex)).then(|| whole.owner(vertex));
        assert_eq!(whole.without(gone.clone()), rebuilt(&whole, kept, |_| true));

        let played = random.random_range(whole.vertices());
        let after = |vertex| match whole.neighbours(played).any(|near| near == vertex) {
            true => whole
                .is_open_to(Player::Left, vertex)
                .then_some(Some(Player::Left)),
            false => (vertex != played).then(|| whole.owner(vertex)),
        };
        assert_eq!(
            whole.reserving_round(played, Player::Left),
            rebuilt(&whole, after, |_| true)
        );
    }
}

#[test]
fn splitting_agrees_with_union_find() {
    for (whole, _) in samples(2) {
        let binds = |[a, b]: [u32; 2]| whole.owner(a).is_none() || whole.owner(a) != whole.owner(b);
        let homes = components(whole.nodes.len(), whole.edges().filter(|&ends| binds(ends)));
        let expected = (0..=*homes.iter().max().unwrap()).map(|home| {
            let kept = |vertex: u32| (homes[vertex as usize] == home).then(|| whole.owner(vertex));
            rebuilt(&whole, kept, binds)
        });
        let mut parts = Vec::new();
        whole.split_dropping(|one, other| one == other, |part| parts.push(part));
        assert_eq!(parts, expected.collect::<Vec<_>>());
    }
}

#[test]
fn twins_and_covers_agree_with_their_definitions() {
    let mut twins = 0;
    for (whole, _) in samples(3) {
        let around = |vertex| whole.neighbours(vertex).chain([vertex]);
        let beside = |vertex, other| whole.neighbours(vertex).filter(move |&near| near != other);
        let firsts = whole.first_twins();
        for vertex in whole.vertices() {
            let is_twin = |&other: &u32| {
                whole.owner(other) == whole.owner(vertex)
                    && beside(vertex, other).eq(beside(other, vertex))
            };
            assert_eq!(
                whole.vertices().find(is_twin),
                Some(firsts[vertex as usize])
            );
            twins += usize::from(firsts[vertex as usize] != vertex);
            for outer in whole.neighbours(vertex).chain([0]) {
                let mut open = around(vertex).filter(|&near| whole.is_open_to(Player::Right, near));
                let covers = open.all(|near| around(outer).any(|other| other == near));
                assert_eq!(whole.covers(outer, vertex, Player::Right), covers);
            }
        }
        let class = |[a, b]: [u32; 2]| BTreeSet::from([firsts[a as usize], firsts[b as usize]]);
        let mut seen = BTreeSet::new();
        assert!(
            whole
                .distinct_edges()
                .eq(whole.edges().filter(|&ends| seen.insert(class(ends))))
        );
    }
    assert!(twins > 100, "{twins}");
}

#[test]
fn measures_count_what_they_name() {
    let measures = Graph::measures::<Graph>(|graph| graph);
    let names: Vec<_> = measures.iter().map(|measure| measure.name()).collect();
    assert_eq!(
        names,
        ["vertices", "edges", "max_degree", "is_connected", "is_tree"]
    );
    for (text, expected) in [
        (".", [0, 0, 0, 0, 0]),
        ("7", [1, 0, 0, 1, 1]),
        ("star(70)", [71, 70, 70, 1, 1]),
        ("cycle(3),3", [4, 3, 2, 0, 0]),
        ("petersen(5,2)", [10, 15, 3, 1, 0]),
        ("queens(8)", [64, 728, 27, 1, 0]),
    ] {
        let counts: Vec<_> = measures
            .iter()
            .map(|measure| measure.of(&graph(text)))
            .collect();
        assert_eq!(counts, expected, "{text}");
    }
}
