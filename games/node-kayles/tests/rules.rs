//! Node Kayles against its bare rules.

use cgt_core::{Game, Player, Solver, Store};
use cgt_node_kayles::NodeKayles;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn position(text: &str) -> NodeKayles {
    text.parse().unwrap()
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<NodeKayles>();
}

/// A random graph on up to five classes of twins.
fn random_graph(random: &mut Pcg64) -> NodeKayles {
    let classes: Vec<usize> = (0..10).map(|_| random.random_range(0..5)).collect();
    let is_joined: [[bool; 5]; 5] = random.random();
    let mut items = Vec::new();
    for (high, &one) in classes.iter().enumerate() {
        items.push(high.to_string());
        for (low, &other) in classes[..high].iter().enumerate() {
            if is_joined[one.min(other)][one.max(other)] {
                items.push(format!("{low}-{high}"));
            }
        }
    }
    position(&items.join(","))
}

#[test]
fn dropping_twins_keeps_the_value() {
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    let mut random = Pcg64::seed_from_u64(2);
    let mut thinned = 0;
    for _ in 0..300 {
        let graph = random_graph(&mut random);
        let (normal, _) = graph.clone().normalize();
        let values = [bare.value(&normal), quick.value(&graph)].map(Result::unwrap);
        assert_eq!(values, [bare.value(&graph).unwrap(); 2], "{graph}");
        thinned += usize::from(normal.moves(Player::Left).count() < 10);
    }
    assert!(thinned > 250, "{thinned}");
}

#[test]
fn large_classes_of_twins_shrink() {
    let normal = |text| position(text).normalize().0;
    assert_eq!(normal("complete(500)"), position("0"));
    assert_eq!(normal("bipartite(301,200)"), normal("star(2)"));
}

/// The values go far enough for the periodicity theorem, which needs them up to 2 * (52 + 34) + 3.
#[test]
fn paths_and_cycles_follow_the_recurrence_of_dawsons_chess() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let nimber = |text: String| solver.value(&position(&text)).unwrap().as_nimber();
    let mut paths: Vec<u64> = Vec::new();
    for n in 0..250_usize {
        let option = |at: usize| paths[at.saturating_sub(1)] ^ paths[n.saturating_sub(at + 2)];
        let mex = (0..).find(|&mex| (0..n).all(|at| option(at) != mex));
        assert_eq!(nimber(format!("path({n})")), mex, "{n}");
        paths.extend(mex);
        if n >= 3 {
            assert_eq!(
                nimber(format!("cycle({n})")),
                Some((paths[n - 3] == 0).into())
            );
        }
    }
    assert_eq!(
        position("path(1000)").normalize(),
        position("path(82)").normalize()
    );
}

#[test]
fn a_move_deletes_a_vertex_and_its_neighbours() {
    let path = position("1-2-3-4-5-6");
    assert_eq!(path.move_name(Player::Right, 2), "v3");
    assert_eq!(path.play(Player::Right, 2).to_string(), "5-6,1");
    assert_eq!(NodeKayles::parse("0-1,1:L").unwrap_err().span(), Some(6..7));
}
