//! Every command, tested through the program.

mod bad_input;
mod common;
mod eval;
mod faults;
mod files;
mod known_values;
mod loopy;
mod misere;
mod pictures;
mod plugin;
mod process;
mod proofs;
mod published;
mod released;
mod research;
#[path = "../../../games/all/tests/all/short_games.rs"]
mod short_games;
mod solve;
mod teaching;
#[cfg(unix)]
mod terminal;
mod theory;
mod winner;

// Some tests read positions through the registry, so they need the games linked in.
use cgt_games as _;

#[test]
fn the_manual_shows_real_output() {
    common::check_markdown("README.md");
    common::check_markdown("docs/cli.md");
    common::check_markdown("docs/notation.md");
}

#[test]
fn the_pages_on_methods_and_records_show_real_output() {
    common::check_markdown("docs/values.md");
    common::check_markdown("docs/records.md");
}

#[test]
fn the_pages_on_games_show_real_output() {
    common::check_markdown("docs/games.md");
    common::check_markdown("docs/board-games.md");
    common::check_markdown("docs/graph-games.md");
    common::check_markdown("docs/heap-games.md");
    common::check_markdown("docs/rewrite.md");
}
