//! Subtraction games against the definition of a nimber.

use std::time::Duration;

use cgt_core::registry::{Position, Sum};
use cgt_core::{ErrorKind, Game, Limits, Player, Solver, Store};
use cgt_subtraction::Subtraction;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn position(text: &str) -> Subtraction {
    text.parse().unwrap()
}

fn by_definition(set: &[usize], count: usize) -> Vec<u64> {
    let mut nimbers: Vec<u64> = Vec::new();
    for heap in 0..count {
        let is_reached = |n: &u64| set.iter().any(|&s| s <= heap && nimbers[heap - s] == *n);
        nimbers.push((0..).find(|n| !is_reached(n)).unwrap());
    }
    nimbers
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<Subtraction>();
}

#[test]
fn proved_periods_agree_with_the_definition() {
    let (store, mut random) = (Store::new(), Pcg64::seed_from_u64(5));
    let mut proved = 0;
    for _ in 0..60 {
        let members = 0..random.random_range(1..6);
        let set: Vec<usize> = members.map(|_| random.random_range(1..20)).collect();
        let text = Vec::from_iter(set.iter().map(usize::to_string)).join(" ");
        let solver = Solver::new(&store);
        for (heap, expected) in by_definition(&set, 600).into_iter().enumerate() {
            let value = solver.value(&position(&format!("{text}:{heap}"))).unwrap();
            assert_eq!(value.as_nimber(), Some(expected), "{text}:{heap}");
        }
        let lines = solver.explain(&position(&format!("{text}:599"))).unwrap();
        proved += usize::from(lines[1].contains("have period"));
    }
    assert!(proved > 50, "{proved}");
}

#[test]
fn a_huge_heap_has_its_value_its_winning_moves_and_a_reason() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let (huge, small) = (position("2,5,7:1000000000000000000"), position("2,5,7:34"));
    assert_eq!(solver.value(&huge).unwrap(), solver.value(&small).unwrap());
    let names = |position: &Subtraction, solver| {
        let sum = Sum::from(Position::new(position.clone()));
        let moves = sum.winning_moves(solver, Player::Left).unwrap();
        Vec::from_iter(moves.iter().map(|mv| mv.name().to_owned()))
    };
    let bare = Solver::new(&store).shortcuts(false);
    assert!(!names(&small, &bare).is_empty());
    assert_eq!(names(&huge, &solver), names(&small, &bare));
    assert_eq!(
        solver.explain(&huge).unwrap()[1],
        "From heap 0 on, the nimbers of 2,5,7 have period 22: a move takes at most 7, and the 7 \
         heaps from 0 on are worth the same as those from 22 on."
    );
}

#[test]
fn work_is_in_proportion_to_the_largest_move() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let value = solver
        .value(&position("1,50000:50001000000050000"))
        .unwrap();
    assert_eq!(value, store.nimber(2));
    assert!(store.stats().positions() < 120_000);
    let value = solver.value(&position("1,18446744073709551615:9")).unwrap();
    assert_eq!(value, store.nimber(1));

    let too_large = solver.value(&position("1,1000000000:1000000000000"));
    assert_eq!(too_large.unwrap_err().kind(), ErrorKind::SizeLimit);
    assert!(store.stats().positions() < 120_000);
    store.set_limits(Limits::new().timeout(Duration::from_millis(20)));
    let stopped = solver.value(&position("1..60000:1000000000000"));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::TimeLimit);
}

#[test]
fn a_table_needs_a_period_and_a_window() {
    let proof = |texts: [&str; 2]| {
        Subtraction::prove_period(&texts.map(position), 22).map(|proof| proof.length())
    };
    assert_eq!(proof(["2,5,7:3", "2,5,7:4"]), Some(29));
    assert_eq!(proof(["2,5,7:3", "2,5,7:5"]), None);
    assert_eq!(proof(["2,5,7:3", "2,5,8:4"]), None);
}

#[test]
fn sets_are_read_and_errors_point_at_the_place() {
    for (text, written) in [
        (" 7 2, 5;2 : 10 20", "2,5,7:10,20"),
        ("{1, 3}:4", "1,3:4"),
        ("1..3,9:4", "1,2,3,9:4"),
        ("1,2,3,4..6,8:0", "1..6,8:0"),
    ] {
        assert_eq!(position(text).to_string(), written);
    }
    for (text, span, message) in [
        (":3", 0..0, "expected the numbers"),
        ("1,0:3", 2..3, "at least 1"),
        ("1,000:3", 2..5, "thousands"),
        ("1,-2:3", 2..4, "negative"),
        ("1-5:3", 0..3, "whole number"),
        ("1,...,5:3", 2..5, "range"),
        ("5..1:3", 0..4, "smaller end"),
        ("1..18446744073709551615:3", 0..23, "at most 65536"),
        ("1/2:3", 1..2, "one list"),
        ("2,5,7 100", 9..9, "colon"),
        ("2:", 2..2, "size of a heap"),
    ] {
        let error = Subtraction::parse(text).unwrap_err();
        assert_eq!(error.span(), Some(span), "{text}");
        assert!(error.message().contains(message), "{text}: {error}");
    }
    let note = |text| position(text).reading_note(text);
    assert!(note("1,500:9").unwrap().contains("`1500`"));
    assert!(note("2:1,500").unwrap().contains("2 heaps"));
    assert_eq!(note("1, 500:9"), None);
}
