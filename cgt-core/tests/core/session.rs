//! Sessions, and values that borrow nothing.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::sync::Barrier;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use cgt_core::census::{self, Class};
use cgt_core::game::heaps::Sequences;
use cgt_core::registry::{Position, Sum};
use cgt_core::report::{Finding, Match, Solution, Style, Winner};
use cgt_core::winner::Search;
use cgt_core::{
    ErrorKind, Interrupt, Limits, OwnedValue, Player, Result, Session, Solver, Store, Value,
};
use serde_json::json;

use crate::plugin::col::Col;

/// A sum of switches, whose canonical form doubles in size with each.
fn switches(count: u32) -> String {
    let terms = (0..count).map(|power| format!("{{{0}|-{0}}}", 1_u64 << power));
    terms.collect::<Vec<_>>().join(" + ")
}

fn stopped() -> Limits {
    Limits::new().timeout(Duration::ZERO)
}

#[test]
fn what_a_session_gives_can_be_kept_and_sent() {
    fn is_free<T: Clone + Send + Sync + 'static>(thing: T) -> T {
        thing
    }
    let session = is_free(Session::new());
    let sum = session.read_sum(["col", "x..", "+", "value", "^"]).unwrap();
    let solution = is_free(session.solve(&sum).unwrap());
    let winner = is_free(session.winner(&sum).unwrap());
    let explanation = is_free(session.explain(&sum).unwrap());
    let value = is_free(session.value(&"x..".parse::<Col>().unwrap()).unwrap());
    drop(session);
    let text = thread::spawn(move || value.to_string()).join().unwrap();
    assert_eq!(text, "-1/2");
    assert_eq!(solution.value().to_string(), "-1/2^");
    assert_eq!(solution.value().as_short(), explanation.value());
    assert_eq!(solution.outcome(), winner.outcome());
}

#[test]
fn owned_values_of_two_stores_behave_as_values_of_one() {
    let (one, other) = (Store::new(), Store::new());
    // Other ids for the same values.
    other.parse(&switches(4)).unwrap();
    fn day_2(store: &Store) -> Vec<Value<'_>> {
        census::day(store, 2, Class::All).unwrap().values().unwrap()
    }
    let (values, others, hasher) = (day_2(&one), day_2(&other), RandomState::new());
    for (&g, &h, &foreign) in values.iter().flat_map(|g| {
        let pairs = values.iter().zip(&others);
        pairs.map(move |(h, foreign)| (g, h, foreign))
    }) {
        let (a, b) = (OwnedValue::from(g), OwnedValue::from(foreign));
        assert_eq!(a == b, g == h);
        assert_eq!(hasher.hash_one(&a) == hasher.hash_one(&b), g == h);
        assert_eq!(a.partial_cmp(&b), g.partial_cmp(&h));
        assert_eq!((&a - &b).in_store(&one).unwrap(), g - h);
        let sums = HashSet::from([&b + &a, &a + &b, (g + h).into(), -(-a - b)]);
        assert_eq!(sums.len(), 1);
    }
}

#[test]
fn a_deep_value_is_hashed_copied_and_saved() {
    let store = Store::new();
    let deeper = |deep, level| store.form(&[store.number(level)], &[deep]).unwrap();
    let deep = OwnedValue::from((2..20_000).fold(store.parse("+-1").unwrap(), deeper));
    let read: OwnedValue = serde_json::from_str(&serde_json::to_string(&deep).unwrap()).unwrap();
    assert_eq!(HashSet::from([deep, read]).len(), 1);
}

#[test]
fn calls_at_the_same_time_have_their_own_limits() {
    let (session, interrupt) = (Session::new(), Interrupt::new());
    let limited = session.limited(Limits::new().interrupt(interrupt.clone()));
    let both_begun = Barrier::new(2);
    let call = |session: &Session| {
        session.call(|solver| {
            both_begun.wait();
            interrupt.trigger();
            both_begun.wait();
            Ok(OwnedValue::from(solver.store().parse(&switches(8))?))
        })
    };
    thread::scope(|scope| {
        let other = scope.spawn(|| call(&limited));
        assert!(call(&session).is_ok());
        let error = other.join().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Interrupted);
    });
}

#[test]
fn a_later_call_has_the_tables_of_an_earlier_one() {
    let (session, board) = (
        Session::new().threads(1),
        "x.......".parse::<Col>().unwrap(),
    );
    let bare = session.shortcuts(false);
    let value = bare.value(&board).unwrap();
    let positions = bare.stats().positions();
    assert!(positions > 100);
    assert_eq!(bare.limited(Limits::new()).value(&board).unwrap(), value);
    assert_eq!(bare.stats().positions(), positions);
}

#[test]
fn a_limit_on_own_memory_ignores_the_rest_of_the_process() {
    const LIMIT: u64 = 2 << 20;
    let ballast = std::hint::black_box(vec![1_u8; 8 * LIMIT as usize]);
    let limits = Limits::new().max_memory(LIMIT);
    let kind = |result: Result<OwnedValue>| result.unwrap_err().kind();
    let whole = Session::new().limited(limits.clone());
    assert_eq!(kind(whole.parse(&switches(6))), ErrorKind::MemoryLimit);

    let own = || Session::new().limited(limits.clone().own_memory_only(true));
    let session = own();
    assert!(session.parse(&switches(6)).is_ok());
    assert_eq!(kind(session.parse(&switches(30))), ErrorKind::MemoryLimit);
    assert!((LIMIT / 2..2 * LIMIT).contains(&session.memory_used()));

    let others = Store::new().memory_used();
    let gauge = Store::with_limits(Limits::new().memory_of_others(others));
    assert!(gauge.memory_used() < Store::new().memory_used() - 4 * LIMIT);

    // Positions count too, and are given up when they do not fit.
    let session = own().shortcuts(false);
    let board: Col = "(.)^30".parse().unwrap();
    assert_eq!(kind(session.value(&board)), ErrorKind::MemoryLimit);
    assert!(session.memory_used() < LIMIT / 2);
    assert!(session.value(&"x....".parse::<Col>().unwrap()).is_ok());
    drop(ballast);
}

#[test]
fn one_break_of_the_callback_ends_every_thread_and_only_that_call() {
    let polls = AtomicU32::new(0);
    let limits = Limits::new().on_poll(move || match polls.fetch_add(1, Relaxed) {
        20 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    });
    let session = Session::new().shortcuts(false).threads(3).limited(limits);
    let error = session
        .value(&"(.)^60".parse::<Col>().unwrap())
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    assert!(session.value(&"x....".parse::<Col>().unwrap()).is_ok());
}

#[test]
fn a_wait_for_a_games_own_table_keeps_to_the_limits() {
    let (table, store) = (Sequences::<(), ()>::default(), Store::new());
    let hurried = Store::with_limits(Limits::new().timeout(Duration::from_millis(5)));
    let waited = table.with(&(), &store, |()| table.with(&(), &hurried, |()| Ok(())));
    assert_eq!(waited.unwrap_err().kind(), ErrorKind::TimeLimit);
}

#[test]
fn a_report_keeps_what_a_limit_leaves_and_can_be_finished_later() {
    let session = Session::new();
    let sum = session.read_sum(["value", &switches(5)]).unwrap();
    let begin = |solver: &Solver<'_>| Solution::new(&sum, solver, Style::new());
    let mut solution = session.call(begin).unwrap();
    let hurried = session.limited(stopped());
    assert!(hurried.call(|solver| solution.finish(solver)).is_err());
    assert!(solution.unfinished().contains(&"winning_moves"));
    assert_eq!(json!(solution)["unfinished"], json!(solution.unfinished()));
    session.call(|solver| solution.finish(solver)).unwrap();
    assert_eq!(json!(solution), json!(session.solve(&sum).unwrap()));

    let mut winner = Winner::new(&sum, Style::new()).first(Player::Left);
    let decide = |solver: &Solver<'_>| winner.decide(Player::Left, &Search::new(solver));
    assert!(hurried.call(decide).is_err());
    let finding = winner.finding(Player::Left);
    assert!(matches!(finding, Some(Finding::Unsettled(_))));
    assert_eq!(json!(winner)["wins"], json!(null));
}

#[test]
fn every_report_writes_a_move_alike() {
    let session = Session::new();
    // The second leaves a value that is too long to print.
    for (value, after) in [("+-1".into(), json!("1")), (switches(13), json!(null))] {
        let sum = session.read_sum(["value", "0", &value]).unwrap();
        let solution = session.solve(&sum).unwrap();
        let mv = solution
            .winning_moves(Player::Left)
            .unwrap()
            .next()
            .unwrap();
        let game = session.call(|solver| {
            let mut game = Match::new(&sum, Player::Left, Player::Left, solver, Style::new())?;
            game.play(mv, solver).map(|()| game)
        });
        for written in [
            &json!(mv),
            &json!(solution)["winning_moves"]["left"][0],
            &json!(session.winner(&sum).unwrap())["left"],
            &json!(session.explain(&sum).unwrap())["moves"]["left"][0],
            &json!(game.unwrap())["moves"][0],
        ] {
            let parts = ["move", "after", "part"].map(|key| &written[key]);
            assert_eq!(parts, [&json!(mv.name()), &after, &json!(2)]);
        }
    }
}

#[test]
fn a_match_refuses_a_move_that_the_player_does_not_have() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let value = |text| Sum::from(Position::from_value(store.parse(text).unwrap()).unwrap());
    let (left, right) = (Player::Left, Player::Right);
    let sum = value("{2|-1}");
    let mut game = Match::new(&sum, left, left, &solver, Style::new()).unwrap();
    let rights = sum.moves(right).next().unwrap();
    assert!(game.play(&rights, &solver).is_err() && game.undo().is_err());
    game.play(&game.read_move("2").unwrap(), &solver).unwrap();
    assert_eq!((game.to_move(), game.winner()), (right, Some(left)));
    assert!(game.advice(&solver).is_err());
    game.undo().unwrap();
    assert_eq!((game.sum(), game.winner()), (&sum, None));

    // This move is far beyond any that could be looked through.
    let parts = [value("*1000000000001"), value("*1000000000000")];
    let sum: Sum = parts.iter().map(|sum| sum.parts()[0].clone()).collect();
    let mut game = Match::new(&sum, left, left, &solver, Style::new()).unwrap();
    game.play(game.advice(&solver).unwrap().best_move(), &solver)
        .unwrap();
    assert!(game.sum().value(&solver).unwrap().is_zero());
}

#[test]
fn a_move_in_a_value_copies_nothing() {
    let store = Store::new();
    let position = Position::from_value(store.parse(&switches(10)).unwrap()).unwrap();
    let after = position.moves(Player::Left).next().unwrap().after().clone();
    // A copy would have to be reduced again, which the limit forbids.
    store.set_limits(stopped());
    assert!(after.value(&Solver::new(&store)).is_ok());
}
