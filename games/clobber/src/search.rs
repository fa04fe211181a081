//! Hints for the winner search.

use cgt_core::game::SearchHints;

use crate::Clobber;

#[derive(Default)]
pub(crate) struct Hints {}

impl SearchHints<Clobber> for Hints {}
