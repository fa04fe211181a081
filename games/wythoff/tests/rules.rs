//! Wythoff's game against the definition of a nimber.

use cgt_core::game::Heaps;
use cgt_core::registry::{Position, Sum};
use cgt_core::{BigUint, ErrorKind, Game, Player, Solver, Store};
use cgt_wythoff::Wythoff;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn position(a: u64, b: u64) -> Wythoff {
    format!("{a},{b}").parse().unwrap()
}

fn by_definition(rows: usize, columns: usize) -> Vec<Vec<u64>> {
    let mut nimbers = vec![vec![0; columns]; rows];
    for (a, b) in (0..rows).flat_map(|a| (0..columns).map(move |b| (a, b))) {
        let mut reached = vec![false; 2 * (rows + columns)];
        let row = (0..b).map(|less| (a, less));
        let column = (0..a).map(|less| (less, b));
        let diagonal = (1..=a.min(b)).map(|count| (a - count, b - count));
        for (a, b) in row.chain(column).chain(diagonal) {
            reached[nimbers[a][b] as usize] = true;
        }
        nimbers[a][b] = reached.iter().position(|&reached| !reached).unwrap() as u64;
    }
    nimbers
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<Wythoff>();
}

#[test]
fn tables_of_every_shape_agree_with_the_definition() {
    let store = Store::new();
    // The bits of a long table are used again many times. At 21 and 42 rows, few are to spare.
    for (rows, columns) in [
        (100, 100),
        (2, 500),
        (7, 500),
        (22, 400),
        (43, 400),
        (64, 330),
    ] {
        let expected = by_definition(rows, columns);
        let (exact, growing) = (Solver::new(&store), Solver::new(&store));
        exact
            .value(&position(rows as u64 - 1, columns as u64 - 1))
            .unwrap();
        for (a, row) in (0..).zip(expected) {
            for (b, nimber) in (0..).zip(row) {
                assert_eq!(
                    exact.value(&position(a, b)).unwrap(),
                    store.nimber(nimber),
                    "{a},{b}"
                );
                if (a + b) % 7 == 0 {
                    assert_eq!(
                        growing.value(&position(b, a)).unwrap(),
                        store.nimber(nimber)
                    );
                }
            }
        }
    }
}

#[test]
fn a_long_table_follows_the_pattern_of_its_row() {
    // Beside a heap of 2, the nimbers are 2, 0, 1, and then each is 3 more than the third before.
    let store = Store::new();
    let value = Solver::new(&store).value(&position(300_001, 2)).unwrap();
    assert_eq!(value, store.nimber(300_000));
}

#[test]
fn huge_pairs_are_zero_or_refused_with_a_winning_move() {
    let (store, mut random) = (Store::new(), Pcg64::seed_from_u64(11));
    let solver = Solver::new(&store);
    let golden = |k: u64| (BigUint::from(k) + (BigUint::from(k).pow(2) * 5_u32).sqrt()) / 2_u32;
    let last = 7_046_029_254_386_353_130;
    let ks = (0..200).map(|_| random.random_range(1 << 20..last));
    for k in Vec::from_iter(ks).into_iter().chain([last]) {
        let a = u64::try_from(golden(k)).unwrap();
        let zero = position(a + k, a);
        assert!(solver.value(&zero).unwrap().is_zero(), "{zero}");
        let sum = Sum::from(Position::new(zero));
        assert!(sum.winning_moves(&solver, Player::Left).unwrap().is_empty());

        for [a, b] in [[a, u64::MAX - 1], [random.random(), a + k]] {
            let error = solver.value(&position(a, b)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::SizeLimit);
            let after = error.hint().unwrap().split('`').nth(1).unwrap();
            let [c, d] = *Heaps::parse(after).unwrap().sizes() else {
                panic!("{after}");
            };
            let taken = [a.min(b) - c, a.max(b) - d];
            assert!(taken.contains(&0) || taken[0] == taken[1], "{a},{b}");
            assert!(solver.value(&position(c, d)).unwrap().is_zero(), "{a},{b}");
        }
    }
    assert_eq!(
        solver.value(&position(u64::MAX, 0)).unwrap(),
        store.nimber(u64::MAX)
    );
}

#[test]
fn only_legal_moves_are_found() {
    let find = |name| position(3, 5).find_move(Player::Left, name);
    assert_eq!(find("Take 3 from both heaps"), find("take 3 from both"));
    assert!(find("take 3 from both").is_some());
    for name in [
        "take 4 from both",
        "take 0 from both",
        "take 4 from heap 1",
        "take 1 from heap 3",
    ] {
        assert_eq!(find(name), None, "{name}");
    }
}

#[test]
fn a_position_has_two_heaps() {
    for (text, span, message) in [
        ("3", 1..1, "second heap"),
        ("3,5,7", 4..5, "only two"),
        ("3x5", 0..3, "whole number"),
        ("1,000", 2..5, "thousands"),
        ("", 0..0, "size of a heap"),
    ] {
        let error = Wythoff::parse(text).unwrap_err();
        assert_eq!(error.span(), Some(span), "{text}");
        assert!(error.message().contains(message), "{text}: {error}");
    }
    assert_eq!(Wythoff::family("4").unwrap().positions().count(), 15);
}
