//! `games`, `solve`, `eval` and what all the commands share, tested through the program.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod eval;
mod files;
mod known_values;
mod process;
mod solve;

#[test]
fn the_manual_shows_real_output() {
    common::check_markdown("README.md");
    common::check_markdown("docs/cli.md");
    common::check_markdown("docs/notation.md");
    common::check_markdown("docs/games.md");
}
