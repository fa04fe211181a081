//! The search over couples of a position and a nimber, against the rules alone.

use cgt_arc_kayles::ArcKayles;
use cgt_core::registry::{Position, Sum, WinningMove};
use cgt_core::winner::Search;
use cgt_core::{Game, Limits, Method, Player, Solver, Store};
use cgt_cram::Cram;
use cgt_nim::Nim;
use cgt_node_kayles::NodeKayles;
use cgt_rewrite::Rewrite;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn searching(store: &Store) -> Solver<'_> {
    Solver::new(store).threads(1).method(Method::Search)
}

fn by_the_rules<G: Game>(position: &G) -> u64 {
    let store = Store::new();
    let solver = Solver::new(&store).threads(1).shortcuts(false);
    solver.value(position).unwrap().as_nimber().unwrap()
}

/// The nimber of a position, and the nodes of the search for it.
fn searched<G: Game>(position: &G, threads: usize, table_size: u64) -> (u64, u64) {
    let store = Store::new();
    let solver = searching(&store).threads(threads).table_size(table_size);
    let nimber = solver.value(position).unwrap().as_nimber().unwrap();
    (nimber, store.stats().search_nodes())
}

fn board(random: &mut Pcg64, rows: usize, columns: usize) -> String {
    let mut cell = |_| if random.random_bool(0.15) { '#' } else { '.' };
    Vec::from_iter((0..rows).map(|_| String::from_iter((0..columns).map(&mut cell)))).join("|")
}

fn graph(random: &mut Pcg64, vertices: u32) -> String {
    let edge = |_| {
        let low = random.random_range(0..vertices - 1);
        format!("{low}-{}", random.random_range(low + 1..vertices))
    };
    Vec::from_iter((0..vertices * 3 / 2).map(edge)).join(",")
}

/// Checks values, with a table of any size, and who wins beside a heap of Nim.
fn agrees_with_the_rules<G: Game>(mut text: impl FnMut(&mut Pcg64) -> String) {
    let mut random = Pcg64::seed_from_u64(1);
    let (mut nodes, mut nodes_in_one_bucket) = (0, 0);
    for _ in 0..25 {
        let position = G::parse(&text(&mut random)).unwrap();
        let nimber = by_the_rules(&position);
        for (size, total) in [(1 << 20, &mut nodes), (1, &mut nodes_in_one_bucket)] {
            let (found, count) = searched(&position, 1, size);
            assert_eq!(found, nimber, "{position} with {size} bytes");
            *total += count;
        }
        for heap in [0, 1, 2, 3, nimber, 17] {
            let (store, nim) = (Store::new(), Nim::parse(&heap.to_string()).unwrap());
            let wins = Search::new(&searching(&store)).wins(&[&position, &nim], Player::Left);
            assert_eq!(wins, Ok(heap != nimber), "{position} + *{heap}");
        }
    }
    assert!(100 < nodes && nodes < nodes_in_one_bucket);
}

#[test]
fn boards_have_the_nimbers_of_the_rules() {
    agrees_with_the_rules::<Cram>(|random| board(random, 3, 5));
    agrees_with_the_rules::<Rewrite>(|random| format!("either ..>##: {}", board(random, 4, 4)));
}

#[test]
fn graphs_have_the_nimbers_of_the_rules() {
    agrees_with_the_rules::<NodeKayles>(|random| graph(random, 14));
    agrees_with_the_rules::<ArcKayles>(|random| graph(random, 11));
}

#[test]
fn threads_agree_with_the_exhaustive_method() {
    let (store, mut random) = (Store::new(), Pcg64::seed_from_u64(2));
    let exhaustive = Solver::new(&store).method(Method::Exhaustive);
    let mut nodes = 0;
    for round in 0..12 {
        let position = Cram::parse(&board(&mut random, 4, 7)).unwrap();
        let nimber = exhaustive.value(&position).unwrap().as_nimber().unwrap();
        let (found, count) = searched(&position, 2 + round % 3, [1 << 14, 1 << 24][round % 2]);
        assert_eq!(found, nimber, "{position}");
        nodes += count;
    }
    // Enough to outlast the first try on one thread.
    assert!(nodes > 10_000, "{nodes}");
}

#[test]
fn the_search_visits_a_fraction_of_the_followers() {
    fn check<G: Game>(text: &str) {
        let (store, position) = (Store::new(), G::parse(text).unwrap());
        let exhaustive = Solver::new(&store).threads(1).method(Method::Exhaustive);
        let value = exhaustive.value(&position).unwrap();
        let (nimber, nodes) = searched(&position, 1, 1 << 24);
        assert_eq!(value.as_nimber(), Some(nimber));
        assert!(
            (1..store.stats().positions() / 3).contains(&nodes),
            "{text}"
        );
    }
    check::<Cram>("5x5");
    check::<NodeKayles>("grid(5,6)");
    // This game gives no hint of a part's difficulty.
    check::<Rewrite>("either ..>##: 5x5");
}

#[test]
fn the_games_choose_the_search_except_on_thin_trees() {
    fn is_searched<G: Game>(text: &str) -> bool {
        let (store, position) = (Store::new(), G::parse(text).unwrap());
        Solver::new(&store).threads(1).value(&position).unwrap();
        store.stats().search_nodes() > 0
    }
    assert!(is_searched::<Cram>("5x5"));
    assert!(!is_searched::<Cram>("1x120"));
    let [free, left, right] = [(".", 40), ("#", 9), ("#", 30)].map(|(cell, n)| cell.repeat(n));
    assert!(!is_searched::<Cram>(&format!("{free}|{left}.{right}")));
    assert!(is_searched::<NodeKayles>("grid(5,6)"));
    assert!(is_searched::<ArcKayles>("grid(4,5)"));
    assert!(!is_searched::<ArcKayles>("path(50),9-50,20-51,30-52"));
}

#[test]
fn a_memory_limit_keeps_the_table_small() {
    let limits = Limits::new().own_memory_only(true).max_memory(1 << 20);
    let (store, board) = (Store::with_limits(limits), Cram::parse("5x6").unwrap());
    assert_eq!(searching(&store).value(&board), Ok(store.nimber(2)));
    assert!(store.stats().search_nodes() > 0);
}

#[test]
fn the_move_that_is_named_is_the_same_by_every_method() {
    let named = |text: &str, method, shortcuts| {
        let (store, board) = (Store::new(), Position::new(Cram::parse(text).unwrap()));
        let solver = Solver::new(&store).method(method).shortcuts(shortcuts);
        let found = Sum::new(vec![board]).winning_move(&solver, Player::Left);
        match found.unwrap() {
            WinningMove::Named(mv) => Some(mv.name().to_owned()),
            _ => None,
        }
    };
    let mut random = Pcg64::seed_from_u64(3);
    for _ in 0..20 {
        let text = board(&mut random, 3, 5);
        let expected = named(&text, Method::Auto, false);
        for method in [Method::Auto, Method::Exhaustive, Method::Search] {
            assert_eq!(named(&text, method, true), expected, "{text}");
        }
    }
    // What the middle domino leaves is the easiest, though the game lists others first.
    assert_eq!(named("3x4", Method::Auto, true).unwrap(), "b2-c2");
}
