//! `search --from`: lists of positions in files and pipes.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use cgt_core::research::{Query, Search, Settings};
use cgt_core::{Error, ErrorKind, Limits};

use super::{assert_fails, hits_in, ok_in, texts};
use crate::common::{Run, command, json_lines, run_in, run_in_with_input, run_with_input};

const SEARCH: &str = "search domineering --from list";

/// A folder whose file `list` holds this text.
fn folder_with(list: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("list"), list).unwrap();
    folder
}

/// The 1,120 boards of a family, with a blank line after each.
fn boards() -> String {
    let rows = json_lines("search domineering --size 3x4");
    texts(&rows, "position").join("\n\n") + "\n"
}

#[test]
fn a_list_has_the_hits_of_its_family_in_order_on_any_threads() {
    let (list, condition) = (boards(), "--where 'temperature(g) > 0'");
    let expected = json_lines(&format!("search domineering --size 3x4 {condition}"));
    let lines: Vec<&str> = list.lines().collect();
    for threads in [1, 2, 7] {
        let line = format!("search domineering --from - {condition} --threads {threads} --json");
        let run = run_with_input(&line, &list);
        assert_eq!(run.stdout.lines().count(), expected.len(), "{}", run.stderr);
        for (hit, expected) in run.stdout.lines().zip(&expected) {
            let hit: serde_json::Value = serde_json::from_str(hit).unwrap();
            assert_eq!(hit["position"], expected["position"]);
            assert_eq!(hit["value"], expected["value"]);
            assert_eq!(
                hit["input"],
                lines[hit["line"].as_u64().unwrap() as usize - 1]
            );
        }
    }
}

#[test]
fn a_list_may_be_saved_in_any_way_and_resumed_in_another() {
    let plain = "2x2\n\n#..|...\n#\n";
    let folder = folder_with(plain);
    let line = format!("{SEARCH} --format csv --out hits --resume");
    let expected = "line,input,value\n1,2x2,+-1\n3,#..|...,+-1\n4,#,0\n";
    let windows = format!("\u{feff}{} \r\n", plain.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        plain.into(),
        plain.trim().into(),
        windows.into_bytes(),
        utf16,
    ] {
        fs::write(folder.path().join("list"), bytes).unwrap();
        assert_eq!(
            ok_in(folder.path(), &format!("{SEARCH} --format csv")),
            expected
        );
        assert_eq!(ok_in(folder.path(), &line), expected);
    }
}

#[test]
fn each_line_may_have_rules_of_its_own() {
    let folder = folder_with("xo>.x: xxo\neither xo>.x: xxo\nxo>x.: xxo\n".repeat(200));
    let hits = ok_in(
        folder.path(),
        "search rewrite --from list --threads 1 --format csv",
    );
    let values = hits
        .lines()
        .skip(1)
        .map(|hit| hit.rsplit(',').next().unwrap());
    assert!(values.eq(["^", "*", "*"].repeat(200)), "{hits}");
}

#[test]
fn merged_shards_of_a_list_are_one_run() {
    let list = boards();
    for options in ["", "--distinct", "--maximize 'mean(g)' --top 7 --distinct"] {
        let folder = folder_with(&list);
        let (folder, search) = (folder.path(), format!("{SEARCH} {options}"));
        let whole = ok_in(folder, &format!("{search} --out whole --json"));
        for shard in 1..=2 {
            ok_in(folder, &format!("{search} --shard {shard}/2 --out {shard}"));
            // Every other line is blank, which must not leave a shard idle.
            assert!(hits_in(&folder.join(shard.to_string())).len() > 5);
        }
        assert_eq!(ok_in(folder, "merge 2 1 --out merged --json"), whole);
        assert_eq!(
            hits_in(&folder.join("merged")),
            hits_in(&folder.join("whole"))
        );
        let resumed = ok_in(folder, &format!("{search} --out merged --resume --json"));
        assert_eq!(resumed, whole);
    }
}

#[test]
fn another_list_is_refused_by_resume_and_by_merge() {
    let folder = folder_with("2x2\n2x3\n");
    let (folder, search) = (folder.path(), "search domineering --from -");
    // One of the shards has no line at all.
    for shard in 1..=3 {
        ok_in(folder, &format!("{SEARCH} --shard {shard}/3 --out {shard}"));
    }
    assert_eq!(ok_in(folder, "merge 1 2 3"), ok_in(folder, SEARCH));
    for (list, resumed, merged) in [
        ("2x2\n", "ends at line 1", "ends at line 1, not 2"),
        ("2x2\n2x3\n2x4\n", "goes on", "ends at line 3, not 2"),
        ("2x1\n2x3\n", "differs", "lines differ"),
        ("2x3\n2x2\n", "differs", "lines differ"),
    ] {
        for shard in 1..=3 {
            let before = fs::read(folder.join(shard.to_string())).unwrap();
            let line = format!("{search} --shard {shard}/3 --out {shard} --resume --json");
            let run = run_in_with_input(folder, &line, list);
            assert!(run.code == 2 && run.stderr.contains(resumed), "{run:?}");
            assert_eq!(run.stdout, "");
            assert_eq!(fs::read(folder.join(shard.to_string())).unwrap(), before);
        }
        run_in_with_input(
            folder,
            &format!("{search} --shard 3/3 --out other --force"),
            list,
        );
        assert_fails(folder, "merge 1 2 other", 2, &["another list", merged]);
    }
    let family = "search domineering --size 2x2 --shard 1/3 --out 1 --resume";
    assert_fails(folder, family, 2, &["is of a list"]);
}

#[test]
fn a_list_is_the_same_without_the_spaces_that_end_its_lines() {
    let folder = folder_with("2x2  \r\n2x3 \r\n2y4\r\n");
    let (folder, resume) = (folder.path(), format!("{SEARCH} --out hits --resume"));
    assert_fails(folder, &resume, 2, &["line 3"]);
    fs::write(folder.join("list"), "2x2\n2x3\n2x4\n").unwrap();
    assert_eq!(
        ok_in(folder, &format!("{resume} --json")),
        ok_in(folder, &format!("{SEARCH} --json"))
    );
}

#[test]
fn a_search_of_a_list_that_was_cut_short_can_go_on() {
    for options in ["", "--distinct"] {
        let folder = folder_with("2x2\n2x3\n");
        let (folder, search) = (folder.path(), format!("{SEARCH} {options} --json"));
        ok_in(folder, &format!("{search} --out hits"));
        fs::write(folder.join("list"), "2x2\n2x3\n2x4\n3x3\n").unwrap();
        let resume = format!("{search} --out hits --resume");
        assert_fails(folder, &resume, 2, &["delete the last line"]);
        let text = fs::read_to_string(folder.join("hits")).unwrap();
        fs::write(
            folder.join("hits"),
            text.trim_end().rsplit_once('\n').unwrap().0,
        )
        .unwrap();
        assert_eq!(ok_in(folder, &resume), ok_in(folder, &search));
    }
}

#[test]
fn a_bad_line_is_named_and_loses_no_hits() {
    let long = vec![b'.'; Search::MAX_LINE + 1];
    for (bad, code, words) in [
        (&b"..q"[..], 2, "`q` is not a cell\n  ..q\n    ^"),
        (b"# a comment", 2, "no comments"),
        (b"\xFF", 2, "UTF-8"),
        (&long, 3, "1 MiB"),
    ] {
        for options in ["", "--maximize 'mean(g)'"] {
            let folder = folder_with("2x2\n\n2x3\n");
            let (folder, search) = (folder.path(), format!("{SEARCH} {options} --json"));
            let so_far = ok_in(folder, &search);
            let write = |line: &[u8]| {
                fs::write(
                    folder.join("list"),
                    [b"2x2\n\n2x3\n", line, b"\n3x3"].concat(),
                )
            };
            write(bad).unwrap();
            assert_eq!(run_in(folder, &search).stdout, so_far);
            let resume = format!("{search} --out hits --resume");
            assert_fails(
                folder,
                &resume,
                code,
                &["list, line 4", words, "after 2 positions"],
            );
            write(b"2x4").unwrap();
            assert_eq!(ok_in(folder, &resume), ok_in(folder, &search));
        }
    }
}

#[test]
fn what_makes_no_sense_with_a_list_is_refused() {
    let folder = folder_with("2x2\n");
    let folder = folder.path();
    for flag in ["--size", "--sample", "--seed"] {
        assert_fails(folder, &format!("{SEARCH} {flag} 3"), 2, &["--from", flag]);
    }
    assert_fails(folder, "search nim", 2, &["--size", "--from"]);
    assert_fails(folder, "search value --from list", 2, &["eval --file"]);
    assert_fails(
        folder,
        &format!("{SEARCH} --out ./list --force"),
        2,
        &["both"],
    );
    assert_fails(
        folder,
        "search nim --from nowhere --out hits",
        1,
        &["nowhere"],
    );
    assert_fails(
        folder,
        "search nim --from - --out hits",
        2,
        &["no position"],
    );
    assert!(!folder.join("hits").exists());
}

#[test]
fn a_line_that_is_often_meant_otherwise_gets_one_note() {
    let run = run_with_input("search clobber --from -", "xo\nxox oxo\nxo xo\n");
    assert_eq!(run.stderr.matches("note:").count(), 1, "{run:?}");
    assert!(run.stderr.contains("note: standard input, line 2:"));
}

/// Starts a search of a pipe, and returns when it has saved the two lines that it is given.
fn start_on_a_slow_pipe(folder: &Path, options: &[&str]) -> Child {
    let mut search = command();
    search.args(["search", "domineering", "--from", "-", "--out", "hits"]);
    search.args(options).current_dir(folder);
    let mut child = search
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"2x2\n2x3\n")
        .unwrap();
    let saved = || fs::read_to_string(folder.join("hits")).unwrap_or_default();
    while !saved().contains(r#""done":2"#) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

#[cfg(unix)]
#[test]
fn a_wait_for_a_slow_pipe_can_be_stopped_and_resumed() {
    for (signal, timeout, code) in [
        ("INT", "300", Some(130)),
        ("KILL", "300", None),
        ("0", "2", Some(3)),
    ] {
        let folder = folder_with("2x2\n2x3\n2x4\n");
        let folder = folder.path();
        let mut child = start_on_a_slow_pipe(folder, &["--timeout", timeout]);
        // Waiting would close the pipe.
        let _pipe = child.stdin.take();
        let kill = format!("kill -{signal} {}", child.id());
        let _ = std::process::Command::new("sh")
            .args(["-c", &kill])
            .status();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), code);
        assert!(code.is_none() || Run::from(output).stderr.contains("--resume"));
        assert_fails(folder, "merge hits", 1, &["unfinished (hits, at line 2)"]);
        let resumed = ok_in(folder, &format!("{SEARCH} --out hits --resume --json"));
        assert_eq!(resumed, ok_in(folder, &format!("{SEARCH} --json")));
    }
}

#[test]
fn an_end_that_comes_with_an_interrupt_does_not_finish_a_list() {
    let interrupt = cgt_core::Interrupt::new();
    let settings = Settings::new().limits(Limits::new().interrupt(interrupt.clone()));
    let killed = std::iter::from_fn(move || {
        interrupt.trigger();
        None
    });
    let lines = [Ok("2x2".into())].into_iter().chain(killed);
    let search = Search::of_list(Query::of_list("domineering"), "pipe", lines).unwrap();
    let error = search.run(&settings, |_| Ok(())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}

#[test]
fn an_endless_list_is_read_only_a_little_ahead() {
    let read = Arc::new(AtomicU64::new(0));
    let counter = read.clone();
    let lines = std::iter::repeat_with(move || {
        counter.fetch_add(1, Relaxed);
        Ok(String::with_capacity(10_000) + "1")
    });
    let search = Search::of_list(Query::of_list("nim"), "endless", lines).unwrap();
    let mut seen = 0;
    let stopped = search.run(&Settings::new().threads(2), |hits| {
        seen += hits.len() as u64;
        // The window of 8 MiB holds 831 of these lines, and a piece has at most 256.
        assert!(read.load(Relaxed) < seen + 1100);
        (seen < 3000).then_some(()).ok_or(Error::io("enough"))
    });
    assert_eq!(stopped.unwrap_err().message(), "enough");
}

#[test]
fn a_list_that_panics_ends_its_search() {
    let lines = (0..).map(|index| Ok(["1", "2"][index].to_owned()));
    let search = Search::of_list(Query::of_list("nim"), "short", lines).unwrap();
    let error = search.run(&Settings::new(), |_| Ok(())).unwrap_err();
    assert_eq!(
        (error.kind(), search.progress().examined()),
        (ErrorKind::Io, 2)
    );
}

/// The output of `geng -c -h 5`: the connected graphs on five vertices, after a header.
const GENG: &str = include_str!("fixtures/connected-5.g6");

#[test]
fn the_output_of_geng_is_a_list() {
    let folder = folder_with(GENG);
    let search = |options| {
        ok_in(
            folder.path(),
            &format!("search snort --from list --format csv {options}"),
        )
    };
    assert_eq!(search("").lines().count(), 1 + 21);
    assert_eq!(search("--where is_tree").lines().count(), 1 + 3);
    // Whoever colours the centre of a star has all its leaves.
    assert_eq!(
        search("--where 'is_tree and max_degree == 4' --show vertices,edges"),
        "line,input,value,vertices,edges\n1,>>graph6<<D?{,+-4,5,4\n"
    );
}

#[test]
fn graph6_is_neither_a_file_nor_a_repeat_nor_a_hole() {
    // One vertex, and graphs on six whose text has the marks of repeats, holes and LaTeX.
    let graphs = ["@", "E^~w", "E^nw", r"E\|_", "E{n_"];
    let run = run_with_input("search node-kayles --from - --json", graphs.join("\n"));
    assert_eq!(run.stdout.lines().count(), graphs.len(), "{run:?}");
    for (graph, hit) in graphs.iter().zip(run.stdout.lines()) {
        let hit: serde_json::Value = serde_json::from_str(hit).unwrap();
        let call = format!("node_kayles('g6:{graph}')");
        let table =
            format!(r#"table value "{call} + {{n}}" --n 0 --show "value,again={call},mean""#);
        let rows = json_lines(&table);
        assert_eq!([&rows[0]["value"], &rows[0]["again"]], [&hit["value"]; 2]);
    }
}

#[test]
fn the_name_of_a_file_reaches_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("path.g6"), "Ch\n").unwrap();
    fs::write(folder.join("path.edgelist"), "a b\nb c\nc {n}\n").unwrap();
    let value = ok_in(folder, r#"eval 'snort("path(4)")'"#);
    assert_eq!(ok_in(folder, r#"eval 'snort("@path.g6")'"#), value);
    assert!(ok_in(folder, "solve snort @path.g6").contains(&value));
    assert!(ok_in(folder, "table snort @path.edgelist --n 7").contains(&value));
}
