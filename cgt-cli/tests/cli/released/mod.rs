//! Holds the program to what each release printed and stored. See `docs/compatibility.md`.
//!
//! Each folder in `fixtures/released` was recorded from a release. Its contents change only where
//! that release gave a wrong result.

mod compare;

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value as Json;

use crate::common::{run, run_in_with_input};
use compare::Latitude;

/// One run of a released program, in a copy of the files that it had stored.
#[derive(Deserialize)]
struct Record {
    arguments: String,
    input: String,
    code: i32,
    /// The standard output, if it is JSON.
    printed: Option<String>,
    written: Option<ResultFile>,
    #[serde(flatten)]
    latitude: Latitude,
}

#[derive(Deserialize)]
struct ResultFile {
    file: String,
    text: String,
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap();
    let paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "{} is empty", folder.display());
    paths
}

/// Checks each line of one file of each release, and reports all the faults together.
fn check_lines(file: &str, check: impl Fn(&Path, &str) -> Result<(), String>) {
    let mut faults = Vec::new();
    for release in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released")) {
        let text = fs::read_to_string(release.join(file)).unwrap();
        assert!(!text.is_empty());
        let name = release.file_name().unwrap().display();
        let found = text.lines().filter_map(|line| check(&release, line).err());
        faults.extend(found.map(|fault| format!("since {name}, {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn documents(text: &str) -> Result<Vec<Json>, String> {
    let parse = |line| serde_json::from_str(line).map_err(|_| format!("`{line}` is not JSON"));
    text.lines().map(parse).collect()
}

/// The header, the hits and the last mark. The other lines, and so the checksum, depend on the clock.
fn lasting_lines(result_file: &str) -> Result<Vec<Json>, String> {
    let mut lines = documents(result_file)?;
    let last = lines.pop();
    lines.retain(|line| line.get("progress").is_none() && line.get("candidate").is_none());
    lines.extend(last);
    Ok(lines)
}

fn replay(record: &Record, files: &Path) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    for file in entries(files) {
        fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    let run = run_in_with_input(&folder, &record.arguments, &record.input);
    if run.code != record.code {
        let (was, code, message) = (record.code, run.code, run.stderr);
        return Err(format!("the exit code was {was} and is {code}\n{message}"));
    }
    if let Some(printed) = &record.printed {
        (record.latitude).compare_lines(&documents(printed)?, &documents(&run.stdout)?)?;
    }
    if let Some(ResultFile { file, text }) = &record.written {
        let now =
            fs::read_to_string(folder.path().join(file)).map_err(|error| error.to_string())?;
        Latitude::varying("checksum")
            .compare_lines(&lasting_lines(text)?, &lasting_lines(&now)?)
            .map_err(|fault| format!("in {file}, {fault}"))?;
        // A search that started again would find the same hits, but would lose the mark at which
        // the release stopped.
        if fs::read_to_string(files.join(file)).is_ok_and(|stored| !now.starts_with(&stored)) {
            return Err(format!("the work in {file} was not kept"));
        }
    }
    Ok(())
}

#[test]
fn json_keys_exit_codes_and_stored_files_hold() {
    check_lines("runs.jsonl", |release, line| {
        let record: Record = serde_json::from_str(line).unwrap();
        replay(&record, &release.join("files"))
            .map_err(|fault| format!("`{}`: {fault}", record.arguments))
    });
}

#[test]
fn every_flag_and_listed_value_is_accepted() {
    // Arguments are read in order, so help is given only if those before it are sound.
    let accept = |line: &str| match run(&format!("{line} --help")) {
        run if run.code == 0 => Ok(()),
        run => Err(format!("`{line}`: {}", run.stderr)),
    };
    assert!(accept("solve --no-such-flag").is_err() && accept("solve --notation none").is_err());
    check_lines("flags.txt", |_, line| accept(line));
}
