//! What is worked out from the rules of well-known games.

use cgt_core::{ErrorKind, Game, Player, Solver, Store};
use cgt_rewrite::Rewrite;

use crate::position;

const DOMINEERING: &str = "left ..>## south; right ..>## east";
const TOADS: &str = "x.>.x east; xo.>.ox east";
const KONANE: &str = "x(o.)*o.>.(..)*.x";

fn parts(rules: &str, board: &str) -> Vec<String> {
    let mut parts = Vec::new();
    position(&format!("{rules}: {board}"))
        .split(|part| parts.push(part.to_string()[rules.len() + 2..].into()));
    parts
}

#[test]
fn boards_split_where_no_move_can_ever_reach() {
    assert_eq!(parts("xo>.x", "xo.oo|..x..|ox#.x"), ["xo", "ox"]);
    assert_eq!(parts(TOADS, "x.xxoo.o|o..x...x"), ["x.", ".o", "x..."]);
    assert_eq!(parts(KONANE, "xo.|...|.ox"), ["xo.", ".ox"]);
    // The two diagonals cross, but share no cell.
    assert_eq!(parts("xo>.x diagonal", "xo|xo"), ["x#|#o", "#o|x#"]);
    assert_eq!(parts("x#>#x east", "x#.|.x#"), ["x#", "x#"]);
    assert_eq!(parts("x#>#x east south", "x#|#."), ["x#|#~"]);
}

#[test]
fn symmetries_are_those_that_the_crates_declare() {
    let store = Store::new();
    let explain = |rules: &str| {
        Solver::new(&store)
            .explain(&position(&format!("{rules}: .")))
            .unwrap()
    };
    assert_eq!(
        explain("xo>.x"),
        [
            "No rule reads `.` or `#`, so such a cell is a wall.",
            "Both players' rules fit the same cells, so the game is all-small.",
            "These keep the value: every reflection and turn.",
            "These negate the value: exchanging `x` and `o`.",
            "Play ends on every board."
        ]
    );
    assert!(explain(DOMINEERING)[2].starts_with("These negate the value: transposing; "));
    assert_eq!(
        explain(TOADS)[1],
        "These keep the value: flipping top to bottom."
    );
    assert!(explain("either ..>##")[1].contains("impartial"));
    for rules in [
        DOMINEERING,
        TOADS,
        KONANE,
        "x(.)*o>.(.)*x",
        "x.>ox",
        "x(.)*.>.(.)*x south",
    ] {
        assert_eq!(
            explain(rules).last().unwrap(),
            "Play ends on every board.",
            "{rules}"
        );
    }
}

#[test]
fn families_are_as_large_as_those_of_the_crates() {
    let count = |size: &str| Rewrite::family(size).unwrap().positions().count();
    assert_eq!(count("xo>.x: 2x2"), 21);
    assert_eq!(
        count(&format!("{DOMINEERING}: 3x3")),
        (512 + 2 * 64 + 32) / 4
    );
    assert_eq!(count(&format!("{TOADS}: 3")), 64);
}

#[test]
fn two_rulesets_never_share_a_value() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let value = |text| solver.value(&position(text)).unwrap().to_string();
    assert_eq!(
        ["left ..>##: ..", "right ..>##: ..", "either ..>##: .."].map(value),
        ["1", "-1", "*"]
    );
}

#[test]
fn rules_that_cycle_have_a_short_value_only_where_play_ends() {
    let store = Store::new();
    let solver = Solver::new(&store);
    for text in ["x.>.x east west: x.", "x>x: x"] {
        let value = solver.loopy_value(&position(text)).unwrap();
        assert_eq!(value.to_string(), "on");
        let refusal = solver.value(&position(text)).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::Domain);
    }
    let ends = position("x.>.x east west; xo>##: xo#..");
    assert_eq!(solver.value(&ends).unwrap().to_string(), "*");
}

#[test]
fn long_boards_are_solved() {
    let store = Store::new();
    let value = |text| {
        Solver::new(&store)
            .value(&position(text))
            .unwrap()
            .to_string()
    };
    // The toad takes more rounds to reach the end than splitting allows, so even cells that
    // nothing can reach stay in play.
    assert_eq!(value("x.>.x east: x(.)^200"), "200");
    assert_eq!(parts("x.>.x east", "x(.)^200#(.)^200").len(), 2);
    assert_eq!(value("xo>.x: (xxo.)^4096"), "^4096");
    assert_eq!(value("x(.)*o>.(.)*x: x(.)^500o"), "*");
}

#[test]
fn a_move_is_named_as_its_rule_is_read() {
    let names = |text, player| {
        let start = position(text);
        Vec::from_iter(start.moves(player).map(|mv| start.move_name(player, mv)))
    };
    assert_eq!(names("xo>.x: oxo", Player::Left), ["b1-c1", "b1-a1"]);
    assert_eq!(names("either ..>##: 2x1", Player::Right), ["a1-a2"]);
    assert_eq!(
        names(".>x; .>#: #.", Player::Left),
        ["b1 by rule 1", "b1 by rule 2"]
    );
    let finds = |text, name| position(text).find_move(Player::Left, name).is_some();
    assert!(finds("either ..>##: 2x1", "A2 a1") && finds("xo>.x: xo", "a1b1"));
    assert!(!finds("xo>.x: xo", "b1-a1") && !finds(".>x; .>#: .", "a1") && !finds(".>x: .", "b1"));
}
