//! Konane against its definition.

use std::collections::{BTreeMap, HashMap};

use cgt_core::{Game, Player, Sign, Solver, Store, Value};
use cgt_konane::Konane;
use rand::{RngExt, SeedableRng};

/// What is on each cell that is not blocked, by row and column.
type Cells = BTreeMap<(i32, i32), char>;

fn naive_options(cells: &Cells, own: char, other: char) -> Vec<Cells> {
    let mut options = Vec::new();
    for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
        for (&start, _) in cells.iter().filter(|&(_, &stone)| stone == own) {
            let (mut at, mut before) = (start, cells);
            loop {
                let [over, to] = [1, 2].map(|steps| (at.0 + steps * down, at.1 + steps * right));
                if before.get(&over) != Some(&other) || before.get(&to) != Some(&'.') {
                    break;
                }
                let mut after = before.clone();
                after.extend([(at, '.'), (over, '.'), (to, own)]);
                options.push(after);
                (at, before) = (to, options.last().unwrap());
            }
        }
    }
    options
}

fn naive_value<'s>(
    cells: &Cells,
    store: &'s Store,
    known: &mut HashMap<Cells, Value<'s>>,
) -> Value<'s> {
    if let Some(&value) = known.get(cells) {
        return value;
    }
    let [left, right] = [('x', 'o'), ('o', 'x')].map(|(own, other)| {
        let options = naive_options(cells, own, other);
        Vec::from_iter(options.iter().map(|after| naive_value(after, store, known)))
    });
    let value = store.form(&left, &right).unwrap();
    known.insert(cells.clone(), value);
    value
}

fn board((rows, columns): (i32, i32), cells: &Cells) -> Konane {
    let symbol = |cell| cells.get(&cell).unwrap_or(&'#');
    let row = |row| String::from_iter((0..columns).map(|column| symbol((row, column))));
    let text = Vec::from_iter((0..rows).map(row)).join("|");
    text.parse().unwrap()
}

fn parts(board: &Konane) -> Vec<Konane> {
    let mut parts = Vec::new();
    board.split(|part| parts.push(part));
    parts
}

fn count(boards: &[Konane], symbols: &[char]) -> usize {
    let in_one = |board: &Konane| board.to_string().matches(symbols).count();
    boards.iter().map(in_one).sum()
}

#[test]
fn keeps_the_laws() {
    cgt_core::check::assert_laws::<Konane>();
}

#[test]
fn a_size_is_a_chequered_board_with_two_cells_empty() {
    for (size, text) in [
        ("4x4", "xoxo|oxox|x..o|oxox"),
        ("4x5", "xoxox|oxoxo|x..ox|oxoxo"),
        ("1x5", "x..ox"),
        ("4x1", "x|.|.|o"),
        ("1x1", "."),
        ("0x3", "#"),
    ] {
        assert_eq!(size.parse::<Konane>().unwrap().to_string(), text);
    }
}

#[test]
fn a_stone_may_stop_after_any_jump_and_never_turns() {
    let board: Konane = "xo.o.|..o..|.....".parse().unwrap();
    let name = |mv| board.move_name(Player::Left, mv);
    let names = Vec::from_iter(board.moves(Player::Left).map(name));
    assert_eq!(names, ["a1-c1", "a1-e1"]);
    assert_eq!(board.find_move(Player::Left, "A1 E1"), Some((0, 4)));
    assert_eq!(board.find_move(Player::Left, "a1-c3"), None);
}

#[test]
fn random_boards_have_the_moves_and_the_values_of_the_definition() {
    let (mut random, store) = (rand_pcg::Pcg64::seed_from_u64(1), Store::new());
    let solver = Solver::new(&store).threads(1);
    // For boards of one word, of two, and of more: split, dead stones, unused cells, negated.
    let mut fired = [[0; 4]; 3];
    for round in 0..320 {
        let sizes = [
            (1, 16),
            (14, 1),
            (3, 5),
            (4, 4),
            (6, 7),
            (8, 10),
            (9, 15),
            (1, 130),
        ];
        let (rows, columns) = sizes[round % sizes.len()];
        let mut cells = Cells::new();
        for cell in (0..rows * columns).map(|cell| (cell / columns, cell % columns)) {
            cells.extend((round % 3 == 0 || random.random_ratio(9, 10)).then_some((cell, '.')));
        }
        for _ in 0..2 {
            let mut at = (
                random.random_range(0..rows),
                random.random_range(0..columns),
            );
            for stone in 0..5 {
                let is_left = (stone % 2 == 0) != random.random_ratio(1, 5);
                cells.insert(at, if is_left { 'x' } else { 'o' });
                match random.random_range(0..rows + columns - 2) < rows - 1 {
                    true => at.0 = (at.0 + random.random_range(1..5) / 4 + 1) % rows,
                    false => at.1 = (at.1 + random.random_range(1..5) / 4 + 1) % columns,
                }
            }
        }
        let whole = board((rows, columns), &cells);
        for (player, own, other) in [(Player::Left, 'x', 'o'), (Player::Right, 'o', 'x')] {
            let options = whole.moves(player).map(|mv| whole.play(player, mv));
            let naive = naive_options(&cells, own, other).into_iter();
            let naive = naive.map(|after| board((rows, columns), &after));
            assert!(options.eq(naive), "{whole}");
        }
        let value = naive_value(&cells, &store, &mut HashMap::new());
        assert_eq!(solver.value(&whole), Ok(value), "{whole}");

        let (parts, whole) = (parts(&whole), [whole]);
        let has_fewer = |symbols| (1..count(&whole, symbols)).contains(&count(&parts, symbols));
        let is_negated = |part: &Konane| part.clone().normalize().1 == Sign::Negated;
        let events = [
            parts.len() > 1,
            has_fewer(&['x', 'o']),
            has_fewer(&['.']),
            parts.iter().any(is_negated),
        ];
        for (count, event) in fired[(rows * columns - 1) as usize / 64]
            .iter_mut()
            .zip(events)
        {
            *count += usize::from(event);
        }
    }
    assert!(fired.iter().flatten().all(|&count| count >= 5), "{fired:?}");
}

#[test]
fn stones_that_can_meet_across_a_gap_stay_together() {
    let count = |text: &str| parts(&text.parse().unwrap()).len();
    assert_eq!(count("xo..xo"), 1);
    assert_eq!(count("xo.xxx.ox"), 2);
    // The jumps along the two rows touch, but share no cell.
    assert_eq!(count("xo.|xo."), 2);
}

#[test]
fn large_boards_with_small_parts_are_solved() {
    let store = Store::new();
    let solver = Solver::new(&store).threads(1);
    for (text, value) in [
        ("(xo.#)^5000", 5000),
        // Each pair is a star, but for those at the left edge.
        ("((xo......)^21|((.)^168|)^5)^3", 3),
        ("(x)^200o.", 1),
        ("(oox.ooo)^100", -100),
    ] {
        let found = solver.value(&text.parse::<Konane>().unwrap());
        assert_eq!(found, Ok(store.number(value)), "{text}");
    }
}

#[test]
fn the_measures_are_of_the_cells_in_play() {
    let [cells, is_connected] = Konane::measures().try_into().unwrap();
    let of = |text: &str| [&cells, &is_connected].map(|measure| measure.of(&text.parse().unwrap()));
    assert_eq!([of("x.o"), of("x#|#.")], [[3, 1], [2, 0]]);
}
