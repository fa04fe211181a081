//! The `winner` command.

use serde_json::{Value as Json, json};

use crate::common::{check_markdown, fails, json, ok, run};

#[test]
fn the_manual_is_true() {
    check_markdown("docs/winner.md");
}

#[test]
fn the_outcome_comes_with_a_move_for_each_player_who_wins() {
    let report = json("winner clobber xxo");
    assert_eq!(report["outcome"], "L");
    assert_eq!(
        report["left"],
        json!({"wins": true, "move": "b1-c1", "after": "x.x", "part": 1})
    );
    assert_eq!(report["right"], json!({"wins": false, "move": null}));
    assert!(ok("winner domineering 2x2").contains("N: the first player wins"));
}

#[test]
fn the_move_is_in_the_coordinates_of_the_board_as_typed() {
    let report = json("winner nim 0 + domineering '###|##.|##.' --first LEFT");
    assert_eq!(
        (&report["wins"], &report["part"]),
        (&json!(true), &json!(2))
    );
    assert_eq!(
        (&report["move"], &report["after"]),
        (&json!("c2-c3"), &json!("###|###|###"))
    );
    assert!(report["nodes"].is_u64());
}

#[test]
fn published_results() {
    for (position, wins) in [
        ("domineering 6x6", true),
        ("domineering 7x7", true),
        ("domineering 8x9", true),
        ("domineering 5x5", false),
        ("clobber 2x12", false),
        ("clobber '(xo)^30'", true),
    ] {
        assert_eq!(
            json(&format!("winner {position} --first left"))["wins"],
            wins,
            "{position}"
        );
    }
}

#[test]
fn huge_heaps_and_numbers_are_not_played_out() {
    let report = json("winner nim 18446744073709551615 9223372036854775807 --first right");
    assert_eq!(report["after"], "9223372036854775807");
    assert_eq!(
        json("winner nim 1000000000000000000 + clobber xxo")["outcome"],
        "L"
    );
    assert_eq!(json("winner clobber 10x10 + value -1/1024")["outcome"], "R");
    assert_eq!(
        json("winner domineering 11x11 + value 1000000000000000000000000")["outcome"],
        "L"
    );
}

#[test]
fn a_time_limit_reports_what_is_settled() {
    // Left loses at once unless she moves to 0, and then the board is far too large.
    let line = "winner clobber 8x8 + value '{0|-1}' --first left --timeout 0.5";
    let ended = run(&format!("{line} --json"));
    assert_eq!(ended.code, 3, "{ended:?}");
    let report: Json = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!(
        (&report["wins"], &report["moves"]),
        (&Json::Null, &json!(113))
    );
    assert_eq!(report["losing_moves"].as_array().unwrap().len(), 112);
    assert!(
        run(line)
            .stdout
            .contains("not settled; proved to lose so far, 112 of 113 moves")
    );
}

#[test]
fn switching_a_technique_off_costs_nodes() {
    let nodes = |flags| json(&format!("winner clobber 4x4 --threads 1 {flags}"))["nodes"].as_u64();
    assert!(nodes("") < nodes("--without values"));
    assert!(nodes("--without values") < nodes("--no-shortcuts"));
}

#[test]
fn a_sum_of_middling_parts_is_not_played_out() {
    for sum in [
        "clobber 3x4 3x4 2x7 2x5",
        "toads-and-frogs tttt....ffff ttt...fff tttt...ff.f",
    ] {
        let report = json(&format!("winner {sum}"));
        assert_eq!(report["outcome"], json(&format!("solve {sum}"))["outcome"]);
        assert!(report["nodes"].as_u64() < Some(20_000), "{report}");
    }
}

#[test]
fn bad_options_name_the_good_ones() {
    assert!(fails("winner clobber xxo --first up", 2).contains("left, right"));
    assert!(fails("winner clobber xxo --without orderng", 2).contains("ordering"));
    assert!(fails("winner clobber xxo --table-size big", 2).contains("--table-size"));
}
