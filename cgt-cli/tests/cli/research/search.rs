//! Searches against brute force.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use cgt_core::{Dyadic, Solver, Store, Value, registry};
use cgt_games as _;

use super::texts;
use crate::common::{fails, json_lines, ok, run};

/// A board game, described without its own enumeration.
struct Boards {
    game: &'static str,
    rows: usize,
    columns: usize,
    /// The letters of the cells. The first does not count towards the size of an example.
    letters: &'static str,
    symmetries: &'static [fn(&str) -> String],
}

fn mirror(board: &str) -> String {
    board
        .split('|')
        .map(|row| row.chars().rev().collect())
        .collect::<Vec<String>>()
        .join("|")
}

fn turn(board: &str) -> String {
    board.chars().rev().collect()
}

fn transpose(board: &str) -> String {
    let column = |at: usize| board.split('|').map(|row| &row[at..=at]).collect();
    (0..board.find('|').unwrap())
        .map(column)
        .collect::<Vec<String>>()
        .join("|")
}

const fn boards(
    game: &'static str,
    [rows, columns]: [usize; 2],
    letters: &'static str,
    symmetries: &'static [fn(&str) -> String],
) -> Boards {
    Boards {
        game,
        rows,
        columns,
        letters,
        symmetries,
    }
}

const DOMINEERING: Boards = boards("domineering", [3, 3], "#.", &[mirror, turn]);
const ALL: [Boards; 7] = [
    DOMINEERING,
    boards("domineering", [2, 4], "#.", &[mirror, turn]),
    boards("clobber", [2, 3], ".xo", &[mirror, turn]),
    boards("clobber", [2, 2], ".xo", &[mirror, transpose]),
    boards("clobber", [1, 6], ".xo", &[mirror]),
    boards("amazons", [2, 2], "#.xo", &[mirror, transpose]),
    boards("toads-and-frogs", [1, 5], ".tf", &[]),
];

impl Boards {
    /// The least board of a board's class.
    fn class(&self, board: &str) -> String {
        let mut class = BTreeSet::from([board.to_owned()]);
        for _ in 0..4 {
            let images = class
                .iter()
                .flat_map(|board| self.symmetries.iter().map(|map| map(board)));
            class.extend(images.collect::<Vec<_>>());
        }
        class.pop_first().unwrap()
    }

    fn size(&self, board: &str) -> usize {
        board
            .matches(|letter| self.letters[1..].contains(letter))
            .count()
    }

    /// Each class, with its value by the rules alone.
    fn solve<'s>(&self, store: &'s Store) -> BTreeMap<String, Value<'s>> {
        let mut boards = vec![String::new()];
        for cell in 0..self.rows * self.columns {
            let bar = if cell > 0 && cell % self.columns == 0 {
                "|"
            } else {
                ""
            };
            let longer = |board| {
                self.letters
                    .chars()
                    .map(move |letter| format!("{board}{bar}{letter}"))
            };
            boards = boards.into_iter().flat_map(longer).collect();
        }
        let (game, solver) = (
            registry::find(self.game).unwrap(),
            Solver::new(store).shortcuts(false),
        );
        let mut classes = BTreeMap::new();
        for board in boards {
            let value = game.parse(&board).unwrap().value(&solver).unwrap();
            assert_eq!(
                *classes.entry(self.class(&board)).or_insert(value),
                value,
                "{board}"
            );
        }
        classes
    }

    /// The class and the value of each hit.
    fn search(&self, options: &str) -> Vec<(String, String)> {
        let Self {
            game,
            rows,
            columns,
            ..
        } = self;
        let hits = json_lines(&format!("search {game} --size {rows}x{columns} {options}"));
        let classes = texts(&hits, "position")
            .into_iter()
            .map(|board| self.class(board));
        classes
            .zip(texts(&hits, "value").into_iter().map(str::to_owned))
            .collect()
    }
}

#[test]
fn a_search_finds_each_class_of_brute_force_once() {
    for boards in ALL {
        let store = Store::new();
        let classes = boards.solve(&store);
        let (positive, negative) = (|g| g > store.zero(), |g| g < store.zero());
        let filters: [(&str, &dyn Fn(_) -> bool); 3] = [
            ("", &|_| true),
            ("--where 'g > 0'", &positive),
            ("--where 'g < 0'", &negative),
        ];
        for (option, keeps) in filters {
            let kept = classes.iter().filter(|&(_, &value)| keeps(value));
            let expected: Vec<_> = kept
                .map(|(class, value)| (class.clone(), value.to_string()))
                .collect();
            let mut found = boards.search(option);
            found.sort();
            assert_eq!(found, expected, "{} {option}", boards.game);
        }
    }
}

#[test]
fn distinct_gives_a_smallest_example_of_each_value() {
    for boards in ALL {
        let mut smallest = BTreeMap::new();
        for (class, value) in boards.solve(&Store::new()) {
            let size = smallest.entry(value.to_string()).or_insert(usize::MAX);
            *size = boards.size(&class).min(*size);
        }
        let found = boards.search("--distinct").into_iter();
        let mut found: Vec<_> = found
            .map(|(class, value)| (value, boards.size(&class)))
            .collect();
        assert!(found.is_sorted_by_key(|&(_, size)| size));
        found.sort();
        assert_eq!(found, Vec::from_iter(smallest), "{}", boards.game);
    }
}

#[test]
fn top_gives_the_highest_scores_and_small_positions_win_ties() {
    let store = Store::new();
    let classes = DOMINEERING.solve(&store);
    let rank = |class: &String| {
        (
            Reverse(classes[class].temperature().unwrap()),
            DOMINEERING.size(class),
        )
    };
    let mut all: Vec<_> = classes.keys().collect();
    all.sort_by_key(|class| rank(class));
    for (option, top) in [("", 1), ("", 25), ("--distinct", 6), ("--distinct", 1000)] {
        let mut seen = BTreeSet::new();
        let kept = all
            .iter()
            .filter(|class| seen.insert(classes[**class].to_string()) || option.is_empty());
        let expected: Vec<(Reverse<Dyadic>, _)> = kept.take(top).map(|class| rank(class)).collect();
        let found =
            DOMINEERING.search(&format!("--maximize 'temperature(g)' --top {top} {option}"));
        assert_eq!(
            found
                .iter()
                .map(|(class, _)| rank(class))
                .collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn a_sample_depends_on_its_seed_alone() {
    let sample = |options| DOMINEERING.search(&format!("--sample 40 {options}"));
    let first = sample("--seed 1 --threads 1");
    assert_eq!(first.iter().collect::<BTreeSet<_>>().len(), 40);
    assert_eq!(first, sample("--seed 1 --threads 3"));
    assert_ne!(first, sample("--seed 2"));
    assert_eq!(
        json_lines("search clobber --size 50 --sample 3 --where 'g == g'").len(),
        3
    );
}

#[test]
fn threads_shortcuts_and_notation_change_no_hit() {
    let line = "search clobber --size 2x3 --where 'g <> 0' --json";
    let hits = ok(&format!("{line} --threads 1"));
    assert_eq!(hits, ok(&format!("{line} --threads 5")));
    assert_eq!(hits, ok(&format!("{line} --no-shortcuts")));
    assert_eq!(
        hits.matches('*').count(),
        ok(&format!("{line} --notation unicode"))
            .matches('∗')
            .count()
    );
}

#[test]
fn every_game_can_be_searched_and_its_hits_read_back() {
    let store = Store::new();
    let solver = Solver::new(&store).shortcuts(false);
    for game in registry::games().unwrap() {
        // Where a position begins with its rules, so does a size.
        let rules = game.examples()[0].split(':').next().unwrap();
        let size = ["2x2".into(), "3".into(), format!("{rules}:6")]
            .into_iter()
            .find(|size| game.family(size).is_ok());
        let hits = json_lines(&format!(
            "search {} --size '{}'",
            game.name(),
            size.unwrap_or_else(|| panic!("{game:?} has no small size"))
        ));
        assert!(hits.len() > 2, "{}", game.name());
        for (position, value) in texts(&hits, "position")
            .into_iter()
            .zip(texts(&hits, "value"))
        {
            assert_eq!(
                game.parse(position)
                    .unwrap()
                    .loopy_value(&solver)
                    .unwrap()
                    .to_string(),
                value
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_store_is_replaced_and_no_hit_is_lost() {
    let line = "search clobber --size 3x5 --sample 10000 --where 'g <> 0' --distinct --json";
    let cramped = run(&format!("{line} --max-memory 26M --verbose"));
    assert_eq!(cramped.code, 0, "{}", cramped.stderr);
    assert!(cramped.stderr.contains("fresh store"), "{}", cramped.stderr);
    assert_eq!(cramped.stdout, ok(line));
}

#[test]
fn bad_searches_say_what_is_wrong() {
    for (options, code, words) in [
        ("--size 4x", 2, "size"),
        ("--size 0x3", 2, "at least 1"),
        ("--size 8x8", 3, "--sample"),
        ("--size 100000x100000", 3, "at most"),
        ("--size 2x2 --where 'temprature(g) > 1'", 2, "temperature"),
        ("--size 2x2 --where 'h > 1'", 2, "`h`"),
        ("--size 2x2 --where 'mean(g)'", 2, "a condition"),
        (
            "--size 2x2 --where 'atomic_weight(g) > 0'",
            2,
            "is_all_small",
        ),
        ("--size 2x2 --maximize g", 2, "only numbers"),
        ("--size 2x2 --show temprature", 2, "temperature"),
        ("--size 2x2 --top 3", 2, "--maximize"),
        ("--size 2x2 --shard 0/4", 2, "from 1"),
        ("--size 2x2 --shard 5/4", 2, "from 1"),
        ("--size 2x2 --resume", 2, "--out"),
        (
            "--size 7x7 --where 'g == *9' --timeout 0.2",
            3,
            "--out FILE",
        ),
    ] {
        let message = fails(&format!("search domineering {options}"), code);
        assert!(message.contains(words), "{options}: {message}");
    }
}
