//! Toads and Frogs against the bare rules.

use cgt_core::{Game, Player, Solver, Store};
use cgt_toads_and_frogs::ToadsAndFrogs;

fn parts(text: &str) -> Vec<String> {
    let mut parts = Vec::new();
    text.parse::<ToadsAndFrogs>()
        .unwrap()
        .split(|part| parts.push(part.to_string()));
    parts
}

#[test]
fn keeps_the_laws() {
    cgt_core::check::assert_laws::<ToadsAndFrogs>();
}

#[test]
fn every_strip_of_ten_cells_has_the_value_that_the_rules_give() {
    let store = Store::new();
    let (quick, bare) = (
        Solver::new(&store).threads(1),
        Solver::new(&store).threads(1).shortcuts(false),
    );
    for strip in ToadsAndFrogs::family("10").unwrap().positions() {
        assert_eq!(
            quick.value(&strip).unwrap(),
            bare.value(&strip).unwrap(),
            "{strip}"
        );
    }
}

#[test]
fn walls_and_lanes_part_a_position() {
    assert_eq!(parts("ft.fttftff.t.ft"), ["t.f", ".t.f"]);
    assert_eq!(parts("t.|.f"), ["t.", ".f"]);
    assert_eq!(parts("ttf.tff"), ["ttf.tff"]);
}

#[test]
fn a_move_is_a_step_or_a_hop_within_its_lane() {
    let lanes: ToadsAndFrogs = "tf.t|.tt.".parse().unwrap();
    let names = |player| {
        lanes
            .moves(player)
            .map(|mv| lanes.move_name(player, mv))
            .collect::<Vec<_>>()
    };
    assert_eq!(names(Player::Left), ["a1-c1", "c2-d2"]);
    assert!(names(Player::Right).is_empty());
}

#[test]
fn a_long_strip_is_solved_in_its_parts() {
    let store = Store::new();
    let strip: ToadsAndFrogs = "(t.tfttff)^1000(t)^1000(.)^1000".parse().unwrap();
    let one: ToadsAndFrogs = "t.tftt".parse().unwrap();
    let one = Solver::new(&store).shortcuts(false).value(&one).unwrap();
    let expected = one.times(1000).unwrap() + store.number(1_000_000);
    assert_eq!(Solver::new(&store).value(&strip).unwrap(), expected);
}

#[test]
fn the_measures_are_of_the_cells_in_play() {
    let [cells, is_connected] = ToadsAndFrogs::measures().try_into().unwrap();
    let of = |text: &str| [&cells, &is_connected].map(|measure| measure.of(&text.parse().unwrap()));
    assert_eq!([of("t..f"), of("t.|.f")], [[4, 1], [4, 0]]);
}
