//! Holds the program to what each release accepted and stored. See `docs/compatibility.md`.

use std::fs;
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use crate::{bench, text};

fn releases() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released");
    let entries = folder.read_dir().unwrap();
    let releases: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[track_caller]
fn assert_keeps_keys(old: &Json, new: &Json) {
    for (key, old) in old.as_object().unwrap() {
        let kept = new.get(key).map(discriminant);
        assert_eq!(kept, Some(discriminant(old)), "`{key}` in {new}");
    }
}

#[test]
fn a_saved_run_is_a_baseline_and_a_new_one_has_its_keys_and_columns() {
    for release in releases() {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::copy(release.join("report.json"), folder.join("old.json")).unwrap();
        // The tolerance is so wide that the clock cannot fail the run.
        let compare = "--baseline old.json --tolerance 4000000000";
        let outputs = "--json new.json --csv new.csv";
        let run = bench(
            folder,
            &format!("octal --task value --budget 1 --threads 1 {compare} {outputs}"),
        );
        assert!(run.status.success(), "{}", text(&run.stderr));

        let [old, new] = ["old.json", "new.json"]
            .map(|name| serde_json::from_str::<Json>(&read(folder, name)).unwrap());
        assert_keeps_keys(&old, &new);
        // Only the first rung is sure to be solved on every machine.
        let (old, new) = (&old["rows"][0], &new["rows"][0]);
        assert_keeps_keys(old, new);
        for key in ["game", "task", "position", "size", "status", "checked"] {
            assert_eq!(old[key], new[key]);
        }
        let (old, new) = (read(&release, "report.csv"), read(folder, "new.csv"));
        assert!(new.starts_with(old.lines().next().unwrap()), "{new}");
    }
}

#[test]
fn every_flag_and_listed_value_is_accepted() {
    for release in releases() {
        // Arguments are read in order, so help is given only if those before it are sound.
        let accepts = |line: &str| bench(&release, &format!("{line} --help")).status.success();
        assert!(!accepts("--no-such-flag"));
        for line in read(&release, "flags.txt").lines() {
            assert!(accepts(line), "{line}");
        }
    }
}
