//! Finding games, and saving positions and sums.

use cgt_core::registry::{self, Position, Sum};
use cgt_core::{Player, Solver, Store};

use super::col::Col;

const SAVED: &str = include_str!("fixtures/sum-v1.json");

fn refusal(json: &str) -> String {
    serde_json::from_str::<Sum>(json).unwrap_err().to_string()
}

#[test]
fn games_are_sorted_and_value_is_found_but_not_listed() {
    let names: Vec<&str> = registry::games()
        .unwrap()
        .iter()
        .map(|game| game.name())
        // Other tests register these as they run.
        .filter(|name| !name.starts_with("take-") && !["mean", "tokens"].contains(name))
        .collect();
    assert_eq!(names, ["col", "col-as-all-small", "col-as-impartial"]);
    assert!(registry::find("value").unwrap().is_value());
    assert!(registry::find("Col_As_Impartial").unwrap().is_impartial());
    assert_eq!(
        registry::find("cool").unwrap_err().hint(),
        Some("did you mean `col`?")
    );
}

#[test]
fn a_game_without_workloads_is_timed_on_its_examples() {
    let col = registry::find("col").unwrap();
    assert!(
        col.workloads()
            .iter()
            .map(|workload| workload.position())
            .eq(col.examples().iter().copied())
    );
}

#[test]
fn positions_of_different_games_differ_even_with_one_text() {
    let parse = |game| registry::find(game).unwrap().parse("x.").unwrap();
    assert_eq!(parse("col"), Position::new("x.".parse::<Col>().unwrap()));
    assert_ne!(parse("col"), parse("col-as-impartial"));
    assert!(parse("col-as-impartial").downcast_ref::<Col>().is_none());
}

#[test]
fn version_1_of_a_sum_is_read_and_written() {
    let sum: Sum = serde_json::from_str(SAVED).unwrap();
    assert_eq!(sum.to_string(), "col x.. + value {1|*}");
    assert_eq!(serde_json::to_string(&sum).unwrap(), SAVED.trim_end());
    let store = Store::new();
    assert_eq!(
        sum.value(&Solver::new(&store)).unwrap(),
        store.parse("{1|*} - 1/2").unwrap()
    );
}

#[test]
fn the_keys_of_a_position_may_come_in_any_order() {
    let read = |json| serde_json::from_str::<Position>(json).map_err(|error| error.to_string());
    let position = registry::find("col").unwrap().parse("x.").unwrap();
    assert_eq!(
        read(r#"{"position":"x.","note":[],"game":"col"}"#),
        Ok(position)
    );
    let twice = r#"{"position":"x.","game":"col","position":"o."}"#;
    assert!(read(twice).unwrap_err().contains("duplicate"));
    assert!(read(r#"{"game":"col"}"#).unwrap_err().contains("position"));
}

#[test]
fn a_damaged_sum_is_refused_with_its_cause() {
    assert!(refusal(&SAVED.replacen(":1,", ":2,", 1)).contains("format version 2"));
    assert!(refusal(&SAVED.replace("\"col\"", "\"chess\"")).contains("chess"));
    assert!(refusal(&SAVED.replace("x..", "x?.")).contains("no such cell"));
    assert!(refusal(r#"{"parts":[]}"#).contains("version"));
}

#[test]
fn the_moves_of_a_value_are_its_canonical_options() {
    let store = Store::new();
    let options = |value: &str, player| {
        let position = Position::from_value(store.parse(value).unwrap()).unwrap();
        position
            .moves(player)
            .take(3)
            .map(|mv| mv.after().to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(options("{2,1|-1}", Player::Left), ["2"]);
    assert_eq!(options("1/2", Player::Right), ["1"]);
    assert_eq!(
        options("3*1000000000000", Player::Right),
        ["3", "3*", "3*2"]
    );
    assert!(options("5", Player::Right).is_empty());
}
