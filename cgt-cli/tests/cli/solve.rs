use serde_json::{Value, json};

use crate::common::{json, ok, run, run_with_input};

#[test]
fn the_report_has_every_key() {
    let report = json("solve domineering 2x3 + value -1/2");
    let expected = json!({
        "value": "{3/2|-1}",
        "outcome": "N",
        "left_stop": "3/2",
        "right_stop": "-1",
        "mean": "1/4",
        "temperature": "5/4",
        "atomic_weight": null,
        "birthday": 4,
        "stop_count": 2,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(report.get(key), Some(value), "{key}");
    }
    assert_eq!(json("solve clobber xxo")["atomic_weight"], "1");
}

#[test]
fn counts_are_exact_or_null() {
    assert_eq!(json("solve value '*33'")["stop_count"], 2 * 3_u64.pow(32));
    assert_eq!(json("solve value '*34'")["stop_count"], Value::Null);
    assert_eq!(json("solve nim 18446744073709551615")["birthday"], u64::MAX);
    let digits = "123456789012345678901234567890";
    assert!(
        ok(&format!("solve value {digits} --json")).contains(&format!("\"birthday\":{digits},"))
    );
}

#[test]
fn every_winning_move_leaves_a_sum_that_its_player_wins() {
    let parts = [
        ("clobber", ".xoxo"),
        ("hackenbush", "EL"),
        ("domineering", "..|.."),
        ("nim", "1,2"),
    ];
    let operands = |parts: &[(&str, &str)]| {
        parts
            .iter()
            .map(|(game, text)| format!("{game} '{text}'"))
            .collect::<Vec<_>>()
            .join(" + ")
    };
    let one = json(&format!("solve {}", operands(&parts)));
    let all = json(&format!("solve {} --all-moves", operands(&parts)));
    for (player, winner) in [("left", "L"), ("right", "R")] {
        let moves = all["winning_moves"][player].as_array().unwrap();
        assert!(moves.contains(&one["winning_moves"][player][0]));
        for winning in moves {
            let mut after = parts;
            after[winning["part"].as_u64().unwrap() as usize - 1].1 =
                winning["after"].as_str().unwrap();
            let outcome = &json(&format!("solve {}", operands(&after)))["outcome"];
            assert!(outcome == winner || outcome == "P", "{winning}");
        }
    }
}

#[test]
fn a_player_who_loses_has_no_move() {
    assert_eq!(
        json("solve clobber xxo")["winning_moves"]["right"],
        json!([])
    );
    assert!(!ok("solve clobber xxo").contains("Right"));
}

#[test]
fn every_example_of_every_game_solves_and_loads_again() {
    let games = json("games");
    assert!(
        games
            .as_array()
            .unwrap()
            .iter()
            .all(|game| game["name"] != "value")
    );
    for game in games.as_array().unwrap() {
        for example in game["examples"].as_array().unwrap() {
            let (name, text) = (game["name"].as_str().unwrap(), example.as_str().unwrap());
            let report = ok(&format!("solve {name} '{text}' + value '^[2]' --json"));
            assert_eq!(
                run_with_input("solve --load - --json", &report).stdout,
                report
            );
        }
    }
}

#[test]
fn a_report_in_the_first_format_loads() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/report-v1.json");
    let saved: Value = serde_json::from_str(include_str!("../fixtures/report-v1.json")).unwrap();
    let again = json(&format!("solve --load '{path}'"));
    for key in ["value", "outcome", "position"] {
        assert_eq!(again[key], saved[key]);
    }
}

#[test]
fn a_damaged_or_later_report_is_bad_input() {
    let saved = ok("solve clobber xxo --json");
    for (damaged, words) in [
        (saved.replace("\"version\":1", "\"version\":2"), "version 2"),
        (saved.replace("clobber", "chess"), "chess"),
        (saved.replace("\"xxo\"", "\"xxq\""), "`q`"),
        (saved[..40].to_string(), "EOF"),
        ("{}".into(), "position"),
    ] {
        let run = run_with_input("solve --load -", damaged);
        assert!(run.code == 2 && run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn verbose_shows_the_counters_on_standard_error_alone() {
    let traced = run("--verbose solve domineering 3x3");
    assert_eq!(traced.stdout, ok("solve domineering 3x3"));
    for counter in ["positions=", "table_hits=", "values="] {
        assert!(traced.stderr.contains(counter), "{}", traced.stderr);
    }
}
