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

/// These have more than 128 cells in their bounding boxes, but few enough free ones for the rules alone.
#[test]
fn corridors_on_large_boards_have_the_value_that_the_rules_give() {
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    for text in [
        "(.)^12(|.(#)^11)^10",
        "(.)^12|.(#)^10.(|.(#)^11)^8|..(#)^10",
    ] {
        let board: Domineering = text.parse().unwrap();
        let count = |player| board.useful_moves(player).count();
        assert!(count(Player::Right) < board.moves(Player::Right).count());
        assert_eq!(quick.value(&board).unwrap(), bare.value(&board).unwrap());
    }
}

#[test]
fn a_long_strip_takes_few_positions() {
    for (text, value) in [("1x1000", -500), ("1001x1", 500)] {
        let store = Store::new();
        let strip: Domineering = text.parse().unwrap();
        assert_eq!(Solver::new(&store).value(&strip), Ok(store.number(value)));
        assert!(store.stats().positions() < 10);
    }
}

#[test]
fn the_measures_are_of_the_cells_in_play() {
    let [cells, is_connected] = Domineering::measures().try_into().unwrap();
    let of = |text: &str| [&cells, &is_connected].map(|measure| measure.of(&text.parse().unwrap()));
    assert_eq!([of("..|.#"), of(".#|#.")], [[3, 1], [2, 0]]);
}
