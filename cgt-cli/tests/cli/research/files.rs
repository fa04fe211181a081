//! Result files: shards, merging, kills and full disks.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use super::{assert_fails, hits_in, ok_in};
use crate::common::{command, ok, run_in};

const SEARCH: &str = "search domineering --size 3x4";

#[test]
fn merged_shards_are_one_run() {
    for options in [
        "",
        "--where 'temperature(g) > 0'",
        "--distinct",
        "--maximize 'temperature(g)' --top 7",
        "--maximize 'mean(g)' --top 7 --distinct",
        "--sample 100 --seed 3",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let whole = ok_in(folder, &format!("{SEARCH} {options} --out whole --json"));
        for shard in 1..=3 {
            ok_in(
                folder,
                &format!("{SEARCH} {options} --shard {shard}/3 --out {shard}"),
            );
        }
        assert_eq!(
            ok_in(folder, "merge 3 1 2 --out merged --json"),
            whole,
            "{options}"
        );
        assert_eq!(
            hits_in(&folder.join("merged")),
            hits_in(&folder.join("whole"))
        );
        assert_eq!(ok_in(folder, "merge merged --json"), whole);
        assert_eq!(hits_in(&folder.join("whole")).len(), whole.lines().count());
    }
}

#[test]
fn merge_names_what_is_missing_unfinished_or_foreign() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for shard in [1, 3, 4] {
        ok_in(
            folder,
            &format!("{SEARCH} --shard {shard}/5 --out s{shard}"),
        );
    }
    let text = fs::read(folder.join("s3")).unwrap();
    fs::write(folder.join("s3"), &text[..text.len() - 9]).unwrap();
    fs::write(folder.join("empty"), "").unwrap();
    ok_in(
        folder,
        &format!("{SEARCH} --shard 2/5 --distinct --out other"),
    );
    ok_in(folder, &format!("{SEARCH} --shard 2/4000000000 --out fine"));
    ok_in(folder, &format!("{SEARCH} --out whole"));

    let faults = [
        "2/5, 5/5 are missing",
        "3/5 is unfinished (s3",
        "empty is unfinished",
    ];
    assert_fails(folder, "merge s1 s3 s4 empty --out merged", 1, &faults);
    assert!(!folder.join("merged").exists());
    assert_fails(
        folder,
        "merge fine",
        1,
        &["3/4000000000 to 4000000000/4000000000"],
    );
    assert_fails(folder, "merge s1 s4 s1", 2, &["1/5 is given twice"]);
    assert_fails(folder, "merge s1 other", 2, &["another query", "distinct"]);
    assert_fails(folder, "merge s1 whole", 2, &["number of shards"]);
    assert_fails(folder, "merge s1 nowhere", 1, &["nowhere"]);
    assert_fails(
        folder,
        "merge whole --out ./whole --force",
        2,
        &["both an input"],
    );
    assert_fails(folder, "merge whole --out s1", 1, &["--force"]);
}

#[test]
fn a_file_is_kept_unless_it_is_forced() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    ok_in(folder, &format!("{SEARCH} --where 'g == 1' --out hits"));
    fs::write(folder.join("notes"), "my notes").unwrap();
    let contents = || ["hits", "notes"].map(|name| fs::read(folder.join(name)).unwrap());
    let before = contents();
    for (options, code, words) in [
        ("--where 'g == 1' --out hits", 1, "--force"),
        (
            "--where 'g == 2' --out hits --resume",
            2,
            r#"`where` is "g == 1", not "g == 2""#,
        ),
        (
            "--where 'g == 1' --shard 1/2 --out hits --resume",
            2,
            "shard",
        ),
        ("--where 'g == h' --out hits --force", 2, "`h`"),
        ("--where 'mean(g)' --out hits --force", 2, "a condition"),
        ("--out notes --resume", 2, "header"),
    ] {
        assert_fails(folder, &format!("{SEARCH} {options}"), code, &[words]);
    }
    ok_in(
        folder,
        &format!("{SEARCH} --where 'g == 1' --out hits --resume"),
    );
    assert_eq!(contents(), before);
    ok_in(
        folder,
        &format!("{SEARCH} --where 'g == *9' --out hits --force"),
    );
    assert!(hits_in(&folder.join("hits")).is_empty());
}

#[test]
fn a_killed_and_resumed_run_is_an_unbroken_one() {
    for option in ["--where=temperature(g)>=1", "--distinct"] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, file) = (folder.path(), folder.path().join("broken"));
        let line = format!("search domineering --size 3x7 --threads 2 {option}");
        let marks = || {
            fs::read_to_string(&file)
                .unwrap_or_default()
                .matches("checksum")
                .count()
        };
        for kill in 0..3 {
            let earlier = marks();
            let mut search = command();
            search
                .args(line.split(' '))
                .args(["--out", "broken", "--resume"])
                .current_dir(folder);
            let mut search = search.stderr(Stdio::null()).spawn().unwrap();
            while marks() <= earlier && search.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(5));
            }
            if kill == 0 && cfg!(unix) {
                let finished = || {
                    fs::read_to_string(&file)
                        .unwrap()
                        .contains(r#""finished":true"#)
                };
                let second = run_in(folder, &format!("{line} --out broken --resume"));
                assert!(second.stderr.contains("another run") || finished());
            }
            search.kill().unwrap();
            search.wait().unwrap();
        }
        let resumed = ok_in(folder, &format!("{line} --out broken --resume --json"));
        assert_eq!(
            resumed,
            ok_in(folder, &format!("{line} --out unbroken --json"))
        );
        assert_eq!(hits_in(&file), hits_in(&folder.join("unbroken")));
    }
}

/// A limit on the size of files makes writing fail part of the way through a line, as a full disk
/// does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_the_search_can_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" {SEARCH} --out hits");
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", &script])
        .arg(command().get_program())
        .current_dir(&folder);
    let full = crate::common::Run::from(shell.output().unwrap());
    assert_eq!(full.code, 1);
    assert!(full.stderr.contains("cannot write hits"), "{}", full.stderr);
    assert!(fs::metadata(folder.path().join("hits")).unwrap().len() >= 16 * 512);

    let resumed = ok_in(
        folder.path(),
        &format!("{SEARCH} --out hits --resume --json"),
    );
    assert_eq!(resumed, ok(&format!("{SEARCH} --json")));
}
