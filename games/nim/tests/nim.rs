//! Nim against its bare rules.

use cgt_core::registry::{Position, Sum};
use cgt_core::{Game, Player, Solver, Store};
use cgt_nim::Nim;

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<Nim>();
}

#[test]
fn nim_addition_and_its_moves_agree_with_the_rules() {
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    for position in Nim::family("3x7").unwrap().positions() {
        assert_eq!(
            quick.value(&position).unwrap(),
            bare.value(&position).unwrap(),
            "{position}"
        );
        let sum = Sum::from(Position::new(position));
        let winning = |solver| sum.winning_moves(solver, Player::Left).unwrap();
        assert_eq!(winning(&quick), winning(&bare));
    }
}

#[test]
fn moves_are_found_by_name_in_any_heap() {
    let position = Nim::new([3, u64::MAX]);
    let find = |name| position.find_move(Player::Left, name);
    let take = find("Take 18446744073709551614 from heap 2").unwrap();
    assert_eq!(position.play(Player::Left, take).to_string(), "3,1");
    for name in [
        "take 4 from heap 1",
        "take 0 from heap 1",
        "take 1 from heap 0",
        "take 1 from heap 3",
    ] {
        assert_eq!(find(name), None, "{name}");
    }
}

#[test]
fn the_explanation_adds_in_binary() {
    let lines = Solver::new(&Store::new())
        .explain(&Nim::new([3, 4, 5]))
        .unwrap();
    assert_eq!(
        lines[1..],
        [
            "  heap 3 = 011",
            "  heap 4 = 100",
            "  heap 5 = 101",
            "  sum  2 = 010"
        ]
    );
}
