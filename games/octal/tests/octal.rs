//! Octal games against their bare rules, and against published periods.

use cgt_core::expression::Answer;
use cgt_core::registry::{Position, Sum, WinningMove};
use cgt_core::research::{Column, Row, Settings, Table};
use cgt_core::{Game, Limits, Player, Solver, Store};
use cgt_octal::Octal;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn position(text: &str) -> Octal {
    text.parse().unwrap()
}

fn nimber(solver: &Solver<'_>, code: &str, heap: u64) -> u64 {
    solver
        .value(&position(&format!("{code}:{heap}")))
        .unwrap()
        .as_nimber()
        .unwrap()
}

fn random_codes(count: usize) -> impl Iterator<Item = String> {
    let mut random = Pcg64::seed_from_u64(3);
    (0..count).map(move |_| {
        let length = random.random_range(1..=4);
        let digits: String = (0..length)
            .map(|_| random.random_range('0'..='7'))
            .collect();
        format!("{}.{digits}", if random.random_ratio(1, 5) { 4 } else { 0 })
    })
}

/// The nimbers of the heaps `0..count`, from every move of each.
fn by_every_move(code: &str, count: u64) -> Vec<u64> {
    let mut nimbers: Vec<u64> = Vec::new();
    for size in 0..count {
        let heap = position(&format!("{code}:{size}"));
        let mut reached = vec![false; 4 * size as usize + 2];
        for take in heap.moves(Player::Left) {
            let after = heap.play(Player::Left, take);
            let sum = after
                .heaps()
                .iter()
                .fold(0, |sum, &piece| sum ^ nimbers[piece as usize]);
            if let Some(reached) = reached.get_mut(sum as usize) {
                *reached = true;
            }
        }
        nimbers.push(reached.iter().position(|&reached| !reached).unwrap() as u64);
    }
    nimbers
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<Octal>();
}

#[test]
fn small_heaps_agree_with_the_bare_rules() {
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    for code in random_codes(100) {
        for heaps in ["9", "10", "3,0,6"] {
            let position = position(&format!("{code}:{heaps}"));
            assert_eq!(
                quick.value(&position).unwrap(),
                bare.value(&position).unwrap(),
                "{position}"
            );
        }
    }
}

#[test]
fn periods_and_sparse_spaces_agree_with_trying_every_move() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let known = [
        "0.77", "0.07", "0.6", "0.16", "0.56", "0.127", "0.376", "0.0", "4.0",
    ];
    let known = known.map(|code| (code.to_owned(), 1000));
    for (code, count) in random_codes(120).map(|code| (code, 200)).chain(known) {
        for (heap, expected) in (0..).zip(by_every_move(&code, count)) {
            assert_eq!(nimber(&solver, &code, heap), expected, "{code}:{heap}");
        }
    }
}

#[test]
fn kayles_and_dawsons_kayles_have_their_periods() {
    let store = Store::new();
    let solver = Solver::new(&store);
    assert_eq!(nimber(&solver, "0.77", 40_000), 1);
    for (code, words) in [
        ("0.77", "heap 71 on"),
        ("0.77", "period 12"),
        ("0.07", "period 34"),
    ] {
        let lines = solver
            .explain(&position(&format!("{code}:{}", u64::MAX)))
            .unwrap();
        assert!(lines[1].contains(words), "{lines:?}");
    }
}

#[test]
fn winning_moves_agree_with_trying_every_move() {
    let store = Store::new();
    let solver = Solver::new(&store);
    for code in random_codes(60).chain(["0.77".to_owned()]) {
        let heaps = position(&format!("{code}:401,30"));
        let wins = |take: &_| {
            solver
                .value(&heaps.play(Player::Left, *take))
                .unwrap()
                .is_zero()
        };
        let expected = heaps
            .moves(Player::Left)
            .filter(wins)
            .map(|take| take.to_string());
        let found = Sum::from(Position::new(heaps.clone()))
            .winning_moves(&solver, Player::Left)
            .unwrap();
        assert!(
            found.iter().map(|found| found.name()).eq(expected),
            "{heaps}"
        );
    }
}

#[test]
fn a_huge_heap_has_its_winning_move() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let sum = Sum::from(Position::new(position(
        "0.77:1000000000000000000,1000000000000000003",
    )));
    let WinningMove::Named(found) = sum.winning_move(&solver, Player::Left).unwrap() else {
        panic!("no move was named");
    };
    assert!(found.after().value(&solver).unwrap().is_zero());
}

#[test]
fn the_periodicity_theorem_needs_consecutive_heaps_of_one_code() {
    let proof = |texts: &[&str]| {
        let run: Vec<_> = texts.iter().map(|text| position(text)).collect();
        Octal::prove_period(&run, 12).map(|proof| proof.length())
    };
    assert_eq!(proof(&["0.77:71", "0.77:72"]), Some(97));
    assert_eq!(proof(&["0.77:71", "0.77:73"]), None);
    assert_eq!(proof(&["0.77:71", "0.07:72"]), None);
    assert_eq!(proof(&["0.77:71,1", "0.77:72,1"]), None);
}

#[test]
fn moves_are_named_and_found_by_name() {
    let heaps = position("0.16:1,5");
    let names = heaps.moves(Player::Left).map(|take| {
        let name = heaps.move_name(Player::Left, take);
        assert_eq!(heaps.find_move(Player::Left, &name), Some(take));
        format!("{name} -> {}", heaps.play(Player::Left, take))
    });
    let expected = [
        "take 1 from heap 1 -> 0.16:0,5",
        "take 2 from heap 2 -> 0.16:1,3",
        "take 2 from heap 2 and split 1+2 -> 0.16:1,1,2",
    ];
    assert_eq!(names.collect::<Vec<_>>(), expected);
    assert_eq!(heaps.find_move(Player::Left, "take 1 from heap 2"), None);
}

#[test]
fn codes_are_read_and_errors_point_at_the_place() {
    for (text, written) in [
        (" .770 : 3 4", "0.77:3,4"),
        ("4:9", "4.0:9"),
        ("0.(3)^4:0", "0.3333:0"),
    ] {
        assert_eq!(position(text).to_string(), written);
    }
    for (text, span, message) in [
        ("0.78:3", 3..4, "0 to 7"),
        ("1.7:3", 0..1, "`0.` or `4.`"),
        ("40", 0..2, "`0.` or `4.`"),
        (":3", 0..0, "expected an octal code"),
        ("0.77", 4..4, "colon"),
        ("0.77 40", 4..5, "colon"),
        ("0.77:", 5..5, "size of a heap"),
        ("0.77:5,-1", 7..9, "negative"),
    ] {
        let error = Octal::parse(text).unwrap_err();
        assert_eq!(error.span(), Some(span), "{text}");
        assert!(error.message().contains(message), "{text}: {error}");
    }
}

#[test]
fn the_rows_of_a_table_leave_nothing_in_the_store_or_the_solver() {
    let columns = Column::list("value,outcome").unwrap();
    let table = Table::new(
        "octal",
        "0.77:{n}",
        "1..20000".parse().unwrap(),
        None,
        columns,
    );
    let settings = Settings::new().limits(Limits::new().own_memory_only(true));
    let mut memory = Vec::new();
    let measure = |row: &Row<'_>| {
        if let Ok(Answer::Value(value)) = row.cells()[0] {
            memory.push(value.store().memory_used());
        }
        Ok(())
    };
    let periods = table.unwrap().run(&settings, measure).unwrap();
    assert_eq!(memory[1000], memory[19_999]);
    assert!(periods[0].is_proved());
}
