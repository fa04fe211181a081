//! Pictures, `draw` and `play`.

mod draw;
mod play;
mod snapshots;

use crate::common;

#[test]
fn the_manual_page_is_true() {
    common::check_markdown("docs/pictures.md");
}

/// To renew an image, run its command with `--out docs/images/NAME`.
#[test]
fn the_manual_shows_what_the_program_draws() {
    let images = [
        (
            "sum.svg",
            "draw hackenbush 'L(R(L;L);L(R;E))' + clobber 'xxx|xox' + domineering '..#|...|...' \
             + nim 1,2,4",
        ),
        ("options.svg", "draw domineering 2x3 --options"),
        (
            "thermograph.svg",
            "draw value '{{10|9/2},{7|6}||1|-3}' --thermograph",
        ),
        ("loopy.svg", "draw value 'a{0||||0|||a|*||*} & {0|under}'"),
        ("day-2.svg", "census day 2"),
    ];
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let read = |path: &str| std::fs::read_to_string(docs.join(path)).unwrap();
    assert_eq!(
        images.len(),
        read("pictures.md").matches("](images/").count()
    );
    for (name, line) in images {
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
