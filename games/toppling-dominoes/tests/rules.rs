//! Toppling Dominoes against its definition.

use std::collections::HashMap;

use cgt_core::{Game, Player, Sign, Solver, Store, Value};
use cgt_toppling_dominoes::TopplingDominoes;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn position(text: &str) -> TopplingDominoes {
    text.parse().unwrap()
}

fn by_definition<'s>(row: &str, store: &'s Store) -> Value<'s> {
    let mut values = HashMap::new();
    for length in 0..=row.len() {
        for start in 0..=row.len() - length {
            let part = &row[start..start + length];
            let options = |own| -> Vec<Value<'s>> {
                let dominoes = part.match_indices([own, 'e']);
                dominoes
                    .flat_map(|(at, _)| [values[&part[..at]], values[&part[at + 1..]]])
                    .collect()
            };
            let value = store.form(&options('l'), &options('r')).unwrap();
            values.insert(part, value);
        }
    }
    values[row]
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<TopplingDominoes>();
}

#[test]
fn long_rows_agree_with_the_definition() {
    let (store, mut random) = (Store::new(), Pcg64::seed_from_u64(13));
    let solver = Solver::new(&store);
    let (mut pruned, mut negated) = (0, 0);
    for _ in 0..30 {
        let length = random.random_range(1..40);
        let letters = (0..length).map(|_| b"lllrrre".choose(&mut random).copied().map(char::from));
        let text: String = letters.flatten().collect();
        let row = position(&text);
        assert_eq!(
            solver.value(&row).unwrap(),
            by_definition(&text, &store),
            "{row}"
        );
        pruned += row.moves(Player::Left).count() - row.useful_moves(Player::Left).count();
        negated += usize::from(row.normalize().1 == Sign::Negated);
    }
    assert!(pruned > 100 && negated > 5, "{pruned} {negated}");
}

#[test]
fn all_four_images_of_a_row_have_one_normal_form() {
    let normal = |text| position(text).normalize();
    assert_eq!(normal("lrre"), (position("ellr"), Sign::Negated));
    assert_eq!(normal("errl"), (position("ellr"), Sign::Negated));
    assert_eq!(normal("rlle"), (position("ellr"), Sign::Same));
    assert_eq!(
        TopplingDominoes::family("3").unwrap().positions().count(),
        (27 + 9) / 2
    );
}

#[test]
fn a_row_of_one_colour_needs_no_search() {
    let store = Store::new();
    let solver = Solver::new(&store);
    assert_eq!(
        solver.value(&position("r^5000")).unwrap(),
        store.number(-5000)
    );
    assert_eq!(
        solver.value(&position("e^5000")).unwrap(),
        store.nimber(5000)
    );
    assert_eq!(store.stats().positions(), 2);
}

#[test]
fn moves_are_named_by_cell_or_by_number() {
    let row = position("LRRE");
    let moves = row.moves(Player::Left).map(|topple| {
        format!(
            "{} -> {}",
            row.move_name(Player::Left, topple),
            row.play(Player::Left, topple)
        )
    });
    assert!(moves.eq([
        "a1 left -> rre",
        "a1 right -> .",
        "d1 left -> .",
        "d1 right -> lrr"
    ]));
    let find = |name| row.find_move(Player::Right, name);
    assert_eq!(
        row.play(Player::Right, find("3 Left").unwrap()),
        position("e")
    );
    for name in ["a1 left", "0 left", "5 left", "b2 left", "b1", "b1 up"] {
        assert_eq!(find(name), None, "{name}");
    }
}

#[test]
fn errors_point_at_the_place() {
    for (text, span, message) in [
        ("lxr", 1..2, "`l`, `r` or `e`"),
        ("lé", 1..3, "`l`, `r` or `e`"),
        ("lr.rl", 2..3, "one row"),
        ("", 0..0, "expected a row"),
    ] {
        let error = TopplingDominoes::parse(text).unwrap_err();
        assert_eq!(error.span(), Some(span), "{text}");
        assert!(error.message().contains(message), "{text}: {error}");
    }
    let note = |text| position(text).reading_note(text);
    assert!(note("lr rl").is_some() && note("l r r l").is_none());
}
