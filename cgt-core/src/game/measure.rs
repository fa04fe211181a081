//! Named counts and tests of a position, which expressions can use beside its value.

use std::fmt;
use std::sync::Arc;

/// A count or a test of a position, such as its number of vertices, that needs no solving.
///
/// A game lists its measures in [`Game::measures`](crate::Game::measures). Each is then a variable
/// in the expressions of tables and searches, so its name is written like one: `max_degree`.
///
/// ```
/// use cgt_core::game::Measure;
///
/// let tokens = Measure::count("tokens", "the number of tokens", |heaps: &Vec<u64>| heaps.iter().sum());
/// assert_eq!(tokens.of(&vec![3, 5]), 8);
/// ```
pub struct Measure<G> {
    name: String,
    summary: String,
    is_test: bool,
    of: Arc<dyn Fn(&G) -> u64 + Send + Sync>,
}

impl<G: 'static> Measure<G> {
    /// A measure that is a whole number. `summary` says what it counts, in a phrase.
    pub fn count(
        name: impl Into<String>,
        summary: impl Into<String>,
        count: impl Fn(&G) -> u64 + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            summary: summary.into(),
            is_test: false,
            of: Arc::new(count),
        }
    }

    /// A measure that is true or false. `summary` says when it is true, in a phrase.
    pub fn test(
        name: impl Into<String>,
        summary: impl Into<String>,
        test: impl Fn(&G) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self {
            is_test: true,
            ..Self::count(name, summary, move |position| test(position).into())
        }
    }

    /// The same measure for a type that holds a `G`, as a game's position holds its graph.
    pub(crate) fn through<H>(self, part: impl Fn(&H) -> &G + Send + Sync + 'static) -> Measure<H> {
        let of = self.of;
        Measure {
            name: self.name,
            summary: self.summary,
            is_test: self.is_test,
            of: Arc::new(move |whole| of(part(whole))),
        }
    }
}

impl<G> Measure<G> {
    /// The name in expressions.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it counts or tests, in a phrase.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Whether it is true or false, and not a count.
    pub fn is_test(&self) -> bool {
        self.is_test
    }

    /// Measures a position. A test gives 1 for true and 0 for false.
    pub fn of(&self, position: &G) -> u64 {
        (self.of)(position)
    }
}

impl<G> Clone for Measure<G> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            summary: self.summary.clone(),
            is_test: self.is_test,
            of: self.of.clone(),
        }
    }
}

impl<G> fmt::Debug for Measure<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Measure")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
