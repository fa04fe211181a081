//! Who wins, where play may go on for ever.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Outcome, Player};

/// Who wins a loopy game, in which endless play is a draw. It prints as `L`, `D`, `NHat` and so on.
///
/// There are exactly these nine classes, so a `match` needs no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoopyOutcome {
    /// Somebody wins, whoever starts.
    Decided(Outcome),
    /// It is a draw, whoever starts.
    Draw,
    /// Left wins if she starts, and otherwise it is a draw.
    NextHat,
    /// Right wins if he starts, and otherwise it is a draw.
    NextCheck,
    /// Left wins if Right starts, and otherwise it is a draw.
    PreviousHat,
    /// Right wins if Left starts, and otherwise it is a draw.
    PreviousCheck,
}

impl LoopyOutcome {
    pub(crate) const ALL: [Self; 9] = [
        Self::Decided(Outcome::Left),
        Self::Decided(Outcome::Right),
        Self::Decided(Outcome::Next),
        Self::Decided(Outcome::Previous),
        Self::Draw,
        Self::NextHat,
        Self::NextCheck,
        Self::PreviousHat,
        Self::PreviousCheck,
    ];

    /// The outcome, given who wins if Left starts and who if Right does. `None` is a draw.
    pub fn new(left_first: Option<Player>, right_first: Option<Player>) -> Self {
        use Player::{Left, Right};
        match (left_first, right_first) {
            (Some(one), Some(other)) => Self::Decided(Outcome::new(one == Left, other == Right)),
            (None, None) => Self::Draw,
            (Some(Left), None) => Self::NextHat,
            (None, Some(Right)) => Self::NextCheck,
            (None, Some(Left)) => Self::PreviousHat,
            (Some(Right), None) => Self::PreviousCheck,
        }
    }

    /// Who wins if `first` starts. `None` is a draw.
    pub fn winner(self, first: Player) -> Option<Player> {
        match (self, first) {
            (Self::Decided(outcome), _) if outcome.wins_first(first) => Some(first),
            (Self::Decided(_), _) => Some(first.opponent()),
            (Self::NextHat, Player::Left) | (Self::PreviousHat, Player::Right) => {
                Some(Player::Left)
            }
            (Self::NextCheck, Player::Right) | (Self::PreviousCheck, Player::Left) => {
                Some(Player::Right)
            }
            _ => None,
        }
    }

    /// The outcome, unless there is a draw in it.
    pub fn decided(self) -> Option<Outcome> {
        match self {
            Self::Decided(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// Who wins, in plain words.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Decided(outcome) => outcome.describe(),
            Self::Draw => "a draw, whoever starts",
            Self::NextHat => "Left wins if Left starts, and otherwise it is a draw",
            Self::NextCheck => "Right wins if Right starts, and otherwise it is a draw",
            Self::PreviousHat => "Left wins if Right starts, and otherwise it is a draw",
            Self::PreviousCheck => "Right wins if Left starts, and otherwise it is a draw",
        }
    }

    /// The outcome that prints as `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let mut all = Self::ALL.into_iter();
        all.find(|outcome| outcome.to_string() == name)
    }
}

impl From<Outcome> for LoopyOutcome {
    fn from(outcome: Outcome) -> Self {
        Self::Decided(outcome)
    }
}

impl fmt::Display for LoopyOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Decided(outcome) => return outcome.fmt(f),
            Self::Draw => "D",
            Self::NextHat => "NHat",
            Self::NextCheck => "NCheck",
            Self::PreviousHat => "PHat",
            Self::PreviousCheck => "PCheck",
        })
    }
}

/// Serialises as it prints.
impl Serialize for LoopyOutcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
