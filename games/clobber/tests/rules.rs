//! The laws of `Game`, and boards too large for a bitboard.

use cgt_clobber::Clobber;
use cgt_core::{Game, Solver, Store};

#[test]
fn keeps_the_laws() {
    cgt_core::check::assert_laws::<Clobber>();
}

#[test]
fn a_size_is_a_chequered_board() {
    assert_eq!("2x3".parse::<Clobber>().unwrap().to_string(), "xox|oxo");
    assert_eq!("BW.".parse::<Clobber>().unwrap().to_string(), "xo.");
}

#[test]
fn large_boards_and_large_groups_are_solved() {
    let store = Store::new();
    let value = |text: &str| {
        Solver::new(&store)
            .value(&text.parse::<Clobber>().unwrap())
            .unwrap()
    };
    assert_eq!(value("(x)^150o"), store.parse("^149").unwrap());
    assert_eq!(value("(xxo.)^250000"), store.parse("^250000").unwrap());
}

#[test]
fn the_measures_are_of_the_cells_in_play() {
    let [cells, is_connected] = Clobber::measures().try_into().unwrap();
    let of = |text: &str| [&cells, &is_connected].map(|measure| measure.of(&text.parse().unwrap()));
    assert_eq!([of("xo|o."), of("x.|.o")], [[3, 1], [2, 0]]);
}
