//! The commands for the authors of games. `.ci/scaffold` builds what `new-game` makes.

use std::fs;
use std::path::Path;

use crate::common::{fails, json, ok, run_in};
use tempfile::TempDir;

const LINKS: &str = "//! Links.\n\npub use cgt_nim as nim;\npub use cgt_snort as snort;\n";
const MANIFEST: &str = "[dependencies]\ncgt-nim = \"1\"\ncgt-snort = \"1\" # a graph\n\n[lints]\n";

/// The files that make a folder pass for a clone of this project.
fn clone() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("cgt-core/Cargo.toml", ""),
        ("cgt-cli/Cargo.toml", ""),
        ("games/all/Cargo.toml", MANIFEST),
        ("games/all/src/lib.rs", LINKS),
    ] {
        let path = root.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

fn read(root: &TempDir, file: &str) -> String {
    fs::read_to_string(root.path().join(file)).unwrap()
}

#[track_caller]
fn refusal(folder: impl AsRef<Path>, line: &str) -> String {
    let run = run_in(folder, line);
    assert_eq!(
        run.code, 2,
        "`{line}` printed:\n{}{}",
        run.stdout, run.stderr
    );
    run.stderr
}

#[test]
fn every_game_passes_its_check() {
    for game in json("games").as_array().unwrap() {
        let report = json(&format!("check {} --seed 7 --playouts 8", game["name"]));
        assert_eq!(report["passed"], true);
        assert!(report["positions"].as_u64().unwrap() > 0, "{report}");
    }
}

#[test]
fn check_takes_positions_and_refuses_what_is_no_game() {
    assert!(ok("check toads-and-frogs tt.t.ff --playouts 1").contains("keeps every law"));
    assert!(fails("check toads-and-frogs ttq", 2).contains("`q`"));
    assert!(fails("check amazon", 2).contains("`amazons`"));
    assert!(fails("check value", 2).contains("no rules"));
}

#[test]
fn a_new_game_is_linked_in_order_from_any_folder_of_a_clone() {
    let root = clone();
    assert_eq!(
        run_in(root.path().join("cgt-cli"), "new-game ski-jumps").code,
        0
    );
    assert!(read(&root, "games/ski-jumps/Cargo.toml").contains("name = \"cgt-ski-jumps\""));
    assert!(read(&root, "games/ski-jumps/src/lib.rs").contains("name = \"ski-jumps\""));
    let link = "pub use cgt_ski_jumps as ski_jumps;\npub use cgt_snort";
    assert_eq!(
        read(&root, "games/all/src/lib.rs"),
        LINKS.replace("pub use cgt_snort", link)
    );
    let entry = format!(
        "cgt-ski-jumps = {{ path = \"../ski-jumps\", version = \"{}\" }}\ncgt-snort",
        env!("CARGO_PKG_VERSION")
    );
    assert_eq!(
        read(&root, "games/all/Cargo.toml"),
        MANIFEST.replace("cgt-snort", &entry)
    );

    assert!(refusal(&root, "new-game ski-jumps").contains("taken"));
}

#[test]
fn bad_and_taken_names_change_nothing() {
    let root = clone();
    for name in [
        "Frontier",
        "2d",
        "a--b",
        "a-",
        "a_b",
        "../up",
        "é",
        "''",
        &"a".repeat(41),
    ] {
        assert!(
            refusal(&root, &format!("new-game {name}")).contains("a game's name"),
            "{name}"
        );
    }
    for name in [
        "amazons",
        "value",
        "all",
        "core",
        "loop",
        "mean",
        "left-stop",
        "vv",
        "v2",
        "and",
    ] {
        assert!(
            refusal(&root, &format!("new-game {name}")).contains("is taken"),
            "{name}"
        );
    }
    assert_eq!(fs::read_dir(root.path().join("games")).unwrap().count(), 1);
    assert_eq!(read(&root, "games/all/src/lib.rs"), LINKS);
}

#[test]
fn a_standalone_crate_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert!(refusal(&folder, "new-game frontier").contains("--path"));

    fs::create_dir_all(folder.path().join("mine/src")).unwrap();
    fs::write(folder.path().join("mine/src/main.rs"), "precious").unwrap();
    assert!(refusal(&folder, "new-game frontier --path mine").contains("main.rs exists"));
    assert_eq!(read(&folder, "mine/src/main.rs"), "precious");
    assert!(!folder.path().join("mine/Cargo.toml").exists());
}

#[test]
fn a_standalone_crate_takes_the_core_from_a_clone_or_a_url() {
    let root = clone();
    let source = |folder: &str, flag: &str| {
        assert_eq!(
            run_in(&root, &format!("new-game frontier --path {folder} {flag}")).code,
            0
        );
        let manifest: toml_edit::DocumentMut = read(&root, &format!("{folder}/Cargo.toml"))
            .parse()
            .unwrap();
        manifest["dependencies"]["cgt-core"].clone()
    };
    let path = source("near", "");
    let core = root.path().join("cgt-core").canonicalize().unwrap();
    assert_eq!(
        Path::new(path["path"].as_str().unwrap())
            .canonicalize()
            .unwrap(),
        core
    );
    let url = "file:///a \"quoted\" clone";
    assert_eq!(
        source("far", &format!("--source '{url}'"))["git"].as_str(),
        Some(url)
    );
    assert!(refusal(&root, "new-game frontier --path lost --source games").contains("not a clone"));
}
