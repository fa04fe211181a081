//! Cram against its definition.

use std::collections::{BTreeSet, HashMap};

use cgt_core::{Game, Player, Sign, Solver, Store};
use cgt_cram::Cram;
use rand::{RngExt, SeedableRng};

/// The free cells, as rows and columns.
type Cells = BTreeSet<(usize, usize)>;

fn naive_nimber(cells: &Cells, known: &mut HashMap<Cells, u64>) -> u64 {
    if let Some(&nimber) = known.get(cells) {
        return nimber;
    }
    let mut options = BTreeSet::new();
    for &(row, column) in cells {
        for other in [(row + 1, column), (row, column + 1)] {
            if cells.contains(&other) {
                let rest = cells - &Cells::from([(row, column), other]);
                options.insert(naive_nimber(&rest, known));
            }
        }
    }
    let mex = (0..).find(|nimber| !options.contains(nimber)).unwrap();
    known.insert(cells.clone(), mex);
    mex
}

fn board(rows: usize, columns: usize, cells: &Cells) -> Cram {
    let symbol = |cell| if cells.contains(&cell) { '.' } else { '#' };
    let row = |row| String::from_iter((0..columns).map(|column| symbol((row, column))));
    let text = Vec::from_iter((0..rows).map(row)).join("|");
    text.parse().unwrap()
}

/// The nimber of a board, and how many positions were solved for it.
fn solve(board: &Cram) -> (u64, u64) {
    let store = Store::new();
    let value = Solver::new(&store).threads(1).value(board).unwrap();
    (value.as_nimber().unwrap(), store.stats().positions())
}

#[test]
fn keeps_the_laws() {
    cgt_core::check::assert_laws::<Cram>();
}

#[test]
fn a_domino_is_named_from_either_end() {
    let board: Cram = "#.|..".parse().unwrap();
    let name = |mv| board.move_name(Player::Left, mv);
    let names = Vec::from_iter(board.moves(Player::Left).map(name));
    assert_eq!(names, ["a2-b2", "b1-b2"]);
    assert_eq!(board.find_move(Player::Right, "B2 b1"), Some((1, 3)));
    assert_eq!(board.find_move(Player::Right, "a1-b1"), None);
}

#[test]
fn random_boards_have_the_nimbers_of_the_definition() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let (mut split, mut turned, mut mirrored) = (0, 0, 0);
    for round in 0..300 {
        let sizes = [(3, 4), (4, 4), (3, 5), (5, 4), (9, 9), (12, 13)];
        let (rows, columns) = sizes[round % sizes.len()];
        let mut cells = Cells::new();
        let mut at = (rows / 2, columns / 2);
        while cells.len() < 10 {
            let mut near = |at: usize, size| random.random_range(at.max(1) - 1..(at + 2).min(size));
            at = (near(at.0, rows), near(at.1, columns));
            cells.insert(at);
            if round % 5 < 2 {
                cells.insert((rows - 1 - at.0, columns - 1 - at.1));
            }
        }
        let board = board(rows, columns, &cells);
        let (nimber, positions) = solve(&board);
        assert_eq!(nimber, naive_nimber(&cells, &mut HashMap::new()), "{board}");

        let mut parts = Vec::new();
        board.split(|part| parts.push(part));
        split += usize::from(parts.len() > 1);
        let is_turned = |part: &Cram| part.clone().normalize() != (part.clone(), Sign::Same);
        turned += usize::from(parts.iter().any(is_turned));
        let has_many_moves = board.moves(Player::Left).count() > 4;
        mirrored += usize::from(parts.len() == 1 && has_many_moves && positions == 1);
    }
    let counts = [split, turned, mirrored];
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

#[test]
fn large_boards_that_can_be_mirrored_need_no_search() {
    for text in ["200x300", "((.)^21|)^10(.)^10#(.)^10(|(.)^21)^10"] {
        assert_eq!(solve(&text.parse().unwrap()), (0, 1), "{text}");
    }
}

#[test]
fn paths_have_the_nimbers_of_dawsons_kayles() {
    let mut nimbers = vec![0, 0];
    for length in 2..=190 {
        let options = (0..=length - 2).map(|left| nimbers[left] ^ nimbers[length - 2 - left]);
        let options = BTreeSet::from_iter(options);
        nimbers.push((0..).find(|nimber| !options.contains(nimber)).unwrap());
    }
    let store = Store::new();
    let solver = Solver::new(&store).threads(1);
    for (length, &nimber) in nimbers.iter().enumerate().skip(23) {
        let corner = (0..length).map(|at| (11_usize.saturating_sub(at), at.saturating_sub(11)));
        let strip = format!("1x{length}").parse().unwrap();
        let corner = (length % 7 == 2).then(|| board(12, length - 11, &corner.collect()));
        for path in corner.into_iter().chain([strip]) {
            assert_eq!(solver.value(&path), Ok(store.nimber(nimber)), "{path}");
        }
    }
    assert!(solve(&"1x100000".parse().unwrap()).1 < 100);
}

#[test]
fn a_large_tree_or_ring_is_not_taken_for_a_path() {
    let store = Store::new();
    let solver = Solver::new(&store).threads(1);
    let tree = "(.)^12|.#.(#)^9(|.(#)^11)^9";
    let with_ring = "(.)^12|..(#)^10(|.(#)^11)^9";
    for text in [tree, with_ring] {
        let board: Cram = text.parse().unwrap();
        let after = |mv| solver.value(&board.play(Player::Left, mv)).unwrap();
        let options = Vec::from_iter(board.moves(Player::Left).map(after));
        assert_eq!(
            solver.value(&board),
            store.form(&options, &options),
            "{board}"
        );
        assert!(solve(&board).1 > 30, "{board}");
    }
}

#[test]
fn the_measures_are_of_the_cells_in_play() {
    let [cells, is_connected] = Cram::measures().try_into().unwrap();
    let of = |text: &str| [&cells, &is_connected].map(|measure| measure.of(&text.parse().unwrap()));
    assert_eq!([of("2x3"), of(".#|#.")], [[6, 1], [2, 0]]);
}
