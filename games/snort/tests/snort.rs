//! Snort against its bare rules.

use std::collections::HashMap;

use cgt_core::{Game, Player, Solver, Store};
use cgt_snort::Snort;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn position(text: &str) -> Snort {
    text.parse().unwrap()
}

/// The graph of this seed, with `names` for its vertices.
fn random_graph(seed: u64, names: &[usize]) -> Snort {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut items = Vec::new();
    for (index, name) in names.iter().enumerate() {
        items.push(format!(
            "{name}{}",
            ["", "", "", ":L", ":R"][random.random_range(0..5)]
        ));
        let neighbours = names[..index].iter().filter(|_| random.random_ratio(1, 3));
        items.extend(neighbours.map(|other| format!("{other}-{name}")));
    }
    position(&items.join(","))
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<Snort>();
}

#[test]
fn shortcuts_agree_with_the_bare_rules() {
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    for seed in 0..200 {
        let graph = random_graph(seed, &[5, 3, 8, 0, 2, 9, 7, 1][..3 + seed as usize % 6]);
        assert_eq!(
            quick.value(&graph).unwrap(),
            bare.value(&graph).unwrap(),
            "{graph}"
        );
    }
}

#[test]
fn the_useful_moves_give_the_value() {
    let store = Store::new();
    let bare = Solver::new(&store).shortcuts(false);
    let mut pruned = 0;
    for seed in 200..500 {
        let graph = random_graph(seed, &[0, 1, 2, 3, 4, 5, 6]);
        let options = |player| -> Vec<_> {
            let value = |vertex| bare.value(&graph.play(player, vertex)).unwrap();
            graph.useful_moves(player).map(value).collect()
        };
        let (left, right) = (options(Player::Left), options(Player::Right));
        assert_eq!(store.form(&left, &right), bare.value(&graph), "{graph}");
        pruned += usize::from(left.len() < graph.moves(Player::Left).count());
    }
    assert!(pruned > 200, "{pruned}");
    // This path has no twins, so only domination drops its ends.
    assert!(position("path(5)").useful_moves(Player::Left).eq(1..4));
}

#[test]
fn a_caterpillar_is_hotter_than_its_degree() {
    let store = Store::new();
    for n in [20, 200] {
        let (middle, last) = (n + 2, 2 * n + 3);
        let text = format!("star({0})+star({n})+star({0}),0-{middle}-{last}", n + 1);
        let value = Solver::new(&store).value(&position(&text)).unwrap();
        assert_eq!(
            value.temperature().unwrap().to_string(),
            (2 * n + 1).to_string()
        );
    }
}

#[test]
fn a_star_is_a_switch_at_any_size() {
    let store = Store::new();
    let solver = Solver::new(&store);
    for leaves in [3, 70] {
        let edges: Vec<_> = (1..=leaves).map(|leaf| format!("0-{leaf}")).collect();
        let value = solver.value(&position(&edges.join(","))).unwrap();
        assert_eq!(
            value,
            store
                .form(&[store.number(leaves)], &[store.number(-leaves)])
                .unwrap()
        );
    }
}

#[test]
fn the_normal_form_ignores_the_numbering() {
    let mut random = Pcg64::seed_from_u64(4);
    let mut names: Vec<_> = (0..9).collect();
    for seed in 0..300 {
        let (normal, _) = random_graph(seed, &names).normalize();
        names.shuffle(&mut random);
        assert_eq!(random_graph(seed, &names).normalize().0, normal);
        assert_eq!(normal.clone().normalize().0, normal);
    }
}

#[test]
fn different_normal_forms_have_different_keys() {
    let mut seen = HashMap::new();
    let small = ["1", "2", "3", "4"].map(|size| Snort::family(size).unwrap());
    let large = (0..500).map(|seed| random_graph(seed, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]));
    for graph in small
        .iter()
        .flat_map(|family| family.positions())
        .chain(large)
    {
        let (normal, _) = graph.normalize();
        assert_eq!(
            *seen.entry(normal.key().unwrap()).or_insert(normal.clone()),
            normal
        );
    }
}

#[test]
fn a_move_reserves_its_neighbours_and_keeps_their_numbers() {
    let path = position("10-20-30-40, 10:r");
    let describe = |vertex| {
        format!(
            "{} -> {}",
            path.move_name(Player::Left, vertex),
            path.play(Player::Left, vertex)
        )
    };
    let moves: Vec<_> = path.moves(Player::Left).map(describe).collect();
    let expected = [
        "v20 -> 30-40,30:L",
        "v30 -> 10-20,10:R,20:L,40:L",
        "v40 -> 10-20,20-30,10:R,30:L",
    ];
    assert_eq!(moves, expected);
    assert_eq!(position("7").play(Player::Right, 0).to_string(), ".");
}

#[test]
fn errors_point_at_the_place() {
    for (text, span, message) in [
        ("0-1,1-1", 4..7, "no loops"),
        ("0-1:L", 4..5, "no colour"),
        ("0-1,1:X", 6..7, "L or R"),
        ("1:L,1:R", 4..7, "both players"),
        ("0 1\n1 2", 4..5, "listed twice"),
        (",", 0..1, "expected a graph"),
    ] {
        let error = Snort::parse(text).unwrap_err();
        assert_eq!(error.span(), Some(span), "{text}");
        assert!(error.message().contains(message), "{text}: {error}");
    }
}
