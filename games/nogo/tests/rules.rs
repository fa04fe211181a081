//! NoGo against its definition.

use std::collections::HashMap;

use cgt_core::{Game, Player, Sign, Solver, Store, Value};
use cgt_nogo::NoGo;
use rand::{RngExt, SeedableRng};

/// The text of a board, whose rows are all followed by `|`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Naive {
    text: Vec<u8>,
    width: usize,
}

impl Naive {
    /// The stones from which no path through their own colour leads to an empty cell.
    fn captured(&self) -> Vec<usize> {
        let cells = 0..self.text.len();
        let mut reached = Vec::from_iter(self.text.iter().map(|&cell| cell == b'.'));
        let mut waiting = Vec::from_iter(cells.clone().filter(|&at| reached[at]));
        while let Some(at) = waiting.pop() {
            for next in [1, self.width]
                .map(|by| [at + by, at.wrapping_sub(by)])
                .concat()
            {
                let is_stone = matches!(self.text.get(next), Some(b'x' | b'o'));
                if is_stone && !reached[next] && [b'.', self.text[next]].contains(&self.text[at]) {
                    reached[next] = true;
                    waiting.push(next);
                }
            }
        }
        Vec::from_iter(cells.filter(|&at| self.text[at].is_ascii_lowercase() && !reached[at]))
    }

    fn options(&self, stone: u8) -> Vec<Self> {
        let empty = (0..self.text.len()).filter(|&at| self.text[at] == b'.');
        let placed = empty.map(|at| {
            let mut after = self.clone();
            after.text[at] = stone;
            after
        });
        placed.filter(|after| after.captured().is_empty()).collect()
    }

    fn value<'s>(&self, store: &'s Store, known: &mut HashMap<Self, Value<'s>>) -> Value<'s> {
        if let Some(&value) = known.get(self) {
            return value;
        }
        let [left, right] = [b'x', b'o'].map(|stone| {
            let options = self.options(stone);
            Vec::from_iter(options.iter().map(|after| after.value(store, known)))
        });
        let value = store.form(&left, &right).unwrap();
        known.insert(self.clone(), value);
        value
    }

    fn parse(&self) -> cgt_core::Result<NoGo> {
        str::from_utf8(&self.text).unwrap().parse()
    }
}

fn parts(board: &NoGo) -> Vec<NoGo> {
    let mut parts = Vec::new();
    board.split(|part| parts.push(part));
    parts
}

#[test]
fn keeps_the_laws() {
    cgt_core::check::assert_laws::<NoGo>();
}

#[test]
fn a_group_with_no_liberty_is_pointed_at() {
    for (text, cell, at) in [
        ("x", "a1", 0),
        ("..x|.xO|..x", "c2", 6),
        ("…xo#", "e1", 4),
        ("\tx\nx\tW", "b2", 5),
    ] {
        let error = text.parse::<NoGo>().unwrap_err();
        assert_eq!(
            error.message(),
            format!("the group at {cell} has no liberty")
        );
        assert_eq!(error.span(), Some(at..at + 1), "{text}");
    }
}

#[test]
fn a_family_has_the_legal_boards_only() {
    let boards = NoGo::family("3").unwrap();
    let texts = Vec::from_iter(boards.positions().map(|board| board.to_string()));
    let legal = [
        "...", "x..", "o..", ".x.", "xx.", ".o.", "oo.", "x.x", "o.x", "o.o",
    ];
    assert_eq!(texts, legal);
}

#[test]
fn random_boards_have_the_moves_and_the_values_of_the_definition() {
    let (mut random, store) = (rand_pcg::Pcg64::seed_from_u64(1), Store::new());
    let solver = Solver::new(&store).threads(1);
    let mut fired = HashMap::<_, usize>::new();
    for round in 0..420 {
        let sizes = [(1, 12), (9, 2), (3, 4), (4, 4), (4, 5), (8, 9), (11, 13)];
        let (rows, columns) = sizes[round % sizes.len()];
        let width = columns + 1;
        let mix: &[u8] = [&b"xxxooo#"[..], b"xxxxxxxxoo#", b"oooooooooo#", b"xxxxo"][round % 4];
        let mut text = Vec::from_iter((1..=rows * width).map(|end| match end % width {
            0 => b'|',
            _ => mix[random.random_range(0..mix.len())],
        }));
        for _ in 0..if rows * columns > 64 { 5 } else { 6 } {
            text[random.random_range(0..rows) * width + random.random_range(0..columns)] = b'.';
        }
        let mut naive = Naive { text, width };
        let captured = naive.captured();
        let refused_at = naive.parse().err().map(|error| error.span().unwrap().start);
        assert_eq!(refused_at, captured.first().copied());
        captured.into_iter().for_each(|at| naive.text[at] = b'#');

        let board = naive.parse().unwrap();
        for (player, stone) in [(Player::Left, b'x'), (Player::Right, b'o')] {
            let options = board.moves(player).map(|mv| Ok(board.play(player, mv)));
            let expected = naive.options(stone);
            assert!(options.eq(expected.iter().map(Naive::parse)), "{board}");
        }
        let value = naive.value(&store, &mut HashMap::new());
        assert_eq!(solver.value(&board), Ok(value), "{board}");

        for shortcut in shortcuts(&board, rows * columns) {
            *fired.entry(shortcut).or_default() += 1;
        }
    }
    assert!(
        fired.len() == 8 && fired.values().all(|&count| count >= 3),
        "{fired:?}"
    );
}

/// The shortcuts that apply to a board with so many cells.
fn shortcuts(board: &NoGo, cells: usize) -> impl Iterator<Item = &'static str> {
    let parts = parts(board);
    let count = |board: &NoGo, of: &[char]| board.to_string().matches(of).count();
    let total = |of: &[char]| parts.iter().map(|part| count(part, of)).sum::<usize>();
    let (empty, stones) = (&['.'][..], &['x', 'o'][..]);
    let normal = |part: &NoGo| part.clone().normalize();
    let is_counted = |part: &NoGo| {
        let store = Store::new();
        Solver::new(&store).threads(1).value(part).unwrap();
        count(part, empty) > 2 && store.stats().positions() == 1
    };
    let shrinks = |part: &NoGo| count(&normal(part).0, stones) < count(part, stones);
    [
        ("split in one word", parts.len() > 1 && cells <= 64),
        (
            "split in two",
            parts.len() > 1 && (65..=128).contains(&cells),
        ),
        ("split in more", parts.len() > 1 && cells > 128),
        ("safe group copied", total(empty) > count(board, empty)),
        (
            "loose ends",
            total(empty) == count(board, empty) && total(stones) < count(board, stones),
        ),
        ("repeated lines", parts.iter().any(shrinks)),
        (
            "negated",
            parts.iter().any(|part| normal(part).1 == Sign::Negated),
        ),
        ("territory", parts.iter().any(is_counted)),
    ]
    .into_iter()
    .filter_map(|(name, applies)| applies.then_some(name))
}

#[test]
fn a_group_joins_the_regions_that_it_touches_unless_it_is_safe() {
    let count = |text: &str| parts(&text.parse().unwrap()).len();
    assert_eq!(count("..xo.."), 2);
    assert_eq!(count("..xxx..|###.###"), 1);
    assert_eq!(count("..xxx..|###.o##"), 2);
}

#[test]
fn large_boards_with_small_parts_are_solved() {
    let store = Store::new();
    let solver = Solver::new(&store).threads(1);
    for (text, value) in [
        ("(x.)^5000", 4999),
        ("(o.o.#)^3000", -3000),
        (".(x)^999.", 1),
    ] {
        let found = solver.value(&text.parse::<NoGo>().unwrap());
        assert_eq!(found, Ok(store.number(value)), "{text}");
    }
}

#[test]
fn the_measures_are_of_the_cells_in_play() {
    let [cells, is_connected] = NoGo::measures().try_into().unwrap();
    let of = |text: &str| [&cells, &is_connected].map(|measure| measure.of(&text.parse().unwrap()));
    assert_eq!([of(".xo."), of("x.#|##.")], [[4, 1], [3, 0]]);
}
