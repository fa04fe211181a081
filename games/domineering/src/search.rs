//! Hints for the winner search.

use cgt_core::game::SearchHints;

use crate::Domineering;

#[derive(Default)]
pub(crate) struct Hints {}

impl SearchHints<Domineering> for Hints {}
