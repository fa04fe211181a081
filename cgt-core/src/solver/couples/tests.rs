//! The search on a game with random rules, whose nimbers are both small and large.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::candidates::LARGE;
use super::is_nimber;
use crate::{ErrorKind, Game, Limits, Method, Player, Result, Solver, Store};

/// Heaps whose moves are drawn at random. A move shrinks a heap, and may leave a small one beside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heaps {
    seed: u8,
    /// The chance that a heap can move to a given smaller one. Nim has 100.
    percent: u8,
    /// In rising order, without zeros.
    sizes: Vec<u16>,
}

impl Heaps {
    fn new(seed: u8, percent: u8, sizes: &[u16]) -> Self {
        let mut sizes = Vec::from_iter(sizes.iter().copied().filter(|&size| size > 0));
        sizes.sort_unstable();
        Self {
            seed,
            percent,
            sizes,
        }
    }

    fn by_the_rules(&self) -> u64 {
        let store = Store::new();
        let solver = Solver::new(&store).threads(1).shortcuts(false);
        solver.value(self).unwrap().as_nimber().unwrap()
    }
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl Game for Heaps {
    /// A heap, and the two that replace it.
    type Move = (usize, [u16; 2]);
    const IMPARTIAL: bool = true;

    fn parse(_: &str) -> Result<Self> {
        unreachable!()
    }

    fn moves(&self, _: Player) -> impl Iterator<Item = Self::Move> {
        let mut moves = Vec::new();
        for (heap, &size) in self.sizes.iter().enumerate() {
            let mut random = Pcg64::seed_from_u64(u64::from(size) << 8 | u64::from(self.seed));
            for rest in 0..size {
                if random.random_range(0..100) < self.percent {
                    let splits = rest + 8 < size && random.random_bool(0.1);
                    moves.push((heap, [rest, u16::from(splits) * random.random_range(1..3)]));
                }
            }
        }
        moves.into_iter()
    }

    fn play(&self, _: Player, (heap, pieces): Self::Move) -> Self {
        let mut sizes = self.sizes.clone();
        sizes.splice(heap..=heap, pieces);
        Self::new(self.seed, self.percent, &sizes)
    }

    fn split(&self, mut part: impl FnMut(Self)) {
        for &size in &self.sizes {
            part(Self::new(self.seed, self.percent, &[size]));
        }
    }

    /// Only some parts have one, so that whole keys and fingerprints meet in the table.
    fn key(&self) -> Option<u64> {
        let rules = u64::from(self.seed) << 8 | u64::from(self.percent);
        let size = u64::from(self.sizes[0]);
        (size % 3 != 0).then_some(size << 16 | rules)
    }
}

fn searching(store: &Store) -> Solver<'_> {
    Solver::new(store).threads(1).method(Method::Search)
}

#[test]
fn small_and_large_nimbers_are_those_of_the_rules() {
    let mut large = 0;
    for seed in 0..24 {
        let heap = Heaps::new(seed, [30, 70, 97][usize::from(seed % 3)], &[26]);
        let nimber = heap.by_the_rules();
        large += u32::from(nimber >= LARGE);
        for (threads, size) in [(1, 1 << 20), (3, 1 << 20), (1, 512), (3, 512)] {
            let store = Store::new();
            let solver = searching(&store).threads(threads).table_size(size);
            assert_eq!(solver.value(&heap), Ok(store.nimber(nimber)), "{heap}");
            assert!(store.stats().search_nodes() > 0);
        }
    }
    assert!((4..20).contains(&large), "{large}");
}

#[test]
fn a_sum_is_its_own_nimber_and_no_other() {
    let mut large = 0;
    for seed in 0..18 {
        let sizes: [&[u16]; 3] = [&[2, 5, 9], &[4, 22], &[17, 18]];
        let sum = Heaps::new(
            seed,
            [50, 98][usize::from(seed % 2)],
            sizes[usize::from(seed % 3)],
        );
        let nimber = sum.by_the_rules();
        large += u32::from(nimber >= LARGE);
        let store = Store::new();
        let used = searching(&store);
        for guess in (0..34).rev().chain([u64::MAX]) {
            for solver in [&searching(&store), &used] {
                let is_equal = is_nimber(solver, &sum, guess);
                assert_eq!(is_equal, Ok(guess == nimber), "{sum} and *{guess}");
            }
        }
        assert!(store.stats().search_nodes() > 0);
    }
    assert!(large > 0);
}

#[test]
fn a_part_with_very_many_moves_is_evaluated() {
    let (store, heap) = (Store::new(), Heaps::new(1, 95, &[1200]));
    let exhaustive = Solver::new(&store).method(Method::Exhaustive).value(&heap);
    assert_eq!(searching(&store).value(&heap), exhaustive);
    assert_eq!(store.stats().search_nodes(), 1);
}

#[test]
fn a_search_can_be_interrupted() {
    for threads in [1, 3] {
        let polls = AtomicU32::new(0);
        let store =
            Store::with_limits(
                Limits::new().on_poll(move || match polls.fetch_add(1, Relaxed) {
                    ..20 => ControlFlow::Continue(()),
                    _ => ControlFlow::Break(()),
                }),
            );
        // With a table of one bucket, this would take for ever.
        let solver = searching(&store).threads(threads).table_size(1);
        let error = solver.value(&Heaps::new(2, 20, &[3000])).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        assert!(store.stats().search_nodes() > 0);
    }
}
