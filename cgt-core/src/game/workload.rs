//! Positions for benchmarks.

use crate::player::Player;

/// A position to time, with the answer that a run must give.
///
/// ```
/// use cgt_core::game::Workload;
///
/// let rung = Workload::new("5x6").family("5 x n").size(30).expect("-3/2");
/// # assert_eq!(rung.declared_family(), Some("5 x n"));
/// assert_eq!(rung.expected(), Some("-3/2"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Workload {
    position: String,
    family: Option<String>,
    size: Option<u64>,
    expected: Option<String>,
    winner: Option<(Player, bool)>,
}

impl Workload {
    /// The job of finding the value of the position with this text.
    pub fn new(position: impl Into<String>) -> Self {
        Self {
            position: position.into(),
            family: None,
            size: None,
            expected: None,
            winner: None,
        }
    }

    /// Names the family of like positions that this one belongs to, such as `2 x n`.
    ///
    /// The workloads of one family and task form a *ladder*, which is one line of the chart, so list
    /// them in order of size and keep the name short. Those that name no family form one ladder for
    /// each task.
    #[must_use]
    pub fn family(mut self, name: impl Into<String>) -> Self {
        self.family = Some(name.into());
        self
    }

    /// Gives the size in the game's own unit, such as cells or edges, for charts.
    #[must_use]
    pub fn size(mut self, size: u64) -> Self {
        self.size = Some(size);
        self
    }

    /// Gives the answer: a value such as `-3/2`, or a condition on the value `g` such as
    /// `stop_count(g) == 238`.
    #[must_use]
    pub fn expect(mut self, answer: impl Into<String>) -> Self {
        self.expected = Some(answer.into());
        self
    }

    /// Makes this a job for the winner search, which must find that `first` wins or loses moving first.
    #[must_use]
    pub fn winner(mut self, first: Player, wins: bool) -> Self {
        self.winner = Some((first, wins));
        self
    }

    /// The text of the position.
    pub fn position(&self) -> &str {
        &self.position
    }

    /// What [`family`](Self::family) has set.
    #[doc(hidden)]
    pub fn declared_family(&self) -> Option<&str> {
        self.family.as_deref()
    }

    /// What [`size`](Self::size) has set.
    pub fn declared_size(&self) -> Option<u64> {
        self.size
    }

    /// What [`expect`](Self::expect) has set.
    pub fn expected(&self) -> Option<&str> {
        self.expected.as_deref()
    }

    /// What [`winner`](Self::winner) has set.
    pub fn expected_winner(&self) -> Option<(Player, bool)> {
        self.winner
    }
}
