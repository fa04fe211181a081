//! Winning moves in sums of different games.

use cgt_core::registry::{self, Move, Position, Sum, WinningMove};
use cgt_core::{ErrorKind, Player, Solver, Store};
use cgt_games as _;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const HUGE: u64 = 1_000_000_000_000_000_000;

/// Reads `GAME POSITION + GAME POSITION`.
fn sum(store: &Store, text: &str) -> Sum {
    let part = |part: &str| match part.split_once(' ').unwrap() {
        ("value", value) => Position::from_value(store.parse(value).unwrap()).unwrap(),
        (game, position) => registry::find(game).unwrap().parse(position).unwrap(),
    };
    text.split(" + ").map(part).collect()
}

fn wins(sum: &Sum, mv: &Move, player: Player, solver: &Solver<'_>) -> bool {
    !sum.play(mv)
        .value(solver)
        .unwrap()
        .outcome()
        .unwrap()
        .wins_first(player.opponent())
}

/// A value, or a position a few moves from the end of a random game from an example.
fn small_part(store: &Store, random: &mut Pcg64) -> Position {
    const VALUES: [&str; 12] = [
        "*",
        "*2",
        "*5",
        "*6",
        "^",
        "v*",
        "^*3",
        "1*2",
        "-1*3",
        "-1/2",
        "{*2|-1}",
        "{0|*4,{*|-1}}",
    ];
    if random.random_bool(0.5) {
        return Position::from_value(store.parse(VALUES.choose(random).unwrap()).unwrap()).unwrap();
    }
    let game = *crate::short_games::short_games().choose(random).unwrap();
    let mut line = vec![game.parse(game.examples()[0]).unwrap()];
    loop {
        let last = &line[line.len() - 1];
        let moves: Vec<Move> = Player::BOTH
            .into_iter()
            .flat_map(|player| last.moves(player))
            .collect();
        match moves.choose(random) {
            Some(mv) => line.push(mv.after().clone()),
            None => return line.swap_remove(line.len().saturating_sub(4)),
        }
    }
}

#[test]
fn winning_moves_are_those_that_the_bare_rules_give_for_any_thread_count() {
    let (store, mut random) = (Store::new(), Pcg64::seed_from_u64(1));
    let bare = Solver::new(&store).shortcuts(false).threads(1);
    let (one, many) = (
        Solver::new(&store).threads(1),
        Solver::new(&store).threads(4),
    );
    for _ in 0..300 {
        let sum: Sum = (0..random.random_range(1..=4))
            .map(|_| small_part(&store, &mut random))
            .collect();
        for player in Player::BOTH {
            let expected: Vec<Move> = sum
                .moves(player)
                .filter(|mv| wins(&sum, mv, player, &bare))
                .collect();
            for solver in [&bare, &one] {
                assert_eq!(
                    sum.winning_moves(solver, player).unwrap(),
                    expected,
                    "{player} in {sum}"
                );
                match sum.winning_move(solver, player).unwrap() {
                    WinningMove::Named(mv) => assert!(expected.contains(&mv), "{player} in {sum}"),
                    other => assert!(
                        other == WinningMove::None && expected.is_empty(),
                        "{player} in {sum}"
                    ),
                }
            }
            assert_eq!(
                sum.winning_move(&one, player),
                sum.winning_move(&many, player),
                "{sum}"
            );
        }
    }
}

#[test]
fn huge_heaps_get_their_move_beside_other_games() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let next = HUGE + 1;
    for text in [
        format!("nim {HUGE} 5 + hackenbush EEE"),
        format!("nim {HUGE} + clobber xxo"),
        format!("nim 3 + nim {HUGE} + value -1/2 + hackenbush LR"),
        format!("nim {HUGE} + nim {HUGE} + domineering 2x2"),
        format!("nim {HUGE} + nim {next} + value {{0|-1}} + value {{1|0}}"),
        format!("nim {HUGE} + value *{next}"),
        format!("value *{HUGE} + nim {}", HUGE - 7),
    ] {
        let sum = sum(&store, &text);
        let outcome = sum.value(&solver).unwrap().outcome().unwrap();
        assert!(
            Player::BOTH
                .into_iter()
                .any(|player| outcome.wins_first(player)),
            "{text}"
        );
        for player in Player::BOTH {
            match sum.winning_move(&solver, player).unwrap() {
                WinningMove::Named(mv) => assert!(wins(&sum, &mv, player, &solver), "{text}"),
                other => assert!(
                    other == WinningMove::None && !outcome.wins_first(player),
                    "{text}"
                ),
            }
        }
    }
}

#[test]
fn all_moves_in_huge_heaps_are_listed_if_they_are_few_and_refused_if_not() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let few = sum(&store, &format!("nim {HUGE} {HUGE} + nim {HUGE}"));
    assert_eq!(few.winning_moves(&solver, Player::Left).unwrap().len(), 3);
    let many = sum(&store, &format!("nim {HUGE} + value 1"));
    assert_eq!(
        many.winning_moves(&solver, Player::Left)
            .unwrap_err()
            .kind(),
        ErrorKind::SizeLimit
    );
}

#[test]
fn a_move_is_left_out_of_a_vast_position_unless_another_part_has_one() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let vast = "clobber xo(.)^100(|(.)^102)^10200";
    let alone = sum(&store, vast);
    assert_eq!(
        alone.winning_move(&solver, Player::Left).unwrap(),
        WinningMove::LeftOut
    );
    assert_eq!(alone.winning_moves(&solver, Player::Left).unwrap().len(), 1);

    let beside =
        sum(&store, &format!("{vast} + nim 1 + nim 1")).winning_move(&solver, Player::Left);
    assert!(matches!(beside, Ok(WinningMove::Named(mv)) if mv.part() == 1));
}
