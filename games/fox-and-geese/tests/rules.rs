//! The rules against a plain model of them, and the text of a board.

use std::collections::BTreeSet;

use cgt_core::{ErrorKind, Game, Player, Solver, Store};
use cgt_fox_and_geese::FoxAndGeese;
use rand::{RngExt, SeedableRng};

fn board(text: &str) -> FoxAndGeese {
    text.parse().unwrap()
}

#[test]
fn it_keeps_the_laws() {
    cgt_core::check::assert_laws::<FoxAndGeese>();
}

/// The texts that a player's steps leave, on a board of characters.
fn steps(cells: &[Vec<char>], piece: char) -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    for (row, column) in
        (0..cells.len()).flat_map(|row| (0..cells[0].len()).map(move |it| (row, it)))
    {
        let rows = [Some(row + 1), row.checked_sub(1).filter(|_| piece == 'o')];
        for to_row in rows
            .into_iter()
            .flatten()
            .filter(|_| cells[row][column] == piece)
        {
            for to_column in [column.wrapping_sub(1), column + 1] {
                if cells.get(to_row).and_then(|it| it.get(to_column)) == Some(&'.') {
                    let mut after = cells.to_vec();
                    (after[row][column], after[to_row][to_column]) = ('.', piece);
                    texts.insert(text(&after));
                }
            }
        }
    }
    texts
}

fn text(cells: &[Vec<char>]) -> String {
    Vec::from_iter(cells.iter().map(String::from_iter)).join("|")
}

#[test]
fn the_moves_are_the_diagonal_steps_until_the_fox_is_past() {
    let (mut random, mut past) = (rand_pcg::Pcg64::seed_from_u64(1), 0);
    for _ in 0..500 {
        let columns = random.random_range(1..=16);
        let rows = random.random_range(1..=128 / columns);
        let fox = (
            random.random_range(0..rows),
            random.random_range(0..columns),
        );
        let mut cell = |row, column| match (row + column + fox.0 + fox.1) % 2 {
            _ if (row, column) == fox => 'o',
            0 if random.random_bool(0.3) => 'x',
            _ => '.',
        };
        let cells: Vec<Vec<char>> = (0..rows)
            .map(|row| (0..columns).map(|it| cell(row, it)).collect())
            .collect();
        let position = board(&text(&cells));
        let found = Player::BOTH.map(|player| {
            BTreeSet::from_iter(
                position
                    .moves(player)
                    .map(|mv| position.play(player, mv).to_string()),
            )
        });
        if columns > 1 && !cells[..fox.0].concat().contains(&'x') {
            assert_eq!(found, [BTreeSet::new(), BTreeSet::from([text(&cells)])]);
            past += 1;
        } else {
            assert_eq!(
                found,
                ['x', 'o'].map(|piece| steps(&cells, piece)),
                "{position}"
            );
        }
    }
    assert!((20..250).contains(&past), "{past}");
}

#[test]
fn symmetry_keeps_the_value_and_saves_positions() {
    for text in ["4x5", "5x6", "x.x..|.x.x.|.....|...o."] {
        let [with, without] = [true, false].map(|shortcuts| {
            let store = Store::new();
            let value = Solver::new(&store)
                .shortcuts(shortcuts)
                .loopy_value(&board(text));
            (value.unwrap(), store.stats().positions())
        });
        assert_eq!(with.0, without.0);
        assert!(with.1 < without.1, "{text}");
    }
}

#[test]
fn a_size_is_the_start_and_bad_boards_are_refused() {
    assert_eq!(board("4x8"), board(".x.x.x.x|........|........|....o..."));
    for (text, kind, message) in [
        ("x.|..", ErrorKind::Input, "no fox"),
        ("o.|.o", ErrorKind::Input, "both a1 and b2"),
        ("x.|o.", ErrorKind::Input, "different colours"),
        ("12x11", ErrorKind::SizeLimit, "128 cells"),
    ] {
        let error = text.parse::<FoxAndGeese>().unwrap_err();
        assert!(
            error.kind() == kind && error.message().contains(message),
            "{error:?}"
        );
    }
}
