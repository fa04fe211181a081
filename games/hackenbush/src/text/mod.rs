//! The two ways to write a picture.

pub(crate) mod branches;
pub(crate) mod list;

/// How a position is written, and so how its moves are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Syntax {
    /// `L(L;RL)`. The text has no vertex numbers, so vertices are numbered as they first appear.
    Branches,
    /// `0-1:L,1-2:R`.
    List,
}

const COLOURS: &str = "the colours are L or B (blue), R (red), and E or G (green)";
