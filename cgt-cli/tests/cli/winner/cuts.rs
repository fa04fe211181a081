//! Each bound, and each cut of a hard position, is right on positions where it saves work.

use std::fmt;

use cgt_core::check::Check;
use cgt_core::game::SearchHints;
use cgt_core::registry::{self, Sum};
use cgt_core::winner::{Search, Technique};
use cgt_core::{Game, Method, Player, Result, Solver, Store};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::agreement::{board, check, close_call, position, wander};

/// Checks the sums with and without a technique, and returns the nodes of each way.
fn nodes_with_and_without(technique: Technique, sums: &[Sum], exact: &Solver<'_>) -> [u64; 2] {
    let store = Store::new();
    let solver = Solver::new(&store).threads(1);
    let search = || {
        Search::new(&solver)
            .without(Technique::Solver)
            .without(Technique::Terms)
    };
    [search(), search().without(technique)].map(|search| {
        let searches = [search];
        sums.iter().map(|sum| check(sum, exact, &searches)).sum()
    })
}

fn exhaustive(store: &Store) -> Solver<'_> {
    Solver::new(store).method(Method::Exhaustive)
}

fn assert_laws_from(game: &str, starts: impl IntoIterator<Item = registry::Position>) {
    let check = starts
        .into_iter()
        .fold(Check::new().playouts(24), Check::start);
    let report = check
        .run(registry::find(game).unwrap(), &Store::new())
        .unwrap();
    assert!(report.failure().is_none(), "{}", report.failure().unwrap());
}

/// The bounds of `game` save nodes on close calls, and keep the laws.
fn assert_bounds_decide(game: &str, boards: Vec<registry::Position>) {
    let store = Store::new();
    let exact = exhaustive(&store);
    let sums = Vec::from_iter((boards.iter()).map(|board| close_call(vec![board.clone()], &exact)));
    let [with, without] = nodes_with_and_without(Technique::Bounds, &sums, &exact);
    assert!(with < without, "{with} nodes, against {without}");
    assert_laws_from(game, boards.into_iter().take(12));
}

#[test]
fn territory_decides_amazons() {
    let mut random = Pcg64::seed_from_u64(1);
    let boards = ([(3, 4), (2, 6), (4, 3)].repeat(16).into_iter())
        .map(|(rows, columns)| board("amazons", rows, columns, "xo.....##", &mut random));
    assert_bounds_decide("amazons", boards.collect());
}

#[test]
fn eyes_decide_nogo() {
    let mut random = Pcg64::seed_from_u64(2);
    let boards = (["3x4", "2x6"].repeat(12).into_iter())
        .map(|size| wander(position("nogo", size), 5, &mut random));
    assert_bounds_decide("nogo", boards.collect());
}

/// Rooms of three by three or four, joined corner to corner, on a board of more than 128 cells.
fn chain_of_rooms(random: &mut Pcg64) -> registry::Position {
    let mut cells = [['#'; 13]; 12];
    for room in 0..3 {
        let (top, left) = (4 * room, 4 * room + random.random_range(0..2));
        for row in &mut cells[top..top + 3] {
            row[left..left + random.random_range(2..4)].fill('.');
        }
        // A passage down from the room's first column, and along the row below it.
        cells[top + 3][left..13.min(4 * room + 6)].fill('.');
    }
    let rows = cells.map(String::from_iter);
    position("domineering", &rows.join("|"))
}

#[test]
fn bands_bound_domineering_beyond_a_bitboard() {
    let (mut random, store) = (Pcg64::seed_from_u64(3), Store::new());
    let exact = exhaustive(&store);
    let sums =
        Vec::from_iter((0..6).map(|_| close_call(vec![chain_of_rooms(&mut random)], &exact)));
    let solver = Solver::new(&store).threads(1);
    let searches = [Search::new(&solver)
        .without(Technique::Solver)
        .without(Technique::Terms)];
    for sum in &sums {
        check(sum, &exact, &searches);
    }
    // Three moves ahead of the mean, the bound should leave nothing to search.
    let ahead = |sum: &&Sum| {
        let three = registry::Position::from_value(store.number(3)).unwrap();
        let sum = Sum::new([sum.parts(), &[three]].concat());
        check(&sum, &exact, &searches) == 0
    };
    assert!(sums.iter().filter(ahead).count() >= 4);
}

#[test]
fn tall_domineering_boards_keep_the_laws_of_restrictions() {
    let mut random = Pcg64::seed_from_u64(4);
    let sizes = [(7, 2), (2, 7), (8, 2), (2, 9), (10, 1), (7, 3)];
    let boards =
        sizes.map(|(rows, columns)| board("domineering", rows, columns, "....#", &mut random));
    assert_laws_from("domineering", boards);
}

/// The answers are published. A restriction makes both as easy as 6x13.
#[test]
fn strips_that_are_worth_zero_are_cut_off() {
    let store = Store::new();
    let solver = Solver::new(&store).threads(1);
    for (size, player) in [("8x13", Player::Left), ("13x20", Player::Right)] {
        let (search, board) = (Search::new(&solver), position("domineering", size));
        let verdict = search.first(&[board.searchable()], player).unwrap();
        assert!(
            verdict.wins() && verdict.nodes() < 20_000,
            "{size}: {verdict:?}"
        );
    }
}

/// A move takes some counters from a heap, and may also set up to three aside as a heap of their own.
/// The rules, which are bit masks of what each player may take, give a heap dozens of moves.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Heap {
    /// What is set aside counts 64 times, until the position is split.
    size: u32,
    takes: [u32; 2],
}

impl Game for Heap {
    type Move = (u32, u32);

    fn moves(&self, player: Player) -> impl Iterator<Item = Self::Move> {
        let takes = self.takes[usize::from(player == Player::Right)];
        let counts = (1..=self.size % 64).filter(move |count| takes >> (count % 32) & 1 == 1);
        counts
            .flat_map(|count| (0..=3.min(self.size % 64 - count)).map(move |aside| (count, aside)))
    }

    fn play(&self, _: Player, (count, aside): Self::Move) -> Self {
        let size = self.size - count - aside + 64 * aside;
        Self { size, ..*self }
    }

    fn split(&self, mut part: impl FnMut(Self)) {
        for size in [self.size % 64, self.size / 64] {
            part(Self { size, ..*self });
        }
    }

    fn parse(_: &str) -> Result<Self> {
        Err(cgt_core::Error::input("a heap is never typed"))
    }

    fn search_hints() -> impl SearchHints<Self> {
        Hard
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} under {:?}", self.size, self.takes)
    }
}

struct Hard;

impl SearchHints<Heap> for Hard {
    fn is_small(&mut self, part: &Heap) -> bool {
        part.size <= 3
    }

    fn is_hard(&mut self, _: &Heap) -> bool {
        true
    }

    fn move_key(&mut self, _: &Heap, (count, aside): (u32, u32)) -> Option<u32> {
        Some(4 * count + aside)
    }
}

#[test]
fn estimates_killers_and_dominated_options_change_the_work_and_not_the_winner() {
    let (mut random, store) = (Pcg64::seed_from_u64(5), Store::new());
    let [one, three] = [1, 3].map(|threads| Solver::new(&store).threads(threads));
    let exact = exhaustive(&store);
    let mut nodes = [0; 5];
    for _ in 0..60 {
        let takes = [(); 2].map(|()| random.random::<u32>() & 0x1fe | 2);
        let heap = Heap {
            size: random.random_range(14..24),
            takes,
        };
        let value = |heap: &Heap| exact.value(heap).unwrap();
        for player in Player::BOTH {
            let search = |solver| Search::new(solver).without(Technique::Solver);
            let searches = [
                search(&one),
                search(&three).table_size(256),
                search(&one).without(Technique::Estimates),
                search(&one).without(Technique::Dominance),
                search(&one).without(Technique::Killers),
            ];
            let mut named = Vec::new();
            for (search, nodes) in searches.iter().zip(&mut nodes) {
                let verdict = search.first(&[&heap], player).unwrap();
                let wins = value(&heap).outcome().unwrap().wins_first(player);
                assert_eq!(verdict.wins(), wins, "{heap}");
                let after = verdict
                    .winning_move()
                    .map(|mv| mv.after::<Heap>().unwrap().clone());
                let is_lost = |after| {
                    !value(after)
                        .outcome()
                        .unwrap()
                        .wins_first(player.opponent())
                };
                assert!(after.iter().all(is_lost), "{heap}");
                named.push(after);
                *nodes += verdict.nodes();
            }
            assert!(named[0] == named[1], "{heap}");
        }
    }
    assert!(!nodes[2..].contains(&nodes[0]), "{nodes:?}");
}
