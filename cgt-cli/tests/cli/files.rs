//! Files as Windows saves them give the same answers as clean ones.

use crate::common::{ok, run_in};

fn as_saved(clean: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}\r\n{}\r\n\r\n", clean.replace('\n', " \t\r\n"));
    vec![
        clean.into(),
        clean.replace('\n', "\r").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

fn check(clean: &str, line: &str, expected: &str) {
    let folder = tempfile::tempdir().unwrap();
    for bytes in as_saved(clean) {
        std::fs::write(folder.path().join("my file.txt"), &bytes).unwrap();
        let run = run_in(&folder, line);
        assert_eq!(
            (run.stdout.as_str(), run.stderr.as_str()),
            (expected, ""),
            "{bytes:?}"
        );
    }
}

#[test]
fn a_position() {
    for (game, file, argument) in [
        ("clobber", "x o x\nO X .", "xox|ox."),
        ("domineering", "#..\n...", "#..|..."),
        ("nim", "3\n4 5", "3,4,5"),
        ("hackenbush", "0-1:L\n1-2:R", "0-1:L,1-2:R"),
        ("value", "{0, * # Left\n| -1}", "{0,*|-1}"),
    ] {
        let expected = ok(&format!("solve {game} '{argument}' --json"));
        check(
            file,
            &format!("solve {game} '@my file.txt' --json"),
            &expected,
        );
    }
    check(
        "xx\no.",
        "eval 'clobber(\"@my file.txt\") == clobber(\"xx|o.\")'",
        "true\n",
    );
}

#[test]
fn a_script() {
    check("x = ↑ # up\nx + ∗", "eval --file 'my file.txt'", "^\n^*\n");
}

#[test]
fn a_report() {
    let report = ok("solve clobber xxo --json");
    check(&report, "solve --load 'my file.txt' --json", &report);
}

#[test]
fn an_error_names_the_file_and_the_line() {
    let folder = tempfile::tempdir().unwrap();
    for bytes in as_saved("xo\nxq") {
        std::fs::write(folder.path().join("board.txt"), bytes).unwrap();
        let message = run_in(&folder, "solve clobber @board.txt").stderr;
        assert!(
            message.contains("board.txt") && message.contains(": xq"),
            "{message}"
        );
    }
}
