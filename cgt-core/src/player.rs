//! The two players, and who wins.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two players. Positive values favour Left.
///
/// There will never be a third, so a `match` on this type needs no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Blue, black or vertical.
    Left,
    /// Red, white or horizontal.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other player.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "Left",
            Self::Right => "Right",
        })
    }
}

/// Who wins under normal play. It prints as `L`, `R`, `N` or `P`.
///
/// Short games have exactly these four outcomes, so a `match` needs no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// Left wins, whoever starts.
    #[serde(rename = "L")]
    Left,
    /// Right wins, whoever starts.
    #[serde(rename = "R")]
    Right,
    /// The first player wins.
    #[serde(rename = "N")]
    Next,
    /// The second player wins.
    #[serde(rename = "P")]
    Previous,
}

impl Outcome {
    /// The outcome, given whether each player wins when moving first.
    pub const fn new(left_wins_first: bool, right_wins_first: bool) -> Self {
        match (left_wins_first, right_wins_first) {
            (true, false) => Self::Left,
            (false, true) => Self::Right,
            (true, true) => Self::Next,
            (false, false) => Self::Previous,
        }
    }

    /// Who wins, in plain words.
    pub const fn describe(self) -> &'static str {
        match self {
            Self::Left => "Left wins, whoever starts",
            Self::Right => "Right wins, whoever starts",
            Self::Next => "the first player wins",
            Self::Previous => "the second player wins",
        }
    }

    /// Whether `player` wins when moving first.
    pub const fn wins_first(self, player: Player) -> bool {
        matches!(
            (self, player),
            (Self::Next, _) | (Self::Left, Player::Left) | (Self::Right, Player::Right)
        )
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "L",
            Self::Right => "R",
            Self::Next => "N",
            Self::Previous => "P",
        })
    }
}
