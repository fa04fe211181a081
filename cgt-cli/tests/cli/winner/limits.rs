//! Limits and faulty games end a search with an error, and leave it usable.

use std::fmt;
use std::time::Duration;

use cgt_core::winner::Search;
use cgt_core::{ErrorKind, Game, Limits, Player, Result, Solver, Store, registry};

#[test]
fn a_search_goes_on_after_a_time_limit() {
    let store = Store::with_limits(Limits::new().timeout(Duration::from_millis(20)));
    let solver = Solver::new(&store).threads(3);
    let search = Search::new(&solver);
    let board = |text| registry::find("clobber").unwrap().parse(text).unwrap();
    let error = search
        .first(&[board("8x8").searchable()], Player::Left)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TimeLimit);
    store.set_limits(Limits::new());
    assert!(
        search
            .wins(&[board("4x5").searchable()], Player::Left)
            .unwrap()
    );
}

/// A count that falls by one at each move, and from 0 goes back to `restart` if there is one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Countdown {
    count: u32,
    restart: Option<u32>,
}

impl Game for Countdown {
    type Move = u32;

    fn parse(text: &str) -> Result<Self> {
        Ok(Self {
            count: text.len() as u32,
            restart: None,
        })
    }

    fn moves(&self, _: Player) -> impl Iterator<Item = u32> {
        self.count.checked_sub(1).or(self.restart).into_iter()
    }

    fn play(&self, _: Player, count: u32) -> Self {
        Self { count, ..*self }
    }
}

impl fmt::Display for Countdown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)
    }
}

#[test]
fn long_play_does_not_overflow_the_stack() {
    let store = Store::new();
    let solver = Solver::new(&store).threads(2);
    let game = Countdown {
        count: 50_001,
        restart: None,
    };
    assert!(Search::new(&solver).wins(&[&game], Player::Left).unwrap());
}

#[test]
fn endless_play_is_an_error() {
    let store = Store::new();
    let solver = Solver::new(&store).threads(2);
    for restart in [0, 1, 1000] {
        let game = Countdown {
            count: 300,
            restart: Some(restart),
        };
        let error = Search::new(&solver).outcome(&[&game]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Rules);
    }
}
