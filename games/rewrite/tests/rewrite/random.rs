//! Random rules on random boards: every shortcut against the definition.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use cgt_core::game::SearchHints;
use cgt_core::winner::{Search, Technique};
use cgt_core::{Game, Player, Sign, Solver, Store};
use cgt_rewrite::Rewrite;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::naive::{self, Board, Met, NoValue, Rule};
use crate::position;

fn cells(random: &mut Pcg64, symbols: &str, count: usize) -> String {
    (0..count)
        .map(|_| char::from(*symbols.as_bytes().choose(random).unwrap()))
        .collect()
}

fn rules(random: &mut Pcg64) -> Vec<Rule> {
    let read = *["xo.", "xo.", "xo", ".", "x.", "xxoo..#", "xxoo..?"]
        .choose(random)
        .unwrap();
    let written = *["xo.#", "xo.", "#", "#x", "##xo.?"].choose(random).unwrap();
    let rule = |_| {
        let length = *[1, 2, 2, 2, 2, 3, 3].choose(random).unwrap();
        let body = *[0, 0, 0, 0, 1, 1, 2].choose(random).unwrap();
        let sides = [read, written].map(|symbols| {
            let head = random.random_range(0..=length);
            [head, body, length - head].map(|count| cells(random, symbols, count))
        });
        let count = *[0, 0, 0, 1, 1, 2, 3].choose(random).unwrap();
        let directions = ["east", "south", "west", "north", "diagonal"].sample(random, count);
        Rule {
            directions: directions.copied().collect(),
            player: ["", "", "", "left", "right", "either"]
                .choose(random)
                .unwrap(),
            sides,
        }
    };
    let mut rules = Vec::from_iter((0..3).map(rule));
    rules.truncate(*[1, 1, 2, 2, 3].choose(random).unwrap());
    // A partner that is turned through a right angle gives symmetries such as Domineering's.
    if random.random_bool(0.15) {
        let sides = rules.swap_remove(0).sides;
        rules = Vec::from(
            [("left", "south"), ("right", "east")].map(|(player, direction)| Rule {
                player,
                sides: sides.clone(),
                directions: vec![direction],
            }),
        );
    }
    rules
}

/// A few small patches, which may wrap round a side, among holes. Sizes lie on both sides of 64 and
/// of 128 cells.
fn board(random: &mut Pcg64) -> Board {
    let small = [(1, 7), (6, 1), (2, 3), (3, 2), (3, 3), (2, 4), (2, 2)];
    let large = [(8, 8), (9, 10), (2, 64), (1, 70), (12, 11), (140, 1)];
    let sizes = if random.random_bool(0.85) {
        &small[..]
    } else {
        &large
    };
    let (rows, columns) = *sizes.choose(random).unwrap();
    let mut board = vec![vec!['~'; columns]; rows];
    for _ in 0..2 {
        let (top, left) = (
            random.random_range(0..rows),
            random.random_range(0..columns),
        );
        for (place, symbol) in cells(random, "xxxooo....#", 12).chars().enumerate() {
            let width = if rows == 1 { 6 } else { columns.min(3) };
            board[(top + place / width % 6) % rows][(left + place % width) % columns] = symbol;
        }
    }
    board
}

fn with_rules(rules: &[Rule], board: &Board) -> Rewrite {
    let rules = Vec::from_iter(rules.iter().map(Rule::text)).join(";");
    position(&format!("{rules}:{}", naive::text(board)))
}

fn board_of(position: &Rewrite) -> Board {
    let text = position.to_string();
    let rows = text.split_once(": ").unwrap().1.split('|');
    rows.map(|row| row.chars().collect()).collect()
}

#[test]
fn the_moves_are_those_of_the_definition_and_have_their_own_names() {
    let mut random = Pcg64::seed_from_u64(1);
    let (mut moves, mut numbered) = (0, 0);
    for _ in 0..600 {
        let (rules, board) = (rules(&mut random), board(&mut random));
        let start = with_rules(&rules, &board);
        for player in Player::BOTH {
            let options = naive::options(&rules, &board, player);
            let expected = options
                .iter()
                .map(|option| with_rules(&rules, option).to_string());
            let found = start
                .moves(player)
                .map(|mv| start.play(player, mv).to_string());
            assert_eq!(BTreeSet::from_iter(found), expected.collect(), "{start}");
            for mv in start.moves(player) {
                let name = start.move_name(player, mv);
                assert_eq!(
                    start.find_move(player, &name),
                    Some(mv),
                    "{name} in {start}"
                );
                moves += 1;
                numbered += usize::from(name.contains("by rule"));
            }
        }
    }
    assert!(moves > 2000 && numbered > 20, "{moves} {numbered}");
}

#[test]
fn every_shortcut_agrees_with_the_definition() {
    let mut random = Pcg64::seed_from_u64(2);
    let store = Store::new();
    let mut fired = BTreeMap::<&str, usize>::new();
    let mut fire = |shortcut, did: bool| *fired.entry(shortcut).or_default() += usize::from(did);
    for _ in 0..1000 {
        let (rules, board) = (rules(&mut random), board(&mut random));
        let start = with_rules(&rules, &board);
        let solver = Solver::new(&store).threads(1);
        let must_end = solver
            .explain(&start)
            .unwrap()
            .contains(&"Play ends on every board.".into());
        let mut met = Met::new();
        let value = match naive::value(&rules, &board, &store, &mut met) {
            Ok(value) => value,
            Err(NoValue::TooLarge) => continue,
            Err(NoValue::Cycle) => {
                assert!(!must_end, "{start}");
                if naive::has_few_followers(&rules, &board) {
                    let bare = Solver::new(&store).shortcuts(false);
                    let values = [&solver, &bare].map(|it| it.loopy_value(&start).unwrap());
                    assert_eq!(
                        values[0].compare(&values[1], &store),
                        Ok(Some(Ordering::Equal)),
                        "{start}"
                    );
                    fire("cycle", true);
                }
                continue;
            }
        };
        assert_eq!(solver.value(&start).unwrap(), value, "{start}");
        if met.len() == 1 {
            continue;
        }
        fire("end of play", must_end);
        fire("impartial", start.has_impartial_rules());
        fire(
            "all-small",
            start.has_all_small_rules() && !start.has_impartial_rules(),
        );
        assert!(
            !start.has_impartial_rules() || value.as_nimber().is_some(),
            "{start}"
        );
        assert!(
            !start.has_all_small_rules() || value.is_all_small(),
            "{start}"
        );
        for player in Player::BOTH.into_iter().filter(|_| must_end) {
            let search = Search::new(&solver).without(Technique::Values);
            let wins = search.first(&[&start], player).unwrap().wins();
            assert_eq!(wins, value.outcome().unwrap().wins_first(player), "{start}");
        }

        let naive = |part: &Rewrite| naive::value(&rules, &board_of(part), &store, &mut Met::new());
        let (mut parts, mut values) = (Vec::new(), Vec::new());
        start.split(|part| parts.push(part));
        fire("split", parts.len() > 1);
        fire("large board", board.concat().len() > 128);
        for part in parts {
            let own = naive(&part).unwrap();
            let (normal, sign) = part.clone().normalize();
            assert_eq!(
                sign.apply(naive(&normal).unwrap()),
                own,
                "{part} is {normal}"
            );
            assert_eq!(normal.clone().normalize().0, normal);
            let is_own_negative = Rewrite::search_hints().is_own_negative(&part);
            assert!(!is_own_negative || own == -own, "{part}");
            fire(
                "own negative",
                is_own_negative && !start.has_impartial_rules(),
            );
            fire("symmetry", normal != part && sign == Sign::Same);
            fire("negation", sign == Sign::Negated);
            fire(
                "transposition",
                board_of(&normal).len() != board_of(&part).len(),
            );
            fire("key", normal.key().is_some());
            values.push(own);
        }
        assert_eq!(store.sum(values).unwrap(), value, "{start}");
    }
    assert!(
        fired.len() == 11 && fired.values().all(|&count| count >= 10),
        "{fired:?}"
    );
}

#[test]
fn a_family_has_the_value_of_every_filling() {
    let mut random = Pcg64::seed_from_u64(3);
    let store = Store::new();
    let mut reduced = 0;
    for _ in 0..40 {
        let rules = Vec::from_iter(rules(&mut random).iter().map(Rule::text)).join(";");
        let bare = Solver::new(&store).threads(1).shortcuts(false);
        let filling = |code: usize| {
            let [a, b, c, d] = [0, 2, 4, 6].map(|shift| ['x', 'o', '.', '#'][code >> shift & 3]);
            bare.value(&position(&format!("{rules}: {a}{b}|{c}{d}")))
                .map(|own| own.to_string())
        };
        let Ok(all) = (0..256).map(filling).collect::<Result<BTreeSet<_>, _>>() else {
            continue;
        };
        let family = Vec::from_iter(
            Rewrite::family(&format!("{rules}: 2x2"))
                .unwrap()
                .positions(),
        );
        let values = family
            .iter()
            .map(|own| bare.value(own).unwrap().to_string());
        assert_eq!(BTreeSet::from_iter(values), all, "{rules}");
        reduced += usize::from(family.len() < 256);
    }
    assert!(reduced >= 10, "{reduced}");
}
