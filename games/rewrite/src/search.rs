//! Hints for the searches for winners and values.

use cgt_core::Method;
use cgt_core::game::bits::CellSet;
use cgt_core::game::{NoHints, SearchHints};

use crate::{Rewrite, symmetry};

pub(crate) struct Hints;

impl SearchHints<Rewrite> for Hints {
    fn is_small(&mut self, part: &Rewrite) -> bool {
        part.rules.is_impartial || has_few_followers(part)
    }

    fn method(&mut self, part: &Rewrite) -> Method {
        let is_strip = part.board.rows().min(part.board.columns()) == 1;
        match is_strip || has_few_followers(part) {
            true => Method::Exhaustive,
            false => NoHints.method(part),
        }
    }

    fn is_own_negative(&mut self, part: &Rewrite) -> bool {
        symmetry::is_own_negative(&part.board, &part.rules.symmetries)
    }
}

/// Goes by the number of bits that the part's cells take. A strip falls apart much sooner than a
/// board of its size, so it has a limit of its own.
fn has_few_followers(Rewrite { rules, board }: &Rewrite) -> bool {
    let most = if board.rows().min(board.columns()) == 1 {
        32
    } else {
        12
    };
    let bits = if rules.in_play.len() == 1 { 1 } else { 2 };
    (board.wide_planes()).is_some_and(|planes| bits * planes.occupied().count() <= most)
}
