//! Games that may loop: their values, their moves, and whole games against the engine.

use std::fmt;
use std::sync::Arc;

use cgt_core::check::{Check, Law};
use cgt_core::game::RulesetId;
use cgt_core::registry::{Definition, GameInfo, Position, Sum};
use cgt_core::report::{Match, Style};
use cgt_core::winner::Search;
use cgt_core::{Error, ErrorKind, Game, Limits, Player, Result, Sign, Solver, Store};
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::naive::Graph;
use super::{graphs, kind, random};

/// Tokens on the vertices of a graph. A move slides one along an edge, which for a negated token is one
/// of the other player's.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Tokens {
    rules: Arc<Rules>,
    tokens: Vec<(usize, bool)>,
}

#[derive(PartialEq, Eq, Hash)]
struct Rules {
    id: RulesetId,
    graph: Graph,
    /// From this vertex on, play is declared to end.
    short_from: usize,
    fault: Option<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    TakesOneForZero,
    StaysWholeOnOne,
}

impl Tokens {
    fn with(&self, tokens: Vec<(usize, bool)>) -> Self {
        let rules = Arc::clone(&self.rules);
        Self { rules, tokens }
    }

    fn on(graph: &Graph, short_from: usize, fault: Option<Fault>) -> Self {
        let (id, graph) = (RulesetId::unique(), graph.clone());
        let rules = Arc::new(Rules {
            id,
            graph,
            short_from,
            fault,
        });
        Self {
            rules,
            tokens: vec![(0, false)],
        }
    }

    /// Every graph of the tests ends in four short games at least.
    fn new(graph: &Graph) -> Self {
        Self::on(graph, graph.0.len() - 4, None)
    }
}

impl Game for Tokens {
    type Move = (usize, usize);

    fn parse(_: &str) -> Result<Self> {
        Err(Error::input("tokens need their graph"))
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = Self::Move> {
        self.tokens
            .iter()
            .enumerate()
            .flat_map(move |(index, &(vertex, is_negated))| {
                let options =
                    &self.rules.graph.0[vertex][player as usize ^ usize::from(is_negated)];
                options.iter().map(move |&option| (index, option))
            })
    }

    fn play(&self, _: Player, (index, vertex): Self::Move) -> Self {
        let mut after = self.clone();
        after.tokens[index].0 = vertex;
        after
    }

    fn split_keeping_tree(&self, mut part: impl FnMut(Self)) {
        if self.rules.fault == Some(Fault::StaysWholeOnOne) && self.tokens[0].0 == 1 {
            return part(self.clone());
        }
        self.tokens
            .iter()
            .map(|&token| self.with(vec![token]))
            .for_each(part);
    }

    fn normalize_keeping_tree(self) -> (Self, Sign) {
        match self.tokens[..] {
            [(1, false)] if self.rules.fault == Some(Fault::TakesOneForZero) => {
                (self.with(vec![(0, false)]), Sign::Same)
            }
            [(vertex, true)] => (self.with(vec![(vertex, false)]), Sign::Negated),
            _ => (self, Sign::Same),
        }
    }

    fn ruleset(&self) -> RulesetId {
        self.rules.id
    }

    fn may_loop(&self) -> bool {
        self.tokens
            .iter()
            .any(|token| token.0 < self.rules.short_from)
    }
}

impl fmt::Display for Tokens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", serde_json::json!(self.tokens))
    }
}

/// An entry that takes no name from the games of other tests.
fn register(start: &Tokens) -> &'static GameInfo {
    let own = start.clone();
    let parse = move |text: &str| {
        let tokens = serde_json::from_str(text).map_err(|error| Error::input(error.to_string()));
        Ok(own.with(tokens?))
    };
    let definition = Definition::new("tokens", parse).example(start.to_string());
    definition.deferring(true).register().unwrap()
}

#[test]
fn splitting_and_symmetry_keep_the_value_and_save_positions() {
    let (mut random, mut positions) = (random(11), [0; 2]);
    for graph in graphs(120, 4, &mut random) {
        let mut token = || (random.random_range(0..4), random.random_bool(0.5));
        let start = Tokens::new(&graph).with(vec![token(), token()]);
        let values = [true, false].map(|shortcuts| {
            let store = Store::new();
            let value = Solver::new(&store)
                .shortcuts(shortcuts)
                .loopy_value(&start)
                .unwrap();
            positions[usize::from(shortcuts)] += store.stats().positions();
            value
        });
        assert_eq!(values[0], values[1], "{graph:?} {start}");
        let store = Store::new();
        assert_eq!(
            Solver::new(&store).loopy_value(&Tokens::new(&graph)),
            Ok(graph.value())
        );
    }
    assert!(2 * positions[1] < positions[0], "{positions:?}");
}

/// Plays the engine's side by its advice or by any move that it calls winning, and the other at random,
/// but in such a way as to keep the game going.
fn play(sum: &Sum, first: Player, bound: usize, solver: &Solver<'_>, seed: u64) -> Option<Player> {
    let mut game = Match::new(sum, first, first, solver, Style::new()).unwrap();
    let (expected, mut random) = (game.expected_winner(), random(seed));
    for _ in 0..if expected.is_some() { bound } else { 12 } {
        if game.winner().is_some() {
            break;
        }
        let (mover, advice) = (game.to_move(), game.advice(solver).unwrap());
        assert_eq!(
            (advice.wins(), advice.draws()),
            (expected == Some(mover), expected.is_none()),
            "{sum}"
        );
        let moves = match expected {
            Some(winner) if winner != mover => {
                let all = Vec::from_iter(game.sum().moves(mover));
                let looping =
                    Vec::from_iter(all.iter().filter(|mv| mv.after().may_loop()).cloned());
                if looping.is_empty() { all } else { looping }
            }
            _ if seed.is_multiple_of(2) => vec![advice.best_move().clone()],
            Some(_) => game.sum().winning_moves(solver, mover).unwrap(),
            None => game.sum().drawing_moves(solver, mover).unwrap(),
        };
        game.play(&moves.into_iter().choose(&mut random).unwrap(), solver)
            .unwrap();
    }
    let graphs = sum
        .parts()
        .iter()
        .map(|it| it.downcast_ref::<Tokens>().map(|it| &it.rules.graph));
    let moves = Vec::from_iter(game.moves().take(30).map(|mv| (mv.part(), mv.name())));
    assert_eq!(
        game.winner(),
        expected,
        "{sum} on {:?}: {moves:?}",
        Vec::from_iter(graphs)
    );
    expected
}

#[test]
fn the_engine_wins_every_won_position_and_holds_every_draw() {
    let (mut random, store) = (random(12), Store::new());
    let (solver, mut results, mut stalls) = (Solver::new(&store), Vec::new(), 0);
    for (seed, one) in (0..).zip(graphs(300, 5, &mut random)) {
        let (start, other) = (Tokens::new(&one), Graph::random(4, &mut random));
        let (value, whole) = (other.value(), one.plus(&other));
        let beside = match seed % 3 {
            0 if value.has_stopper_sides() => Position::from_loopy_value(&value),
            _ => {
                let tokens = Tokens::new(&other);
                register(&tokens).position(tokens).unwrap()
            }
        };
        let sum = Sum::new(vec![register(&start).position(start).unwrap(), beside]);
        for first in Player::BOTH {
            let winner = play(&sum, first, 4 * whole.0.len(), &solver, seed);
            assert_eq!(winner, whole.outcome().winner(first));
            results.push(winner);
            let keeps = |mv: &_| {
                let outcome = sum
                    .play(mv)
                    .loopy_value(&solver)
                    .unwrap()
                    .outcome(&store)
                    .unwrap();
                outcome.winner(first.opponent()) == Some(first)
            };
            let winning = sum.winning_moves(&solver, first).unwrap();
            assert!(winning.iter().all(keeps));
            stalls += usize::from(sum.moves(first).filter(keeps).count() > winning.len());
        }
    }
    assert!(results.iter().filter(|winner| winner.is_none()).count() > 30);
    assert!(stalls > 10, "{stalls}");
}

/// Left must give up her 1/2, whose option 0 is declared loopy although it has no moves.
#[test]
fn a_move_in_a_short_part_is_progress_whatever_it_leaves() {
    let graph = Graph(vec![
        [vec![2], vec![1]],
        [vec![0], vec![0]],
        [vec![], vec![]],
        [vec![2], vec![]],
        [vec![2], vec![3]],
    ]);
    let (start, store) = (Tokens::on(&graph, 3, None), Store::new());
    let game = register(&start);
    let sum =
        Sum::from_iter([1, 4].map(|it| game.position(start.with(vec![(it, false)])).unwrap()));
    let moves = sum
        .winning_moves(&Solver::new(&store), Player::Left)
        .unwrap();
    assert_eq!(Vec::from_iter(moves.iter().map(|mv| mv.part())), [1]);
}

#[test]
fn a_value_is_played_as_a_game_that_has_it() {
    let (store, mut kinds) = (Store::new(), Vec::new());
    let solver = Solver::new(&store);
    for value in graphs(200, 5, &mut random(13)).iter().map(Graph::value) {
        let position = Position::from_loopy_value(&value);
        let sum = Sum::from(position.clone());
        let outcome = value.outcome(&store).unwrap();
        for first in Player::BOTH {
            let counts = [
                sum.winning_moves(&solver, first),
                sum.drawing_moves(&solver, first),
            ];
            let expected = [Some(first), None].map(|it| outcome.winner(first) == it);
            assert_eq!(
                counts.map(|moves| !moves.unwrap().is_empty()),
                expected,
                "{value}"
            );
        }
        let stored = serde_json::to_string(&sum).unwrap();
        assert_eq!(serde_json::from_str::<Sum>(&stored).unwrap(), sum);
        if value.has_stopper_sides() {
            let options = Player::BOTH.map(|player| {
                let after = position.moves(player).map(|mv| mv.after().to_string());
                Vec::from_iter(after).join(",")
            });
            assert_eq!(
                format!("{{{}}}", options.join("|")).parse(),
                Ok(value.clone())
            );
        }
        kinds.push(kind(&value));
    }
    assert!(kinds.contains(&"two stoppers") && kinds.contains(&"no stopper"));
}

#[test]
fn a_game_that_does_not_declare_its_cycle_gets_an_error() {
    let (store, over) = (
        Store::new(),
        Graph(vec![[vec![1], vec![0]], [vec![], vec![]]]),
    );
    let solver = Solver::new(&store);
    let error = solver.loopy_value(&Tokens::on(&over, 0, None)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rules);
    assert!(error.hint().unwrap().contains("const LOOPY"));

    let declared = Tokens::on(&over, 1, None);
    let error = solver.value(&declared).unwrap_err();
    assert_eq!(
        error.message(),
        "this needs a short game, and over is loopy"
    );
    let error = Search::new(&solver).outcome(&[&declared]).unwrap_err();
    assert!(
        error
            .message()
            .starts_with("the winner search needs a short game")
    );
}

fn broken_law(start: &Tokens) -> Option<Law> {
    let report = Check::new().playouts(4).run(register(start), &Store::new());
    report.unwrap().failure().map(|failure| failure.law())
}

/// Vertex 1 is `off`, and vertex 0 is `{off|off}`. They are equal, but to take one for the other makes a `dud`.
#[test]
fn the_kit_finds_a_shortcut_that_keeps_only_the_value() {
    let graph = Graph(vec![[vec![1], vec![1]], [vec![], vec![1]]]);
    let broken = |short_from, fault| broken_law(&Tokens::on(&graph, short_from, fault));
    assert_eq!(broken(2, None), None);
    assert_eq!(
        broken(2, Some(Fault::TakesOneForZero)),
        Some(Law::NormalizeKeepingTree)
    );
    assert_eq!(broken(1, None), Some(Law::Ending));
}

/// Left can go to and fro for ever beside an `over`, and wins only by moving in that.
#[test]
fn the_kit_finds_a_split_that_makes_a_circle_look_like_progress() {
    let graph = Graph(vec![
        [vec![1], vec![]],
        [vec![0], vec![]],
        [vec![3], vec![2]],
        [vec![], vec![]],
    ]);
    let broken =
        |fault| broken_law(&Tokens::on(&graph, 3, fault).with(vec![(0, false), (2, false)]));
    assert_eq!(broken(None), None);
    assert_eq!(broken(Some(Fault::StaysWholeOnOne)), Some(Law::Loopy));
}

/// Left adds one to the count for ever, and with `splits` she leaves a second copy each time.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Count(u64, bool);

impl Game for Count {
    type Move = ();

    const LOOPY: bool = true;

    fn parse(_: &str) -> Result<Self> {
        Err(Error::input("a count has no text"))
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = ()> {
        (player == Player::Left).then_some(()).into_iter()
    }

    fn play(&self, _: Player, (): ()) -> Self {
        Self(self.0 + 1, self.1)
    }

    fn split_keeping_tree(&self, mut part: impl FnMut(Self)) {
        match self.1 {
            true => (0..self.0).for_each(|_| part(Self(1, true))),
            false => part(self.clone()),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn a_game_with_infinitely_many_positions_ends_at_a_limit() {
    let store = Store::with_limits(Limits::new().own_memory_only(true).max_memory(4 << 20));
    let solver = Solver::new(&store);
    assert_eq!(
        solver.loopy_value(&Count(1, false)).unwrap_err().kind(),
        ErrorKind::MemoryLimit
    );
    assert!(store.memory_used() < 1 << 20);
    let error = solver.loopy_value(&Count(1, true)).unwrap_err();
    assert!(
        error.message().starts_with("the game is not finite"),
        "{error}"
    );
}
