//! The note on a board whose white space may have been meant otherwise.

use super::text::ROW_ENDS;
use super::{Legend, sheet};
use crate::game::text::{excerpt, expanded};
use crate::{Game, Player, Result};

impl<const N: usize> Legend<N> {
    /// For [`Game::reading_note`]: a note if `text`, which gave `position`, has spaces that do more
    /// than set single cells apart. Other programs write a space for an empty cell, or between the
    /// parts of a sum.
    pub fn reading_note<G: Game>(&self, position: &G, text: &str) -> Option<String> {
        self.reading_note_with(position, text, &G::parse)
    }

    /// The same where `text` is only the board, and `parse` puts a board into the position.
    #[doc(hidden)]
    pub fn reading_note_with<G: Game>(
        &self,
        position: &G,
        text: &str,
        parse: &dyn Fn(&str) -> Result<G>,
    ) -> Option<String> {
        let has_move = |position: &G| {
            (Player::BOTH.into_iter()).any(|player| position.moves(player).next().is_some())
        };
        let is_blank = |character| self.read(character) == Some(self.blank());
        note(text, self.symbol(self.blank()), &is_blank, &|filled| {
            !has_move(position) && parse(filled).is_ok_and(|other| has_move(&other))
        })
    }
}

/// `gains_move` says whether the board has no move as it was read, but has one in another text.
fn note(
    text: &str,
    dot: char,
    is_blank: &dyn Fn(char) -> bool,
    gains_move: &dyn Fn(&str) -> bool,
) -> Option<String> {
    let text = expanded(text);
    let is_size = text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let has_dots = text.chars().any(is_blank);
    if is_size {
        return None;
    } else if sheet::is_sheet(&text) {
        return sheet::edge_note(&text, dot).filter(|_| !has_dots);
    }
    let rows = || text.split(ROW_ENDS).filter(|row| !row.trim().is_empty());
    let filled = |row: &str| row.replace(char::is_whitespace, &dot.to_string());
    let row = match rows().map(str::trim).find(|row| is_grouped(row, has_dots)) {
        Some(row) => row,
        None if has_dots => return None,
        None => {
            let row = rows().find(|row| row.contains(char::is_whitespace))?;
            gains_move(&Vec::from_iter(rows().map(filled)).join("|")).then_some(row)?
        }
    };
    let [written, read, other] = [
        row.replace(char::is_whitespace, " "),
        row.replace(char::is_whitespace, ""),
        filled(row),
    ]
    .map(|text| excerpt(&text));
    Some(format!(
        "`{written}` is read as the one row `{read}`; write `{other}` if a space is a cell, \
         `|` between rows, and each part of a sum as a position of its own"
    ))
}

/// Whether spaces part a row into groups of cells. Where no empty cell is written, a wider gap
/// between single cells does so too.
fn is_grouped(row: &str, has_dots: bool) -> bool {
    let words = || row.split_whitespace();
    let mut gaps = (row.split(|c: char| !c.is_whitespace()))
        .map(|gap| gap.chars().count())
        .filter(|&width| width > 0);
    let Some(first) = gaps.next() else {
        return false;
    };
    words().any(|word| word.chars().nth(1).is_some())
        || !has_dots && gaps.any(|width| width != first)
}
