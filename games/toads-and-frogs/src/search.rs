//! What Toads and Frogs tells the searches.

use cgt_core::Method;
use cgt_core::game::SearchHints;

use crate::ToadsAndFrogs;

const SMALL_CELLS: usize = 8;

pub(crate) struct Hints;

impl SearchHints<ToadsAndFrogs> for Hints {
    /// Play can jam at once on a strip that has millions of followers, so a sample of it misleads.
    fn is_small(&mut self, ToadsAndFrogs(lanes): &ToadsAndFrogs) -> bool {
        lanes.columns() <= SMALL_CELLS
    }

    /// A position has so few moves that a search for its value often visits most followers anyway.
    fn method(&mut self, _: &ToadsAndFrogs) -> Method {
        Method::Exhaustive
    }
}
