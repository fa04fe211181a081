//! Text that every kind of output shares: users' text made fit to show, and notes on what was cut.

use crate::Player;
use crate::game::picture::{Board, Omitted};

const EXCERPT_WIDTH: usize = 72;
const EXCERPT_LINES: usize = 16;

/// Replaces what would be a command to a terminal, or is not allowed in XML.
pub(super) fn printable(character: char) -> char {
    match character {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => '?',
        _ if character.is_control() => '?',
        _ => character,
    }
}

/// At most `limit` characters of `text`, ending in dots if there were more.
pub(super) fn shortened(text: &str, limit: usize) -> String {
    match text.chars().nth(limit) {
        None => text.to_owned(),
        Some(_) => text.chars().take(limit - 3).chain("...".chars()).collect(),
    }
}

/// The first few lines of `text`, folded, and a note if there is more.
pub(super) fn excerpt(text: &str) -> (Vec<String>, Option<String>) {
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut rest = line.chars().peekable();
        loop {
            if lines.len() == EXCERPT_LINES {
                let length = text.chars().count();
                return (
                    lines,
                    Some(format!("Only the start of {length} characters is shown.")),
                );
            }
            lines.push(rest.by_ref().take(EXCERPT_WIDTH).collect());
            if rest.peek().is_none() {
                break;
            }
        }
    }
    (lines, None)
}

/// The letter for a player's edge or vertex, where `E` is for either.
pub(super) fn edge_letter(owner: Option<Player>) -> &'static str {
    match owner {
        Some(Player::Left) => "L",
        Some(Player::Right) => "R",
        None => "E",
    }
}

pub(super) fn grid_note(board: &Board, rows: usize, columns: usize) -> Option<String> {
    let (all_rows, all_columns) = (board.rows, board.columns);
    (rows < all_rows || columns < all_columns).then(|| {
        format!("Only the top left {rows}x{columns} of {all_rows}x{all_columns} is drawn.")
    })
}

pub(super) fn heaps_note(shown: usize, all: usize) -> Option<String> {
    (shown < all).then(|| format!("Only the first {shown} of {all} heaps are drawn."))
}

/// Each pair is how many are drawn and how many the picture keeps.
pub(super) fn graph_note(
    vertices: [usize; 2],
    edges: [usize; 2],
    omitted: Omitted,
) -> Option<String> {
    let ([shown, all], [shown_edges, all_edges]) = (vertices, edges);
    let (all, all_edges) = (all + omitted.vertices, all_edges + omitted.edges);
    (shown < all || shown_edges < all_edges).then(|| {
        format!("Only {shown} of {all} vertices and {shown_edges} of {all_edges} edges are drawn.")
    })
}
