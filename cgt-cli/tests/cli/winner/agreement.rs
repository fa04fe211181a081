//! However it is set up, the search agrees with the outcome of the exact value.

use cgt_core::registry::{self, Position, Sum};
use cgt_core::winner::{Search, Technique};
use cgt_core::{Player, Solver, Store};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::short_games::short_games;

pub(crate) fn position(game: &str, text: &str) -> Position {
    registry::find(game).unwrap().parse(text).unwrap()
}

/// The position after up to `most` random moves by either player.
pub(crate) fn wander(mut position: Position, most: usize, random: &mut Pcg64) -> Position {
    for _ in 0..random.random_range(0..=most) {
        let moves: Vec<_> = Player::BOTH
            .iter()
            .flat_map(|&player| position.moves(player))
            .collect();
        if let Some(next) = moves.choose(random) {
            position = next.after().clone();
        }
    }
    position
}

pub(crate) fn example(random: &mut Pcg64) -> Position {
    let game = *short_games().choose(random).unwrap();
    wander(
        game.parse(game.examples().choose(random).unwrap()).unwrap(),
        3,
        random,
    )
}

pub(crate) fn board(
    game: &str,
    rows: usize,
    columns: usize,
    cells: &str,
    random: &mut Pcg64,
) -> Position {
    let cells: Vec<char> = cells.chars().collect();
    let mut row = |_| {
        (0..columns)
            .map(|_| cells.choose(random).unwrap())
            .collect::<String>()
    };
    position(game, &(0..rows).map(&mut row).collect::<Vec<_>>().join("|"))
}

pub(crate) fn value(store: &Store, random: &mut Pcg64) -> Position {
    let texts = [
        "0", "*", "*2", "*5", "^", "v*", "v2", "1", "-1/2", "1/8*", "+-1", "{2|-1/2}", "Tiny(1)",
    ];
    let value = store.parse(texts.choose(random).unwrap()).unwrap();
    Position::from_value(if random.random() { value } else { -value }).unwrap()
}

/// The sum with its mean taken off, which is as close a call as can be.
pub(crate) fn close_call(mut parts: Vec<Position>, exact: &Solver<'_>) -> Sum {
    let mean = Sum::new(parts.clone())
        .value(exact)
        .unwrap()
        .mean()
        .unwrap();
    parts.push(Position::from_value(exact.store().number(-mean)).unwrap());
    Sum::new(parts)
}

/// Checks the answers of each search, and that its moves are legal and win. Returns their nodes
/// below the root.
pub(crate) fn check(sum: &Sum, exact: &Solver<'_>, searches: &[Search<'_, '_>]) -> u64 {
    let outcome = |sum: &Sum| sum.value(exact).unwrap().outcome().unwrap();
    let expected = outcome(sum);
    let mut nodes = 0;
    for (index, search) in searches.iter().enumerate() {
        for player in Player::BOTH {
            let verdict = search.first(&sum.searchable(), player).unwrap();
            assert_eq!(
                verdict.wins(),
                expected.wins_first(player),
                "{sum}, {player}, search {index}"
            );
            nodes += verdict.nodes() - 1;
            if let Some(found) = verdict.winning_move() {
                let mv = sum.move_of(found).unwrap();
                assert!(
                    sum.moves_in(mv.part(), player).any(|legal| legal == mv),
                    "{sum}: {found:?}"
                );
                assert!(
                    !outcome(&sum.play(&mv)).wins_first(player.opponent()),
                    "{sum}: {found:?}"
                );
            }
        }
        assert_eq!(
            sum.outcome(search).unwrap(),
            expected,
            "{sum}, search {index}"
        );
    }
    nodes
}

/// Runs `test` with an exact solver, and searches on one thread and three, with tables large and tiny.
fn with_searches(test: impl FnOnce(&Solver<'_>, &[Search<'_, '_>])) {
    let store = Store::new();
    let [one, three] = [1, 3].map(|threads| Solver::new(&store).threads(threads));
    let searches = [
        Search::new(&one),
        // Parts that are small enough to check would otherwise seldom be played out in a sum.
        Search::new(&three).without(Technique::Terms),
        Search::new(&one).without(Technique::Terms).table_size(256),
        Search::new(&three).table_size(256),
    ];
    test(&one, &searches);
}

#[test]
fn every_game_with_and_without_values() {
    let mut random = Pcg64::seed_from_u64(1);
    let store = Store::new();
    let [solver, bare] = [true, false].map(|on| Solver::new(&store).threads(3).shortcuts(on));
    let played_out = || Search::new(&solver).without(Technique::Values);
    let searches = [
        Search::new(&solver),
        played_out(),
        played_out().table_size(4096),
        Search::new(&bare),
    ];
    for game in short_games() {
        for text in game.examples() {
            for _ in 0..4 {
                let sum = wander(game.parse(text).unwrap(), 4, &mut random).into();
                check(&sum, &bare, &searches);
            }
        }
    }
}

#[test]
fn domineering_boards_that_need_the_bounds() {
    let mut random = Pcg64::seed_from_u64(2);
    with_searches(|exact, searches| {
        let mut nodes = 0;
        for (rows, columns) in [(5, 5), (4, 6), (6, 4), (3, 8), (2, 13), (13, 2)].repeat(8) {
            let board = board("domineering", rows, columns, "......#", &mut random);
            nodes += check(&close_call(vec![board], exact), exact, searches);
        }
        assert!(nodes > 200, "{nodes} nodes are too few to test the search");
    });
}

#[test]
fn clobber_boards_that_are_played_out() {
    let mut random = Pcg64::seed_from_u64(3);
    with_searches(|exact, searches| {
        let mut nodes = 0;
        for (rows, columns) in [(4, 4), (3, 5), (2, 8), (7, 2), (1, 24)].repeat(6) {
            let sum = board("clobber", rows, columns, "xxxxxooooo.", &mut random).into();
            nodes += check(&sum, exact, searches);
        }
        assert!(nodes > 200, "{nodes} nodes are too few to test the search");
    });
}

#[test]
fn mixed_sums() {
    let mut random = Pcg64::seed_from_u64(4);
    with_searches(|exact, searches| {
        let mut searched = 0;
        for round in 0..24 {
            let mut parts = vec![example(&mut random), value(exact.store(), &mut random)];
            if round % 2 == 0 {
                parts.push(board("clobber", 2, 7, "xo", &mut random));
            }
            if round % 3 == 0 {
                parts.push(board("domineering", 4, 6, "...........#", &mut random));
            }
            let sum = close_call(parts, exact);
            searched += usize::from(check(&sum, exact, &searches[1..2]) > 0);
            check(&sum, exact, searches);
        }
        assert!(searched >= 8, "only {searched} sums were searched");
    });
}

#[test]
fn each_technique_can_be_left_out() {
    let mut random = Pcg64::seed_from_u64(5);
    let store = Store::new();
    let solver = Solver::new(&store).threads(1);
    // The boards are small enough to check, so as terms of a sum they would be evaluated.
    let without = |&technique| {
        Search::new(&solver)
            .without(Technique::Terms)
            .without(technique)
    };
    let searches: Vec<_> = Technique::ALL.iter().map(without).collect();
    let mut nodes = vec![0; searches.len()];
    for _ in 0..4 {
        let clobber = board("clobber", 2, 7, "xo", &mut random);
        let domineering = board("domineering", 4, 6, "...........#", &mut random);
        for part in [clobber, domineering] {
            let beside = value(&store, &mut random);
            for sum in [vec![part.clone()], vec![part, beside]] {
                let sum = close_call(sum, &solver);
                for (nodes, search) in nodes.iter_mut().zip(searches.chunks(1)) {
                    *nodes += check(&sum, &solver, search);
                }
            }
        }
    }
    for (technique, nodes) in Technique::ALL.iter().zip(nodes) {
        assert!(
            nodes > 200,
            "without {technique}, {nodes} nodes are too few"
        );
    }
}

/// Without merging, sums of three values and more are left to the theorems.
#[test]
fn each_theorem_on_sums_of_values() {
    let mut random = Pcg64::seed_from_u64(6);
    let store = Store::new();
    let solver = Solver::new(&store).threads(1);
    let theorems = [
        Technique::Stops,
        Technique::Brackets,
        Technique::AtomicWeights,
    ];
    let only = |kept| {
        let others = theorems.into_iter().filter(|&theorem| theorem != kept);
        others.fold(
            Search::new(&solver).without(Technique::Merging),
            Search::without,
        )
    };
    let searches = theorems.map(only);
    for round in 0..300 {
        let mut term = |index| match (round % 3, index) {
            (0, _) | (1, 0) => value(&store, &mut random),
            (1, _) => board("domineering", 2, 4, "....#", &mut random),
            _ => board("clobber", 1, 6, "xo", &mut random),
        };
        check(&(0..4).map(&mut term).collect(), &solver, &searches);
    }
}

#[test]
fn threads_share_a_hard_position_and_name_the_same_move() {
    with_searches(|_, searches| {
        for (game, text) in [
            ("clobber", "4x5"),
            ("domineering", "5x8"),
            ("clobber", "(xo)^27"),
        ] {
            let board = position(game, text);
            for player in Player::BOTH {
                let named = |search: &Search<'_, '_>| {
                    let verdict = search.first(&[board.searchable()], player).unwrap();
                    verdict.winning_move().map(|mv| mv.after_text())
                };
                let first = named(&searches[0]);
                assert!(
                    searches[1..].iter().all(|search| named(search) == first),
                    "{text}"
                );
            }
        }
    });
}

#[test]
fn a_board_and_its_negative_cancel_at_any_size() {
    let store = Store::new();
    let solver = Solver::new(&store);
    for (game, texts) in [
        ("domineering", ["10x11", "11x10"]),
        ("clobber", ["(xxo)^40", "(oox)^40"]),
        ("clobber", ["6x6", "6x6"]),
    ] {
        let sum: Sum = texts.iter().map(|text| position(game, text)).collect();
        let verdict = Search::new(&solver)
            .first(&sum.searchable(), Player::Left)
            .unwrap();
        assert_eq!((verdict.wins(), verdict.nodes()), (false, 1), "{sum}");
    }
}
