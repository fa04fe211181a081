//! Every game crate is in the registry, and the grid games' shortcuts agree with their rules.

use std::path::Path;

use cgt_core::{Solver, Store, registry};
use cgt_games as _;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

#[test]
fn every_folder_is_a_registered_game() {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .unwrap()
        .read_dir()
        .unwrap()
        .map(Result::unwrap);
    let mut names: Vec<String> = folders
        .filter(|folder| folder.path().join("Cargo.toml").exists() && folder.file_name() != "all")
        .map(|folder| folder.file_name().into_string().unwrap())
        .collect();
    names.sort();
    let registered: Vec<&str> = registry::games()
        .unwrap()
        .iter()
        .map(|game| game.name())
        .collect();
    assert_eq!(registered, names);
}

/// Each game with its empty cell, the other cells, and how many of those the bare rules can afford.
const GRID_GAMES: [(&str, char, &[char], usize); 2] = [
    ("domineering", '#', &['.'], 20),
    ("clobber", '.', &['x', 'o'], 11),
];

#[test]
fn shortcuts_agree_with_the_bare_rules_on_boards_of_every_size() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(2);
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    let sizes = [
        (4, 4),
        (5, 5),
        (3, 7),
        (7, 3),
        (2, 11),
        (4, 6),
        (1, 14),
        (6, 6),
        (9, 9),
        (12, 12),
    ];
    for (name, empty, pieces, most) in GRID_GAMES {
        for (rows, columns) in sizes.into_iter().cycle().take(150) {
            // A random walk, so that the cells hang together.
            let mut cells = vec![vec![empty; columns]; rows];
            let (mut row, mut column) = (
                random.random_range(0..rows),
                random.random_range(0..columns),
            );
            for _ in 0..200 {
                if cells.concat().iter().filter(|&&cell| cell != empty).count() < most {
                    cells[row][column] = *pieces.choose(&mut random).unwrap();
                }
                let (place, end) = if random.random() {
                    (&mut row, rows)
                } else {
                    (&mut column, columns)
                };
                *place = place
                    .saturating_add_signed(*[-1, 1].choose(&mut random).unwrap())
                    .min(end - 1);
            }
            let text = cells
                .iter()
                .map(String::from_iter)
                .collect::<Vec<_>>()
                .join("|");
            let position = registry::find(name).unwrap().parse(&text).unwrap();
            assert_eq!(
                position.value(&quick).unwrap(),
                position.value(&bare).unwrap(),
                "{name} {text}"
            );
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_form() {
    for (name, text) in [
        ("domineering", "4x6"),
        ("domineering", "2x13"),
        ("clobber", "3x4"),
        ("clobber", "(xo)^11"),
    ] {
        let position = registry::find(name).unwrap().parse(text).unwrap();
        let forms = [1, 2, 3, 16].map(|threads| {
            let store = Store::new();
            position
                .value(&Solver::new(&store).threads(threads))
                .unwrap()
                .to_dag()
                .unwrap()
        });
        assert!(forms.iter().all(|form| *form == forms[0]), "{name} {text}");
    }
}
