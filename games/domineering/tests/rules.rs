//! The laws of `Game`, and boards too large for a bitboard.

use cgt_core::{Game, Player, Solver, Store};
use cgt_domineering::Domineering;

#[test]
fn keeps_the_laws() {
    cgt_core::check::assert_laws::<Domineering>();
}

#[test]
fn moves_are_named_from_the_top_left() {
    let board: Domineering = "#.|..".parse().unwrap();
    let names = Player::BOTH.map(|player| {
        board
            .moves(player)
            .map(|mv| board.move_name(player, mv))
            .collect::<Vec<_>>()
    });
    assert_eq!(names, [["b1-b2"], ["a2-b2"]]);
}

#[test]
fn large_boards_and_large_regions_are_solved() {
    let store = Store::new();
    let value = |text: &str| {
        Solver::new(&store)
            .value(&text.parse::<Domineering>().unwrap())
            .unwrap()
    };
    assert_eq!(value("151x1"), store.number(75));
    assert_eq!(
        value("((.#)^128|(.#)^128|(#)^256|(#)^256|)^64"),
        store.number(128 * 64)
    );
}
