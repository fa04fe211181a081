//! The cross-game report, run as a user would.

use cgt_core::registry;
use cgt_games as _;
use serde_json::Value as Json;

use crate::{bench, text};

/// Enough for the first rung of a ladder on a busy machine.
const GENEROUS: std::time::Duration = std::time::Duration::from_secs(100);

#[test]
fn every_game_has_a_ladder_whose_first_answer_is_right() {
    let ladders = cgt_bench::ladders().unwrap();
    for game in registry::games().unwrap() {
        let start = format!("{}/value/1 ", game.name());
        assert!(
            ladders
                .iter()
                .any(|ladder| ladder[0].to_string().starts_with(&start)),
            "{start}"
        );
    }
    for ladder in ladders {
        ladder[0]
            .run(GENEROUS, Some(1))
            .unwrap_or_else(|error| panic!("{}: {error}", ladder[0]));
    }
}

#[test]
fn one_game_is_reported_in_every_format_and_compared_with_a_saved_run() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let game = registry::games().unwrap()[0].name();
    let common = format!("{game} --task value --budget 1 --threads 1");

    let outputs = "--json a.json --csv a.csv --markdown a.md --chart a.svg";
    let run = bench(folder.path(), &format!("{common} {outputs}"));
    assert!(run.status.success(), "{}", text(&run.stderr));
    let mut report: Json = serde_json::from_str(&read("a.json")).unwrap();
    let rows = report["rows"].as_array_mut().unwrap();
    assert!(
        rows.iter()
            .all(|row| row["game"] == game && row["task"] == "value")
    );
    assert_eq!(rows[0]["checked"], true);
    assert_eq!(read("a.csv").lines().count(), 1 + rows.len());
    assert!(
        text(&run.stdout).contains("largest solved") && read("a.md").contains("| game | family |")
    );
    assert!(read("a.svg").starts_with("<svg") && read("a.svg").contains(game));

    // Whatever the clock says, nothing now is as good as a run that took no time and no memory.
    for row in rows {
        (row["seconds"], row["peak_bytes"]) = ((-1).into(), 0.into());
    }
    std::fs::write(folder.path().join("perfect.json"), report.to_string()).unwrap();
    let run = bench(folder.path(), &format!("{common} --baseline perfect.json"));
    assert_eq!(run.status.code(), Some(1));
    assert!(
        text(&run.stdout).contains("REGRESSED"),
        "{}",
        text(&run.stdout)
    );
}

#[test]
fn a_run_by_one_method_is_a_baseline_for_another_and_lends_it_its_budget() {
    let folder = tempfile::tempdir().unwrap();
    let saved = |name: &str, more: &str| {
        let run = bench(
            folder.path(),
            &format!("nim --threads 1 --json {name} {more}"),
        );
        assert!(run.status.success(), "{}", text(&run.stderr));
        let json = std::fs::read(folder.path().join(name)).unwrap();
        serde_json::from_slice::<Json>(&json).unwrap()
    };
    let old = saved("old.json", "--method exhaustive --budget 50");
    // The tolerance is so wide that the clock cannot fail the run.
    let new = saved(
        "new.json",
        "--method search --baseline old.json --tolerance 4000000000",
    );
    assert_eq!([&old["method"], &new["method"]], ["exhaustive", "search"]);
    assert_eq!(new["budget_seconds"], 50.0);
    assert_eq!(new["rows"][0]["family"], "heaps 1 to n");
}

#[test]
fn bad_arguments_are_refused_before_anything_is_timed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("junk.json"), "[1, 2").unwrap();
    for (arguments, code, message) in [
        ("no-such-game", 2, "there is no game"),
        ("--budget 0", 2, "--budget"),
        ("--method guess", 2, "auto, exhaustive, search"),
        ("--baseline junk.json", 2, "junk.json: not a report"),
        ("--baseline missing.json", 1, "missing.json"),
    ] {
        let run = bench(folder.path(), arguments);
        assert_eq!(run.status.code(), Some(code), "{arguments}");
        assert!(
            run.stdout.is_empty() && text(&run.stderr).contains(message),
            "{}",
            text(&run.stderr)
        );
    }
}
