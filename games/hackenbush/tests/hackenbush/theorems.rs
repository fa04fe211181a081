//! Each theorem gives what the rules alone give.

use cgt_core::census::{self, Class};
use cgt_core::{Dyadic, Game, Player, Solver, Store, Value};
use cgt_hackenbush::Hackenbush;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{picture, random_graph, value};

fn assert_agree(texts: impl IntoIterator<Item = String>) {
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    for text in texts {
        let picture = picture(&text);
        assert_eq!(
            quick.value(&picture).unwrap(),
            bare.value(&picture).unwrap(),
            "{text}"
        );
    }
}

/// The ordinal sum by its definition, since the engine's own knows the theorems.
fn colon<'s>(base: Value<'s>, top: Value<'s>) -> Value<'s> {
    let [left, right] = Player::BOTH.map(|player| {
        let above = top
            .options(player)
            .unwrap()
            .into_iter()
            .map(|top| colon(base, top));
        above
            .chain(base.options(player).unwrap())
            .collect::<Vec<_>>()
    });
    base.store().form(&left, &right).unwrap()
}

fn stalks(colours: &str, height: usize) -> Vec<String> {
    let mut stalks: Vec<_> = colours.chars().map(String::from).collect();
    let mut next = 0;
    while stalks[next].len() < height {
        let foot = stalks[next].clone();
        stalks.extend(colours.chars().map(|top| format!("{foot}{top}")));
        next += 1;
    }
    stalks
}

fn graphs(count: usize, vertices: usize, extra: usize, colours: &str) -> Vec<String> {
    let mut random = Pcg64::seed_from_u64(1);
    let graph = |_| {
        let vertices = random.random_range(vertices / 2..=vertices);
        random_graph(&mut random, vertices, extra, colours)
    };
    (0..count).map(graph).collect()
}

#[test]
fn blue_red_stalks_are_numerals() {
    let stalks = stalks("LR", 6);
    assert_eq!(stalks.len(), 126);
    assert_agree(stalks);
}

#[test]
fn every_number_has_one_stalk_as_high_as_its_birthday() {
    let store = Store::new();
    for text in stalks("LR", 8) {
        let number = value(&store, &text).as_number().unwrap();
        assert_eq!(Hackenbush::stalk(&number).unwrap().to_string(), text);
        assert_eq!(number.birthday(), text.len().into());
    }
    assert_eq!(Hackenbush::stalk(&Dyadic::ZERO).unwrap(), picture("0"));
    assert!(Hackenbush::stalk(&Dyadic::from(u64::MAX)).is_err());
}

#[test]
fn any_stalk_is_the_ordinal_sum_of_its_edges() {
    let store = Store::new();
    for text in stalks("LRE", 6) {
        let edges = text
            .chars()
            .rev()
            .map(|edge| value(&store, &edge.to_string()));
        let folded = edges.fold(store.zero(), |top, edge| colon(edge, top));
        assert_eq!(value(&store, &text), folded, "{text}");
    }
    assert_agree(stalks("LRE", 6));
    for (text, expected) in [
        ("EEEEE", "*5"),
        ("LE", "1*"),
        ("EL", "^*"),
        ("LRRLEEE", "3/8*3"),
    ] {
        assert_eq!(value(&store, text).to_string(), expected);
    }
}

#[test]
fn a_number_under_an_all_small_game_adds_to_it() {
    let store = Store::new();
    let tops = census::day(&store, 3, Class::AllSmall)
        .unwrap()
        .values()
        .unwrap();
    assert_eq!(tops.len(), 67);
    for text in stalks("LR", 3) {
        let number = value(&store, &text);
        for &top in &tops {
            assert_eq!(colon(number, top), number + top, "{number} : {top}");
        }
    }
}

#[test]
fn the_colon_principle_settles_trees() {
    assert_agree(graphs(150, 12, 0, "LR"));
    assert_agree(graphs(300, 9, 0, "LRE"));
    assert_agree(graphs(150, 10, 0, "LLRRE"));
}

#[test]
fn the_colon_principle_settles_what_hangs_from_cycles() {
    assert_agree(graphs(300, 7, 1, "LRE"));
    assert_agree(graphs(300, 5, 3, "LRE"));
    assert_agree(graphs(200, 7, 2, "LEEEE"));
    assert_agree(graphs(200, 7, 2, "LLLRRRE"));
}

#[test]
fn fusion_settles_green_graphs() {
    assert_agree(graphs(200, 9, 2, "E"));
    assert_agree(graphs(100, 5, 5, "E"));
}

#[test]
fn the_blue_red_search_is_exact() {
    assert_agree(graphs(200, 9, 2, "LR"));
    assert_agree(graphs(150, 6, 5, "LR"));
    assert_agree(graphs(60, 8, 4, "LRRR"));
}

#[test]
fn blue_red_cycles_are_exact_on_both_sides_of_the_mask_limit() {
    // Two edges from the ground to a vertex, under a stalk whose value needs every bit.
    let tall = |height| format!("(L:A;R:A{})", "R".repeat(height));
    assert_agree((108..=112).map(tall));
    assert_agree((108..=112).map(|height| format!("(L:A;L:A{})", "R".repeat(height))));
    assert_agree((108..=112).map(|height| format!("(R:A;R:A{}L)", "R".repeat(height - 1))));
}

#[test]
fn moves_that_are_left_out_are_dominated() {
    let store = Store::new();
    let solver = Solver::new(&store).shortcuts(false);
    let mut left_out = 0;
    for text in graphs(200, 6, 2, "LLRRE") {
        let picture = picture(&text);
        let [left, right] = Player::BOTH.map(|player| {
            left_out += picture.moves(player).count() - picture.useful_moves(player).count();
            let option = |edge| solver.value(&picture.play(player, edge)).unwrap();
            picture.useful_moves(player).map(option).collect::<Vec<_>>()
        });
        assert_eq!(
            store.form(&left, &right).unwrap(),
            solver.value(&picture).unwrap(),
            "{text}"
        );
    }
    assert!(left_out > 50);
}
