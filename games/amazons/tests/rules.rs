//! Amazons against the bare rules.

use cgt_amazons::Amazons;
use cgt_core::{Game, Player, Solver, Store};

#[test]
fn keeps_the_laws() {
    cgt_core::check::assert_laws::<Amazons>();
}

#[test]
fn the_opening_position_has_its_2176_moves() {
    let rows =
        "...o..o...|(.)^10|(.)^10|o........o|(.)^10|(.)^10|x........x|(.)^10|(.)^10|...x..x...";
    let board: Amazons = rows.parse().unwrap();
    assert_eq!(
        Player::BOTH.map(|player| board.moves(player).count()),
        [2176; 2]
    );
}

#[test]
fn an_arrow_may_land_on_or_pass_the_cell_that_was_left() {
    let board: Amazons = ".x.".parse().unwrap();
    let names: Vec<String> = board
        .moves(Player::Left)
        .map(|mv| board.move_name(Player::Left, mv))
        .collect();
    assert_eq!(names, ["b1-a1/b1", "b1-a1/c1", "b1-c1/b1", "b1-c1/a1"]);
}

/// Some territories cannot be filled, which is where the search could go wrong.
#[test]
fn every_small_territory_has_the_value_that_the_rules_give() {
    let store = Store::new();
    let quick = Solver::new(&store).threads(1);
    let bare = Solver::new(&store).threads(1).shortcuts(false);
    let is_territory = |text: String| {
        !(text.contains('x') && text.contains('o')) && text.matches(['x', 'o']).count() <= 2
    };
    let mut defective = 0;
    for board in Amazons::family("3x3")
        .unwrap()
        .positions()
        .filter(|board| is_territory(board.to_string()))
    {
        let value = bare.value(&board).unwrap();
        assert_eq!(quick.value(&board).unwrap(), value, "{board}");

        let mut open = 0;
        board.split(|region| open += region.to_string().matches('.').count() as i64);
        defective += usize::from(value.as_number().unwrap().abs() < open.into());
    }
    assert!(defective > 0, "every territory could be filled");
}

#[test]
fn a_large_open_territory_is_filled() {
    let store = Store::new();
    let board: Amazons = "o(.)^11(|(.)^12)^11".parse().unwrap();
    assert_eq!(
        Solver::new(&store).value(&board).unwrap(),
        store.number(-143)
    );
}

#[test]
fn every_strip_of_one_player_is_filled_without_a_search() {
    let (store, other) = (Store::new(), Store::new());
    let bare = Solver::new(&other).threads(1).shortcuts(false);
    for strip in Amazons::family("1x7").unwrap().positions() {
        let text = strip.to_string();
        if !(text.contains('x') && text.contains('o')) {
            let (before, mut parts) = (store.stats().positions(), 0);
            strip.split(|_| parts += 1);
            let value = Solver::new(&store).threads(1).value(&strip).unwrap();
            assert_eq!(value.as_number(), bare.value(&strip).unwrap().as_number());
            assert!(store.stats().positions() - before <= parts, "{strip}");
        }
    }
}

/// A diagonal of twelve cells has a bounding box of more than 128, so single steps are tried first.
#[test]
fn a_long_thin_territory_has_the_value_that_the_rules_give() {
    let store = Store::new();
    let (quick, bare) = (Solver::new(&store), Solver::new(&store).shortcuts(false));
    for (amazon, branch) in [(0, None), (5, Some((4, 6))), (1, Some((0, 2)))] {
        let cell = |row, column| match (row, column) {
            _ if (row, column) == (amazon, amazon) => 'x',
            _ if row == column || Some((row, column)) == branch => '.',
            _ => '#',
        };
        let row = |row| String::from_iter((0..12).map(|column| cell(row, column)));
        let board: Amazons = Vec::from_iter((0..12).map(row)).join("|").parse().unwrap();
        assert_eq!(quick.value(&board), bare.value(&board), "{board}");
    }
}

#[test]
fn the_measures_are_of_the_cells_in_play() {
    let [cells, is_connected] = Amazons::measures().try_into().unwrap();
    let of = |text: &str| [&cells, &is_connected].map(|measure| measure.of(&text.parse().unwrap()));
    assert_eq!([of("x#|#."), of("x.#o")], [[2, 1], [3, 0]]);
}
