//! Partizan subtraction against its bare rules.

use cgt_core::{ErrorKind, Game, Solver, Store};
use cgt_partizan_subtraction::PartizanSubtraction;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn position(text: &str) -> PartizanSubtraction {
    text.parse().unwrap()
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<PartizanSubtraction>();
}

#[test]
fn sequences_and_their_periods_agree_with_the_bare_rules() {
    let (store, mut random) = (Store::new(), Pcg64::seed_from_u64(7));
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    let mut proved = 0;
    for _ in 0..150 {
        let [left, right] = [(); 2].map(|()| {
            let members = 0..random.random_range(1..4);
            Vec::from_iter(members.map(|_| random.random_range(1..6).to_string())).join(",")
        });
        for heap in 0..=50 {
            let heap = position(&format!("{left}/{right}:{heap}"));
            assert_eq!(
                quick.value(&heap).unwrap(),
                bare.value(&heap).unwrap(),
                "{heap}"
            );
        }
        let lines = quick.explain(&position(&format!("{left}/{right}:50")));
        proved += usize::from(left != right && !lines.unwrap().is_empty());
    }
    assert!((10..140).contains(&proved), "{proved}");
}

#[test]
fn exchanging_the_lists_negates_the_value_with_no_new_work() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let value = solver.value(&position("1,2/1,3:200")).unwrap();
    assert_eq!(value.birthday().unwrap(), 68_u32.into());
    let before = store.stats().positions();
    assert_eq!(solver.value(&position("1,3/1,2:200")).unwrap(), -value);
    assert_eq!(store.stats().positions(), before);
}

#[test]
fn a_huge_heap_is_answered_only_with_a_period() {
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    assert_eq!(
        quick
            .value(&position("1,3/1,5:1000000000000000001"))
            .unwrap(),
        bare.value(&position("1,3/1,5:41")).unwrap()
    );
    let error = quick.value(&position("1/:1000000000")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::SizeLimit);
    assert!(error.message().contains("1048576"), "{error}");
    assert_eq!(
        quick.value(&position("2/:20001")).unwrap(),
        store.number(10_000)
    );
}

#[test]
fn sets_are_read_and_errors_point_at_the_place() {
    assert_eq!(position("{3, 1} / {2,2} : 4 5").to_string(), "1,3/2:4,5");
    assert_eq!(position("{}/1..2:4").to_string(), "/1,2:4");
    for (text, span, message) in [
        ("1,2:3", 0..3, "slash"),
        ("1/2/3:3", 3..4, "one slash"),
        ("/:3", 0..1, "expected the numbers"),
        ("1/0:3", 2..3, "at least 1"),
        ("1/2,000:3", 4..7, "thousands"),
        ("1/2", 3..3, "colon"),
    ] {
        let error = PartizanSubtraction::parse(text).unwrap_err();
        assert_eq!(error.span(), Some(span), "{text}");
        assert!(error.message().contains(message), "{text}: {error}");
    }
}
