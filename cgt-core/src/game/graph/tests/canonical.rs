//! The canonical form is the same for all renumberings, and only for them.

use std::collections::HashSet;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Graph, graph, samples, with_edges};
use crate::{Player, Sign};

fn shuffled(graph: &Graph, random: &mut Pcg64) -> Graph {
    let mut order: Vec<u32> = graph.vertices().collect();
    order.shuffle(random);
    let mut places = order.clone();
    for (place, &vertex) in (0..).zip(&order) {
        places[vertex as usize] = place;
    }
    let mut vertices = (0..).zip(order.iter().map(|&vertex| graph.owner(vertex)));
    let mut edges = graph
        .edges()
        .map(|ends| ends.map(|end| places[end as usize]));
    Graph::new(&mut vertices, &mut edges)
}

#[track_caller]
fn assert_canonical(graph: &Graph, random: &mut Pcg64) -> Graph {
    let (normal, _) = graph.clone().normalize();
    let degrees = |graph: &Graph| {
        let mut degrees: Vec<_> = graph
            .vertices()
            .map(|vertex| graph.degree(vertex))
            .collect();
        degrees.sort_unstable();
        degrees
    };
    assert_eq!(degrees(&normal), degrees(graph));
    for _ in 0..3 {
        assert!(shuffled(graph, random).normalize().0 == normal, "{graph}");
    }
    normal
}

/// The classes of graphs on each number of vertices, where a new vertex may have any of `joins`.
fn counts(most: u32, joins: impl Fn(u32) -> Vec<u32>) -> Vec<usize> {
    let mut classes = HashSet::from([graph("0")]);
    let mut grow = |new: u32| {
        let mut larger = HashSet::new();
        for (old, set) in classes
            .iter()
            .flat_map(|old| joins(new).into_iter().map(move |set| (old, set)))
        {
            let is_edge = |low, high| match high == new {
                true => set >> low & 1 == 1,
                false => old.neighbours(low).any(|near| near == high),
            };
            larger.insert(with_edges(new + 1, is_edge).normalize().0);
        }
        classes = larger;
        classes.len()
    };
    (1..most).map(&mut grow).collect()
}

/// The counts are those of nauty's `geng` and `gentreeg`.
#[test]
fn there_are_as_many_forms_as_graphs() {
    assert_eq!(
        counts(7, |new| (0..1 << new).collect()),
        [2, 4, 11, 34, 156, 1044]
    );
    let trees = counts(12, |new| (0..new).map(|old| 1 << old).collect());
    assert_eq!(trees, [1, 1, 2, 3, 6, 11, 23, 47, 106, 235, 551]);
}

#[test]
fn random_graphs_have_one_form_with_their_negatives() {
    for (whole, mut random) in samples(4) {
        let (normal, sign) = shuffled(&whole, &mut random).normalize();
        let mut negative = whole.clone();
        for node in &mut negative.nodes {
            node.owner = node.owner.map(Player::opponent);
        }
        assert_eq!(assert_canonical(&negative, &mut random), normal);
        let lefts = |graph: &Graph| {
            graph
                .nodes
                .iter()
                .filter(|node| node.owner == Some(Player::Left))
                .count()
        };
        assert_eq!(
            lefts(&normal),
            lefts(if sign == Sign::Same {
                &whole
            } else {
                &negative
            })
        );
    }
}

#[test]
fn trees_and_regular_graphs_have_one_form() {
    let mut random = Pcg64::seed_from_u64(5);
    for count in [12, 30, 64, 66, 100, 200] {
        for spread in [2, 8, count] {
            let parents: Vec<_> = (0..count)
                .map(|high| random.random_range(0..=high / spread))
                .collect();
            assert_canonical(
                &with_edges(count, |low, high| parents[high as usize] == low),
                &mut random,
            );
        }
        // A cycle with a perfect matching, none of whose edges is in the cycle.
        let mut order: Vec<u32> = (0..count).collect();
        while order
            .chunks(2)
            .any(|pair| [1, count - 1].contains(&pair[0].abs_diff(pair[1])))
        {
            order.shuffle(&mut random);
        }
        let chords = order
            .chunks(2)
            .map(|pair| format!(",{}-{}", pair[0], pair[1]));
        assert_canonical(
            &graph(&format!("cycle({count}){}", chords.collect::<String>())),
            &mut random,
        );
    }
    for text in [
        "cycle(300)",
        "cycle(6)+cycle(3)+cycle(3)+cycle(5)+cycle(5)",
        "cycle(60)+cycle(30)+cycle(30)",
        "petersen(10,3)",
        "petersen(40,11)",
        "queens(9)",
        "grid(20,20)",
        "bipartite(70,70)",
    ] {
        assert_canonical(&graph(text), &mut random);
    }
    let cube = with_edges(128, |low, high| (low ^ high).is_power_of_two());
    let cocktail_party = with_edges(70, |low, high| low ^ high != 1);
    let squares = with_edges(91, |low, high| {
        high == 90 && low % 3 != 1 || low + 1 == high && high % 3 != 0
    });
    for symmetric in [cube, cocktail_party, squares] {
        assert_canonical(&symmetric, &mut random);
    }
}

/// Refinement cannot tell apart graphs that have the same parameters.
#[test]
fn strongly_regular_graphs_are_told_apart() {
    let mut random = Pcg64::seed_from_u64(6);
    let latin = |side: u32, symbol: fn(u32, u32) -> u32| {
        let lines = |cell: u32| {
            [
                cell / side,
                cell % side,
                symbol(cell / side, cell % side) % side,
            ]
        };
        with_edges(side * side, |a, b| {
            lines(a)
                .iter()
                .zip(lines(b))
                .any(|(&one, other)| one == other)
        })
    };
    let paley = |prime: u32| {
        with_edges(prime, |a, b| {
            (1..prime).any(|root| root * root % prime == b - a)
        })
    };
    let graphs = [
        latin(4, |row, column| row + column),
        latin(4, |row, column| row ^ column),
        latin(8, |row, column| row + column),
        latin(8, |row, column| row ^ column),
        latin(9, |row, column| row + column),
        latin(9, |row, column| {
            (row / 3 + column / 3) * 3 + (row + column) % 3
        }),
        paley(29),
        paley(73),
    ];
    let forms: HashSet<_> = graphs
        .iter()
        .map(|graph| assert_canonical(graph, &mut random))
        .collect();
    assert_eq!(forms.len(), graphs.len());
}

#[test]
fn past_the_bound_on_work_the_form_is_still_a_renumbering() {
    let (normal, _) = graph(&"cycle(5),".repeat(2000)).normalize();
    let mut parts = Vec::new();
    normal.split(|part| parts.push(part.normalize().0));
    assert_eq!(parts, vec![graph("cycle(5)").normalize().0; 2000]);
}
