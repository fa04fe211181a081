//! Arc Kayles against its bare rules.

use cgt_arc_kayles::ArcKayles;
use cgt_core::{Game, Player, Solver, Store};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn position(text: &str) -> ArcKayles {
    text.parse().unwrap()
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<ArcKayles>();
}

/// A random graph on four vertices, and six more that are each joined to one or two of those.
fn random_graph(random: &mut Pcg64) -> ArcKayles {
    let mut text = format!("g6:C{}", random.random_range('?'..='~'));
    for vertex in 4..10 {
        let ends: &[u32] = [&[0][..], &[1], &[0, 1], &[2, 3]][random.random_range(0..4)];
        text.extend(ends.iter().map(|end| format!(",{end}-{vertex}")));
    }
    position(&text)
}

#[test]
fn spare_twins_and_their_edges_change_nothing() {
    let store = Store::new();
    let bare = Solver::new(&store).shortcuts(false);
    let mut random = Pcg64::seed_from_u64(3);
    let graphs: Vec<_> = (0..200).map(|_| random_graph(&mut random)).collect();
    for graph in &graphs {
        assert_eq!(
            Solver::new(&store).value(graph),
            bare.value(graph),
            "{graph}"
        );
    }
    let edges = |graph: &ArcKayles| graph.moves(Player::Left).count();
    let thinned =
        (graphs.iter()).filter(|&graph| edges(&graph.clone().normalize().0) < edges(graph));
    assert!(thinned.count() > 100);
    assert!((graphs.iter()).all(|graph| graph.useful_moves(Player::Left).count() < edges(graph)));
}

#[test]
fn a_clique_has_one_useful_move() {
    let clique = position("complete(101)");
    assert!(clique.useful_moves(Player::Left).eq([[0, 1]]));
    assert!(
        Solver::new(&Store::new())
            .value(&clique)
            .unwrap()
            .as_nimber()
            == Some(0)
    );
}

/// The values go far enough for the periodicity theorem, which needs them up to 2 * (53 + 34) + 2.
#[test]
fn paths_and_cycles_follow_the_recurrence_of_dawsons_kayles() {
    let mut paths = vec![0_u64, 0];
    while let Some(rest) = paths.len().checked_sub(2).filter(|&rest| rest < 250) {
        let options = (0..=rest).fold(0_u64, |set, left| {
            set | 1 << (paths[left] ^ paths[rest - left])
        });
        paths.push(options.trailing_ones().into());
    }
    let store = Store::new();
    let solver = Solver::new(&store);
    for n in 2..paths.len() {
        let expected = [("path", paths[n]), ("cycle", (paths[n - 2] == 0).into())];
        for (shape, nimber) in expected {
            let value = solver.value(&position(&format!("{shape}({n})")));
            assert_eq!(value, Ok(store.nimber(nimber)), "{shape}({n})");
        }
    }
    assert!(
        position("cycle(1000)")
            .normalize()
            .0
            .moves(Player::Left)
            .count()
            < 100
    );
}

#[test]
fn a_move_is_named_by_its_ends_in_either_order() {
    let path = position("1-2-3-4-5");
    let after = |name| {
        Some(
            path.play(Player::Left, path.find_move(Player::Left, name)?)
                .to_string(),
        )
    };
    assert_eq!(after("3-2").unwrap(), "4-5,1");
    assert_eq!(
        ["1-3", "1-2-3", "2", "1-2:L"].map(after),
        [const { None }; 4]
    );
}
