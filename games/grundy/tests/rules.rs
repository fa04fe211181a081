//! Grundy's game against its known values. The core tests the sparse space that it uses.

use cgt_core::{ErrorKind, Game, Player, Solver, Store};
use cgt_grundy::Grundy;

fn position(text: impl ToString) -> Grundy {
    text.to_string().parse().unwrap()
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<Grundy>();
}

#[test]
fn the_second_player_wins_the_known_heaps() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let is_zero = |heap: &u64| solver.value(&position(heap)).unwrap().is_zero();
    assert_eq!(
        Vec::from_iter((0..=300).filter(is_zero)),
        [
            0, 1, 2, 4, 7, 10, 20, 23, 26, 50, 53, 270, 273, 276, 282, 285, 288
        ]
    );
}

#[test]
fn no_period_is_claimed_and_a_huge_heap_is_refused_at_once() {
    let run: Vec<_> = (0..100).map(position).collect();
    assert_eq!(Grundy::prove_period(&run, 3), None);
    let store = Store::new();
    let error = Solver::new(&store)
        .value(&position((1 << 30) + 1))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::SizeLimit);
    assert_eq!(
        error.message(),
        "the largest heap of Grundy's game is 1073741824"
    );
    assert!(store.stats().positions() <= 1);
}

#[test]
fn splits_are_named_and_must_be_unequal() {
    let heaps = position("2,6");
    let names = heaps
        .moves(Player::Left)
        .map(|split| heaps.move_name(Player::Left, split));
    assert!(names.eq(["split heap 2 into 1+5", "split heap 2 into 2+4"]));
    let find = |name| heaps.find_move(Player::Left, name);
    let split = find("Split heap 2 into 4 + 2").unwrap();
    assert_eq!(heaps.play(Player::Left, split), position("2,2,4"));
    for name in [
        "split heap 2 into 3+3",
        "split heap 2 into 0+6",
        "split heap 2 into 1+4",
        "split heap 1 into 1+1",
        "split heap 3 into 1+5",
    ] {
        assert_eq!(find(name), None, "{name}");
    }
}
