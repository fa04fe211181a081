//! Col against its bare rules.

use cgt_col::Col;
use cgt_core::{Game, Player, Solver, Store};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn position(text: &str) -> Col {
    text.parse().unwrap()
}

#[test]
fn obeys_the_laws_of_a_game() {
    cgt_core::check::assert_laws::<Col>();
}

/// A random tree with a few more edges and marks, which has many leaves and some triangles.
fn random_graph(random: &mut Pcg64) -> Col {
    let mut items = vec!["0".to_owned()];
    for vertex in 1..random.random_range(3..9) {
        for _ in 0..random.random_range(1..3) {
            items.push(format!(
                "{}-{vertex}",
                random.random_range(0..vertex.min(4))
            ));
        }
        let mark = ["L", "R"].get(random.random_range(0..6));
        items.extend(mark.map(|mark| format!("{vertex}:{mark}")));
    }
    position(&items.join(","))
}

#[test]
fn shortcuts_agree_with_the_bare_rules() {
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    let mut random = Pcg64::seed_from_u64(1);
    let (mut exploded, mut pruned) = (0, 0);
    for _ in 0..400 {
        let graph = random_graph(&mut random);
        let value = bare.value(&graph).unwrap();
        assert_eq!(quick.value(&graph).unwrap(), value, "{graph}");
        assert_eq!(
            value.as_number_up_star().map(|x| x.nimber() < 2),
            Some(true),
            "{graph}"
        );

        let count = |graph: &Col| {
            Player::BOTH
                .map(|player| graph.moves(player).count())
                .iter()
                .sum::<usize>()
        };
        let mut kept = 0;
        graph.split(|part| kept += count(&part));
        exploded += usize::from(kept < count(&graph));

        let [left, right] = Player::BOTH.map(|player| {
            let options = graph.useful_moves(player).map(|mv| graph.play(player, mv));
            options
                .map(|option| bare.value(&option).unwrap())
                .collect::<Vec<_>>()
        });
        assert_eq!(store.form(&left, &right).unwrap(), value, "{graph}");
        pruned += usize::from(left.len() + right.len() < count(&graph));
    }
    assert!(exploded > 10 && pruned > 200, "{exploded}, {pruned}");
}

#[test]
fn a_free_leaf_is_better_than_its_neighbour() {
    let useful = |text| {
        position(text)
            .useful_moves(Player::Left)
            .collect::<Vec<_>>()
    };
    assert_eq!(useful("path(4)"), [0, 3]);
    assert_eq!(useful("path(4),0:L"), [0, 1, 3]);
}

#[test]
fn a_move_bars_its_neighbours_to_the_mover() {
    let path = position("10-20-30-40,10:L");
    assert_eq!(path.move_name(Player::Left, 1), "v20");
    assert_eq!(path.play(Player::Left, 1).to_string(), "30-40,30:R");
    assert_eq!(path.play(Player::Right, 1).to_string(), "30-40,10:L,30:L");
}

#[test]
fn a_star_of_any_size_is_its_leaves() {
    let store = Store::new();
    for leaves in [2, 3, 300, 301] {
        let value = Solver::new(&store).value(&position(&format!("star({leaves})")));
        assert_eq!(value.unwrap(), store.nimber(leaves % 2));
    }
}
