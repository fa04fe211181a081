//! The search for values against the exhaustive method, in every registered game.

use std::fmt;

use cgt_core::registry::{self, GameInfo, Move, Position, Sum};
use cgt_core::winner::Search;
use cgt_core::{Error, ErrorKind, Game, Method, Player, Result, Solver, Store, Value};
use cgt_games as _;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::short_games::short_games;

/// A game has the first number of samples, and up to the second until one takes a real search.
const SAMPLES: [usize; 2] = [4, 20];
const TINY_TABLE: u64 = 1 << 10;
const ROOMY_TABLE: u64 = 1 << 24;
/// Helper threads start before a search has this many nodes.
const REAL_SEARCH: u64 = 25;

/// A game's moves alone. Where theorems give every value, the search runs only without them.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Bare<const IMPARTIAL: bool>(Position);

impl<const IMPARTIAL: bool> Game for Bare<IMPARTIAL> {
    type Move = usize;
    const IMPARTIAL: bool = IMPARTIAL;

    fn parse(_: &str) -> Result<Self> {
        Err(Error::rules("these positions are never typed"))
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = usize> {
        0..self.0.count_moves(player, usize::MAX)
    }

    fn play(&self, player: Player, index: usize) -> Self {
        Self(self.0.moves(player).nth(index).unwrap().after().clone())
    }
}

impl<const IMPARTIAL: bool> fmt::Display for Bare<IMPARTIAL> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

type Evaluate = for<'s> fn(&Position, &Solver<'s>) -> Result<Value<'s>>;

fn bare_value<'s>(position: &Position, solver: &Solver<'s>) -> Result<Value<'s>> {
    match position.game().is_impartial() {
        true => solver.value(&Bare::<true>(position.clone())),
        false => solver.value(&Bare::<false>(position.clone())),
    }
}

fn exhaustive(store: &Store) -> Solver<'_> {
    Solver::new(store).threads(1).method(Method::Exhaustive)
}

/// The positions of a random game from an example or a workload, unless it is a very long one.
fn random_line(game: &GameInfo, random: &mut Pcg64) -> Option<Vec<Position>> {
    let workloads = game.workloads();
    let mut starts = Vec::from_iter(workloads.iter().map(|workload| workload.position()));
    starts.extend(game.examples());
    starts.retain(|text| text.len() < 200);
    let mut line = vec![game.parse(starts.choose(random).unwrap()).unwrap()];
    while line.len() < 1000 && line[0].to_string().len() < 400 {
        let last = &line[line.len() - 1];
        let moves = Player::BOTH.map(|player| Vec::from_iter(last.moves(player).take(100)));
        if moves.iter().any(|moves| moves.len() == 100) {
            return None;
        }
        match moves.concat().choose(random) {
            Some(mv) => line.push(mv.after().clone()),
            None => return Some(line),
        }
    }
    None
}

/// The last position of a random game that takes a real search, or else its first.
fn sample(game: &GameInfo, evaluate: Evaluate, random: &mut Pcg64) -> Position {
    let mut line = (0..100).find_map(|_| random_line(game, random)).unwrap();
    loop {
        let (store, position) = (Store::new(), line.pop().unwrap());
        evaluate(&position, &exhaustive(&store).method(Method::Search)).unwrap();
        let stats = store.stats();
        // A large value or a long theorem would only get dearer.
        let is_dear = stats.values() + stats.positions() > 2000;
        if line.is_empty() || stats.search_nodes() > 2 * REAL_SEARCH || is_dear {
            return position;
        }
    }
}

/// Compares the methods, and gives the most nodes that the least of the ways of searching took.
fn compare(game: &GameInfo, evaluate: Evaluate) -> u64 {
    let (mut random, mut most) = (Pcg64::seed_from_u64(1), 0);
    for count in 0..SAMPLES[1] {
        if count >= SAMPLES[0] && most >= REAL_SEARCH {
            break;
        }
        let (store, position) = (Store::new(), sample(game, evaluate, &mut random));
        let expected = evaluate(&position, &exhaustive(&store)).unwrap();
        assert_eq!(store.stats().search_nodes(), 0);
        let mut least = u64::MAX;
        for threads in [1, 3] {
            for size in [ROOMY_TABLE, TINY_TABLE] {
                let solver = Solver::new(&store).threads(threads).table_size(size);
                let before = store.stats().search_nodes();
                let found = evaluate(&position, &solver.method(Method::Search));
                assert_eq!(found, Ok(expected), "{position:?}, {threads}, {size}");
                least = least.min(store.stats().search_nodes() - before);
            }
        }
        assert_eq!(evaluate(&position, &Solver::new(&store)), Ok(expected));
        most = most.max(least);
    }
    most
}

#[test]
fn every_game_has_the_same_values_by_both_methods() {
    for game in short_games() {
        let mut nodes = compare(game, |position, solver| position.value(solver));
        if nodes < REAL_SEARCH {
            nodes = compare(game, bare_value);
        }
        assert!(nodes >= REAL_SEARCH, "{}: {nodes} nodes", game.name());
    }
}

#[test]
fn sums_have_the_same_winning_moves_by_both_methods() {
    let (games, mut random) = (short_games(), Pcg64::seed_from_u64(2));
    let mut nodes = 0;
    for round in 0..2 * games.len() {
        let (store, game) = (Store::new(), games[round % games.len()]);
        let position = sample(game, |position, solver| position.value(solver), &mut random);
        // Beside something close to its negative, few moves win.
        let value = position.value(&exhaustive(&store)).unwrap();
        let close = ["0", "*", "*2", "^", "v*", "+-1", "1/4", "{0|{0|-1}}"].choose(&mut random);
        let rest = store.parse(close.unwrap()).unwrap() - value;
        let sum = Sum::new(vec![position, Position::from_value(rest).unwrap()]);
        for player in Player::BOTH {
            let answers = |solver: &Solver<'_>| -> (Vec<Move>, _) {
                let named = sum.winning_move(solver, player).unwrap();
                (sum.winning_moves(solver, player).unwrap(), named)
            };
            let solver = || Solver::new(&store).threads(1 + round % 3);
            let expected = answers(&exhaustive(&store));
            for method in [Method::Search, Method::Auto] {
                assert_eq!(answers(&solver().method(method)), expected, "{sum}");
                let terms = Vec::from_iter(sum.parts().iter().map(Position::searchable));
                let wins = Search::new(&solver().method(method)).wins(&terms, player);
                assert_eq!(wins, Ok(!expected.0.is_empty()), "{player} in {sum}");
            }
        }
        nodes += store.stats().search_nodes();
    }
    assert!(nodes > 1000, "{nodes}");
}

#[test]
fn naming_the_winning_moves_evaluates_few_options() {
    let store = Store::new();
    let board = registry::find("domineering").unwrap().parse("5x5").unwrap();
    let sum = Sum::new(vec![board, Position::from_value(store.nimber(1)).unwrap()]);
    let work = |method| {
        let store = Store::new();
        let solver = Solver::new(&store).threads(1).method(method);
        let moves = Player::BOTH.map(|player| sum.winning_moves(&solver, player).unwrap());
        (moves, store.stats().positions())
    };
    let [(moves, all), (found, some)] = [Method::Exhaustive, Method::Search].map(work);
    assert_eq!(found, moves);
    assert!(!moves[0].is_empty() && some < all / 4, "{some} of {all}");
}

#[test]
fn a_search_that_meets_an_undeclared_cycle_says_so() {
    let rewrite = registry::find("rewrite").unwrap();
    for text in ["x.>.x: x.x...o.o", "either x.>.x: x.."] {
        let position = rewrite.parse(text).unwrap();
        for threads in [1, 3] {
            let store = Store::new();
            let solver = Solver::new(&store).threads(threads).method(Method::Search);
            let error = match text.starts_with("either") {
                true => solver.value(&Bare::<true>(position.clone())),
                false => solver.value(&Bare::<false>(position.clone())),
            };
            let error = error.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Rules);
            assert!(error.to_string().contains("play never ends"), "{error}");
            assert!(error.hint().unwrap().contains("LOOPY"), "{error}");
            assert!(store.stats().search_nodes() > 0);
        }
    }
}
