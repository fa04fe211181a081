//! Pictures, `draw` and `play`.

mod draw;
mod play;
mod snapshots;

use crate::common;

#[test]
fn the_manual_page_is_true() {
    common::check_markdown("docs/pictures.md");
}

#[test]
fn the_manual_shows_what_its_commands_draw() {
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let read = |path: &str| std::fs::read_to_string(docs.join(path)).unwrap();
    let page = read("pictures.md");
    let (_, section) = page.split_once("## The pictures on this page").unwrap();
    let commands: Vec<_> = section
        .lines()
        .filter_map(|line| line.strip_prefix("$ cgt-cli ")?.split_once(" --out "))
        .collect();
    assert_eq!(commands.len(), page.matches("](images/").count());
    for (line, name) in commands {
        assert!(
            drawn(line, "svg") == read(&format!("images/{name}")),
            "{name} is not what `{line}` draws"
        );
    }
}

/// The file that a command writes when `--out picture.EXTENSION` is added.
#[track_caller]
fn drawn(line: &str, extension: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let run = common::run_in(&folder, &format!("{line} --out picture.{extension}"));
    assert_eq!(run.code, 0, "`{line}` failed:\n{}", run.stderr);
    std::fs::read_to_string(folder.path().join(format!("picture.{extension}"))).unwrap()
}
