//! `winner --proof`, `verify` and `play --proof`.

use std::fs;
use std::path::Path;

use super::*;
use crate::common::{self, Run, run_in, run_in_with_input};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/proofs/fixtures");

fn json_of(run: &Run) -> Json {
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
}

#[track_caller]
fn refused(folder: &Path, line: &str, code: i32, words: &str) {
    let run = run_in(folder, line);
    assert!(
        run.code == code && run.stderr.contains(words),
        "`{line}`: {run:?}"
    );
}

#[test]
fn the_manual_shows_real_output() {
    common::check_markdown("docs/proofs.md");
    common::check_markdown("docs/proof-format.md");
}

#[test]
fn the_claim_is_what_winner_found() {
    let folder = tempfile::tempdir().unwrap();
    let found = json_of(&run_in(
        &folder,
        "winner clobber 3x5 + nim 1 --proof p --json",
    ));
    let verified = json_of(&run_in(&folder, "verify p --json"));
    assert_eq!(verified["valid"], true);
    assert_eq!(
        [&verified["outcome"], &verified["position"]],
        [&found["outcome"], &found["position"]]
    );

    run_in(&folder, "winner domineering 5x5 --first right --proof p");
    let verified = json_of(&run_in(&folder, "verify p --json"));
    let keys = ["valid", "first", "wins", "outcome"].map(|key| verified[key].clone());
    assert_eq!(
        keys,
        [json!(true), json!("right"), json!(false), Json::Null]
    );
}

/// A proof rests on the order of a game's moves and parts, so these hold every game to its own.
#[test]
fn stored_proofs_still_verify() {
    let mut games = Vec::new();
    for entry in fs::read_dir(FIXTURES).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let verified = json_of(&run_in(FIXTURES, &format!("verify {name} --json")));
        assert_eq!(verified["valid"], true, "{name}");
        let parts = verified["position"]["parts"].as_array().unwrap();
        games.extend(
            parts
                .iter()
                .map(|part| part["game"].as_str().unwrap().to_owned()),
        );
    }
    assert!(games.len() > 18, "{games:?}");
}

#[test]
fn a_wrong_proof_is_exit_code_1_and_anything_else_2() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (
        folder.path().join("p"),
        fs::read(format!("{FIXTURES}/mixed-v1.proof")).unwrap(),
    );
    let check = |bytes: &[u8], code, words| {
        fs::write(&path, bytes).unwrap();
        refused(folder.path(), "verify p", code, words);
    };
    let changed = |change: &dyn Fn(&mut Parsed)| {
        let mut proof = Parsed::read(&whole);
        change(&mut proof);
        proof.bytes()
    };
    check(&changed(&|proof| drop(proof.steps.pop())), 1, "is missing");
    assert_eq!(json_of(&run_in(&folder, "verify p --json"))["valid"], false);
    check(
        &changed(&|proof| proof.steps.push(Step(THEOREM, vec![0]))),
        1,
        "more steps",
    );
    check(
        &changed(&|proof| proof.header["version"] = json!(12)),
        2,
        "version",
    );
    check(
        &changed(&|proof| proof.header["claims"] = json!([])),
        2,
        "one claim",
    );
    check(
        &changed(&|proof| proof.header["position"]["parts"][0]["game"] = json!("chess")),
        2,
        "chess",
    );
    check(b"", 2, "not a proof");
    check(b"{\"format\":\"cgt-checkpoint\"}\n", 2, "not a proof");
    check(&[&whole[..], b"\n"].concat(), 2, "other bytes");
    for length in (40..whole.len())
        .step_by(whole.len() / 12)
        .chain([whole.len() - 1])
    {
        check(&whole[..length], 2, "cut short");
    }
    let mut damaged = whole.clone();
    damaged[whole.len() - 40] ^= 4;
    check(&damaged, 2, "damaged");
    refused(folder.path(), "verify missing", 1, "cannot read missing");
    if cfg!(unix) {
        refused(folder.path(), "verify /dev/zero", 2, "not a proof");
    }
}

/// A term that was hidden by a cut could make any claim true.
#[test]
fn the_whole_position_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, "winner clobber 12x12 + value 1 --proof p");
    assert!(
        run_in(&folder, "verify p")
            .stdout
            .contains("oxox + value 1\n")
    );
}

#[test]
fn an_enormous_proof_ends_at_the_limits() {
    let folder = tempfile::tempdir().unwrap();
    let sum = |game, text| crate::winner::agreement::position(game, text).into();
    let evaluate = vec![Step(EVALUATE, vec![0]), Step(THEOREM, vec![0])];
    let write = |bytes: Vec<u8>| fs::write(folder.path().join("p"), bytes).unwrap();
    write(Parsed::claiming(&sum("clobber", "8x8"), Player::Left, true, evaluate.clone()).bytes());
    refused(folder.path(), "verify p --timeout 0.3", 3, "time limit");
    let heap = Parsed::claiming(&sum("nim", "1000000000000"), Player::Left, true, evaluate);
    write(heap.bytes());
    refused(folder.path(), "verify p", 3, "more than 2^20 moves");

    let hot =
        cgt_core::Session::new().read_sum(["value", &format!("{{1{}|0}}", "0".repeat(300_000))]);
    write(
        Parsed::claiming(
            &hot.unwrap(),
            Player::Left,
            true,
            vec![Step(THEOREM, vec![1])],
        )
        .bytes(),
    );
    refused(folder.path(), "verify p --timeout 1", 3, "time limit");

    let line = format!("{}\n", heap.header).into_bytes();
    let mut bomb = flate2::write::GzEncoder::new(line, flate2::Compression::fast());
    (0..100).for_each(|_| bomb.write_all(&[0; 1 << 20]).unwrap());
    write(bomb.finish().unwrap());
    refused(
        folder.path(),
        "verify p --max-memory 50M",
        3,
        "memory limit",
    );
}

#[test]
fn what_cannot_be_proved_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("p"), "old").unwrap();
    refused(
        folder,
        "winner clobber 9x9 --proof none/p",
        1,
        "cannot write none/p",
    );
    refused(folder, "winner clobber 9x9 --proof .", 1, "cannot write .");
    refused(
        folder,
        "winner clobber 9x9 --proof ./c --checkpoint c",
        2,
        "is a checkpoint",
    );
    refused(
        folder,
        "winner nim 1000000000,5 --proof p",
        3,
        "too large for a proof",
    );
    refused(folder, "winner value 20000.^ --proof p", 3, "10,000 ups");
    refused(
        folder,
        "winner clobber 9x9 --proof p --timeout 0.2",
        3,
        "time limit",
    );
    assert_eq!(fs::read_to_string(folder.join("p")).unwrap(), "old");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn the_proof_is_written_even_if_nobody_reads_the_report() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "\"$0\" winner clobber 3x6 --proof p | true"]);
    let shell = shell.arg(common::command().get_program());
    assert!(shell.current_dir(&folder).status().unwrap().success());
    assert_eq!(run_in(&folder, "verify p").code, 0);
}

#[test]
fn play_takes_its_position_and_sides_from_the_proof() {
    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, "winner clobber 3x5 --first left --proof p");
    let moves = format!("hint\n1\nundo\n{}", "#1\n".repeat(10));
    let game = json_of(&run_in_with_input(&folder, "play --proof p --json", &moves));
    let sides = ["as", "first", "expected", "winner"].map(|key| game[key].as_str().unwrap());
    assert_eq!(sides, ["right", "left", "left", "left"]);
    assert_eq!(run_in(&folder, "play clobber 3x5 --proof p").code, 0);
    refused(
        folder.path(),
        "play clobber 3x4 --proof p",
        2,
        "is a proof about",
    );
    refused(
        folder.path(),
        "play --proof p --as left",
        2,
        "as Right with Left first",
    );
}
