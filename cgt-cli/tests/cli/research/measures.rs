//! Measures of a position in the expressions of `search` and `table`.

use serde_json::json;

use super::{ok_in, texts};
use crate::common::{self, fails, json_lines, ok};

const SEARCH: &str = "search rewrite --size 'xo>.x: 2x3'";

fn stones(position: &str) -> usize {
    position
        .rsplit(':')
        .next()
        .unwrap()
        .matches(['x', 'o'])
        .count()
}

#[test]
fn conditions_scores_and_columns_see_the_measures_of_each_position() {
    let all = json_lines(&format!("{SEARCH} --show 'cells,is_connected,mean'"));
    for row in &all {
        assert_eq!(row["cells"], stones(row["position"].as_str().unwrap()));
    }
    let mut expected = all.clone();
    expected
        .retain(|row| row["is_connected"] == true && (row["cells"] == 3 || row["value"] == "*"));
    assert!(expected.len() > 10);
    let found = json_lines(&format!(
        "{SEARCH} --where '(g == * or cells == 3) and is_connected'"
    ));
    assert_eq!(texts(&found, "position"), texts(&expected, "position"));

    // Positions of one value now differ in score, and the best stands for them.
    let best = json_lines(&format!("{SEARCH} --maximize cells --distinct --top 1000"));
    let values: std::collections::BTreeSet<_> = texts(&all, "value").into_iter().collect();
    assert_eq!(best.len(), values.len());
    for hit in &best {
        let equal = all.iter().filter(|row| row["value"] == hit["value"]);
        let most = equal.map(|row| row["cells"].as_u64().unwrap()).max();
        assert_eq!(hit["score"], most.unwrap().to_string());
    }
}

#[test]
fn shards_of_a_search_with_measures_merge() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, search) = (
        folder.path(),
        format!("{SEARCH} --maximize cells --distinct"),
    );
    for shard in 1..=3 {
        ok_in(folder, &format!("{search} --shard {shard}/3 --out {shard}"));
    }
    assert_eq!(
        ok_in(folder, "merge 1 2 3 --show is_connected"),
        ok(&format!("{search} --show is_connected"))
    );
    // The first release would merge these as if a score depended on the value alone.
    let version = |file| std::fs::read_to_string(folder.join(file)).unwrap()[23..34].to_owned();
    ok_in(
        folder,
        &format!("{SEARCH} --maximize 'mean(g)' --out plain"),
    );
    assert_eq!(
        [version("1"), version("plain")],
        [r#""version":2"#, r#""version":1"#]
    );
}

#[test]
fn a_table_shows_measures_without_solving() {
    let rows = json_lines(
        "table rewrite 'either ..>##: {n}x{n}' --n 10 --show 'cells,ok=cells>n' --timeout 60",
    );
    assert_eq!(rows, [json!({"n": 10, "cells": 100, "ok": true})]);
}

#[test]
fn a_name_that_is_no_measure_gets_the_list_of_them() {
    for options in ["--where 'girth > 3'", "--maximize cels", "--show girth+1"] {
        let error = fails(&format!("{SEARCH} {options}"), 2);
        assert!(error.contains("`cells`, `is_connected`"), "{error}");
    }
    assert!(fails(&format!("{SEARCH} --show cels"), 2).contains("did you mean `cells`"));
    assert!(fails(&format!("{SEARCH} --where cells"), 2).contains("a condition"));
    assert!(fails("table value n --n 1 --show cells", 2).contains("has no measure `cells`"));
    assert!(fails("eval cells", 2).contains("no variable"));
}

#[test]
fn games_lists_the_measures() {
    let measures = &common::json("games rewrite")[0]["measures"];
    assert_eq!(
        [&measures[0]["name"], &measures[0]["kind"]],
        ["cells", "count"]
    );
    assert_eq!(measures[1]["kind"], "truth");
    assert!(ok("games").contains("games GAME` says"));
    assert!(ok("games rewrite").contains("is_connected: whether"));
}
