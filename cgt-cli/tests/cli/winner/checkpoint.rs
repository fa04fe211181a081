//! Checkpoints and shards.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use cgt_core::registry::{Position, Sum};
use cgt_core::winner::Search;
use cgt_core::{Solver, Store};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use serde_json::{Value as Json, json};

use super::agreement::{board, close_call, value};
use crate::common::{self, run_in};

const FIXTURE: &str = include_str!("fixtures/clobber-3x8-v1.ckpt");
const QUESTION: &str = "winner clobber 3x8 --first left --checkpoint c";

#[track_caller]
fn answer(folder: impl AsRef<Path>, line: &str) -> Json {
    let run = run_in(folder, &format!("{line} --json"));
    assert_eq!(run.code, 0, "`{line}`: {}", run.stderr);
    serde_json::from_str(&run.stdout).unwrap()
}

fn nodes(answer: &Json) -> u64 {
    answer["nodes"].as_u64().unwrap()
}

fn folder_with(text: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("c"), text).unwrap();
    folder
}

/// Asks each result of a file of a new search, and counts those of the solver's and the others.
fn check_records(path: &Path) -> [usize; 2] {
    let (text, store, mut counts) = (fs::read_to_string(path).unwrap(), Store::new(), [0; 2]);
    let mut lines = text
        .lines()
        .map(|line| serde_json::from_str::<Json>(line).unwrap());
    let sum: Sum = serde_json::from_value(lines.next().unwrap()["position"].take()).unwrap();
    let solver = Solver::new(&store);
    let search = Search::new(&solver);
    for batch in lines.map(|mut line| line["batch"].take()) {
        let list = |json: &Json| json.as_array().unwrap().clone();
        let part = |part: Json| {
            let game = sum.parts()[part[0].as_u64().unwrap() as usize].game();
            game.parse(part[1].as_str().unwrap()).unwrap()
        };
        let value = |index: Json| {
            let nodes = &list(&batch["values"]["nodes"])[..=index.as_u64().unwrap() as usize];
            let dag = serde_json::from_value(json!({"version": 1, "nodes": nodes})).unwrap();
            Position::from_value(store.import(&dag).unwrap()).unwrap()
        };
        for record in list(&batch["records"])
            .iter()
            .filter(|record| !record["wins"].is_null())
        {
            let parts = list(&record["parts"]).into_iter().map(part);
            let sum: Sum = parts
                .chain(list(&record["values"]).into_iter().map(value))
                .collect();
            let first = serde_json::from_value(record["first"].clone()).unwrap();
            assert_eq!(
                record["wins"],
                search.wins(&sum.searchable(), first).unwrap(),
                "{sum}"
            );
            counts[usize::from(record["solver"] != true)] += 1;
        }
    }
    counts
}

#[test]
fn the_manual_shows_real_output() {
    common::check_markdown("docs/long-searches.md");
}

#[test]
fn a_stored_checkpoint_still_settles_its_question() {
    let folder = folder_with(FIXTURE);
    let found = answer(&folder, QUESTION);
    assert_eq!((&found["wins"], nodes(&found)), (&json!(false), 1));
    assert_eq!(
        fs::read_to_string(folder.path().join("c")).unwrap(),
        FIXTURE
    );
    assert!(check_records(&folder.path().join("c"))[1] > 10);
}

/// A kill leaves some first part of the file.
#[test]
fn a_file_that_is_cut_anywhere_goes_on() {
    let whole = nodes(&answer(
        folder_with("").path(),
        &format!("{QUESTION} --threads 1"),
    ));
    let ends = Vec::from_iter(FIXTURE.match_indices('\n').map(|(end, _)| end));
    let late = ends[ends.len() - 2];
    for (length, flags) in [
        (30, ""),
        (ends[0], "--threads 3"),
        (late, "--threads 1 --table-size 64K"),
        (late + 50, "--threads 1"),
    ] {
        let folder = folder_with(&FIXTURE[..length]);
        let found = answer(&folder, &format!("{QUESTION} {flags}"));
        assert_eq!(found["wins"], false);
        assert!(
            length <= late || nodes(&found) < whole * 3 / 4,
            "{found} against {whole}"
        );
        let again = run_in(&folder, &format!("{QUESTION} --json"));
        assert!(
            again.stdout.contains("\"nodes\":1,") && !again.stderr.contains("damaged"),
            "{again:?}"
        );
    }
}

#[test]
fn a_new_run_recovers_killers_and_implied_results() {
    let folder = folder_with(include_str!("fixtures/clobber-4x6-stopped-v1.ckpt"));
    let line = "winner clobber 4x6 --first left --checkpoint c --proof p --verbose --verbose";
    let run = run_in(&folder, line);
    let has = |words| run.stderr.contains(words);
    assert!(has("recalled a killer"), "{run:?}");
    assert!(has("implied=") && !has("implied=0"), "{run:?}");
    assert_eq!(answer(&folder, "verify p")["wins"], false);
}

#[test]
fn a_killed_search_has_saved_results_and_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let line = "winner clobber 6x6 --first left --checkpoint c";
    let mut command = common::command();
    command
        .args(line.split(' '))
        .current_dir(&folder)
        .stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    let read = || fs::read_to_string(folder.path().join("c")).unwrap_or_default();
    while !["\"wins\":null", "\"wins\":true"]
        .iter()
        .all(|words| read().contains(words))
    {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(50));
    }
    let second = run_in(&folder, line);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(
        !cfg!(unix) || second.code == 1 && second.stderr.contains("another run"),
        "{second:?}"
    );
    let (saved, next) = (read(), run_in(&folder, &format!("{line} --timeout 2")));
    assert!(
        next.code == 3 && next.stderr.contains("going on from"),
        "{next:?}"
    );
    assert!(read().starts_with(&saved[..saved.rfind('\n').unwrap()]) && read().len() > saved.len());
}

/// `kill -9` returns before its victim has let go of the file.
#[cfg(unix)]
#[test]
fn a_run_waits_for_one_that_is_ending() {
    let folder = folder_with(FIXTURE);
    let held = fs::File::open(folder.path().join("c")).unwrap();
    held.lock().unwrap();
    std::thread::scope(|scope| {
        let next = scope.spawn(|| answer(&folder, QUESTION));
        std::thread::sleep(Duration::from_millis(500));
        assert!(!next.is_finished());
        held.unlock().unwrap();
        assert_eq!(next.join().unwrap()["wins"], false);
    });
}

/// The searches for nimbers and for comparisons save their results too.
#[test]
fn the_solvers_searches_go_on_as_well() {
    for question in [
        "cram 5x7",
        "domineering 5x6 + toads-and-frogs tttt.....ffff --without bounds,terms",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let line =
            format!("winner {question} --first left --checkpoint c --threads 1 --verbose --json");
        let [first, second] = [(); 2].map(|()| run_in(&folder, &line));
        let wins =
            |run: &common::Run| serde_json::from_str::<Json>(&run.stdout).unwrap()["wins"].take();
        assert_eq!(wins(&first), wins(&second));
        let counts = check_records(&folder.path().join("c"));
        let positions = |run: &common::Run| -> u64 {
            let (_, rest) = run.stderr.rsplit_once("positions=").unwrap();
            rest.split(' ').next().unwrap().parse().unwrap()
        };
        assert!(
            positions(&second) * 2 < positions(&first),
            "{question}: {counts:?} {first:?} {second:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_stops_the_search_and_spoils_nothing() {
    let folder = tempfile::tempdir().unwrap();
    // With the signal ignored, a write past this limit fails as it does on a full disk.
    let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {QUESTION}");
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", &script])
        .arg(common::command().get_program());
    let full = common::Run::from(shell.current_dir(&folder).output().unwrap());
    assert!(
        full.code == 1 && full.stderr.contains("cannot write c"),
        "{full:?}"
    );
    assert_eq!(answer(&folder, QUESTION)["wins"], false);
    assert!(check_records(&folder.path().join("c"))[1] > 0);
}

#[test]
fn damage_costs_time_and_never_changes_the_answer() {
    let forged = FIXTURE.replace("\"wins\":true", "\"wins\":false");
    let run = run_in(folder_with(forged).path(), QUESTION);
    assert!(
        run.stdout.contains("loses") && run.stderr.contains("damaged line"),
        "{run:?}"
    );
    let resaved = format!("\u{feff}{}\r\n", FIXTURE.replace('\n', "\r\n"));
    assert_eq!(nodes(&answer(folder_with(resaved).path(), QUESTION)), 1);
}

#[test]
fn another_file_is_refused_and_left_alone() {
    let rules = &FIXTURE[FIXTURE.find("\"rules\"").unwrap()..][..13];
    for (text, line, words) in [
        (
            FIXTURE.to_owned(),
            "winner clobber 3x7 --checkpoint c",
            "another position",
        ),
        (
            FIXTURE.to_owned(),
            "winner rewrite xo>.x:xoxo --checkpoint c",
            "another position",
        ),
        (
            FIXTURE.replace(rules, "\"rules\":\"----"),
            QUESTION,
            "other rules",
        ),
        (
            FIXTURE.replacen("\"version\":1", "\"version\":2", 1),
            QUESTION,
            "version 2",
        ),
        (
            FIXTURE.replacen("\"position\"", "", 1),
            QUESTION,
            "first line",
        ),
        ("my thesis\n".into(), QUESTION, "not a checkpoint"),
    ] {
        let folder = folder_with(&text);
        let run = run_in(&folder, line);
        assert!(
            run.code == 2 && run.stderr.contains(words),
            "{words}: {run:?}"
        );
        assert_eq!(fs::read_to_string(folder.path().join("c")).unwrap(), text);
    }
    common::fails("winner clobber 3x4 --first left --shard 1/2", 2);
    common::fails("winner clobber 3x4 --checkpoint c --shard 1/2", 2);
}

#[test]
fn shards_cover_the_moves_and_merge_into_the_answer() {
    let (mut random, store) = (Pcg64::seed_from_u64(1), Store::new());
    let (solver, mut unsettled) = (Solver::new(&store), 0);
    for round in 0..8 {
        let part = match round % 2 {
            0 => board("clobber", 3, 5, "xo", &mut random),
            _ => board("domineering", 5, 5, "...........#", &mut random),
        };
        let sum = close_call(vec![part, value(&store, &mut random)], &solver);
        let wins = sum
            .value(&solver)
            .unwrap()
            .outcome()
            .unwrap()
            .wins_first(cgt_core::Player::Left);
        let term = |part: &Position| format!("{} '{part}'", part.game().name());
        let terms = Vec::from_iter(sum.parts().iter().map(term)).join(" + ");
        let line = format!("winner {terms} --first left --without terms --checkpoint");
        let folder = tempfile::tempdir().unwrap();
        let shards = [1, 2, 3].map(|i| answer(&folder, &format!("{line} {i} --shard {i}/3")));
        assert_eq!(
            shards.iter().any(|shard| shard["wins"] == true),
            wins,
            "{sum}"
        );
        assert!(shards.iter().all(|shard| shard["wins"] != false));
        if !wins {
            let count = |shard: &Json| shard["losing_moves"].as_array().unwrap().len();
            assert_eq!(
                shards.iter().map(count).sum::<usize>(),
                sum.moves(cgt_core::Player::Left).count()
            );
            unsettled += 1;
        }
        answer(&folder, "merge 1 2 3 --out all");
        assert_eq!(
            answer(&folder, &format!("{line} all --proof p"))["wins"],
            wins,
            "{sum}"
        );
        assert_eq!(answer(&folder, "verify p")["wins"], wins);
        check_records(&folder.path().join("all"));
    }
    assert!((2..7).contains(&unsettled), "{unsettled}");
}

#[test]
fn merge_keeps_each_line_once_and_refuses_what_does_not_belong() {
    let folder = folder_with(FIXTURE);
    answer(&folder, "merge c c --out twice");
    assert_eq!(
        fs::read_to_string(folder.path().join("twice")).unwrap(),
        FIXTURE
    );
    answer(&folder, "winner clobber 3x4 --checkpoint other");
    answer(
        &folder,
        "search domineering --size 1x2 --out hits --top 1 --maximize mean(g)",
    );
    for (line, code, words) in [
        ("merge c --out twice", 1, "exists already"),
        ("merge c", 2, "--out"),
        ("merge c other --out new", 2, "another position"),
        (
            "merge hits c --out twice --force",
            2,
            "hits is not a checkpoint",
        ),
    ] {
        let run = run_in(&folder, line);
        assert!(
            run.code == code && run.stderr.contains(words),
            "{line}: {run:?}"
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("twice")).unwrap(),
        FIXTURE
    );
    assert!(!folder.path().join("new").exists());
}

#[cfg(unix)]
#[test]
fn the_slurm_script_runs_the_shard_of_its_task() {
    let folder = tempfile::tempdir().unwrap();
    for task in ["1", "2"] {
        let output = std::process::Command::new("sh")
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/slurm-search.sh"))
            .args([
                "2", "my files", "winner", "clobber", "3x6", "--first", "left",
            ])
            .envs([("SLURM_ARRAY_TASK_ID", task), ("SLURM_MEM_PER_NODE", "500")])
            .env("CGT_CLI", common::command().get_program())
            .current_dir(&folder)
            .output();
        assert!(output.unwrap().status.success());
    }
    answer(&folder, "merge 'my files/1.ckpt' 'my files/2.ckpt' --out c");
    let found = answer(&folder, "winner clobber 3x6 --first left --checkpoint c");
    assert_eq!((&found["wins"], nodes(&found)), (&json!(false), 1));
}
