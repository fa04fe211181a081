//! Families: all the positions of one size, in an order that never changes.

mod boards;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::{Error, Result};

type Rule<T> = Arc<dyn Fn(&[u64]) -> T + Send + Sync>;

/// The positions of one size, which searches walk through or sample.
///
/// A position is described by a *filling*: a row of choices, such as what stands on each cell, of
/// which choice `i` is below `choices[i]`. Read as a number, with the first choice as its least
/// significant digit, a filling has an index. Indices never change, so that a search can be cut into
/// ranges, spread over machines and resumed. A family with more fillings than a `u64` can count has
/// no indices, and can only be sampled.
///
/// ```
/// use cgt_core::game::Family;
///
/// // Two heaps of at most two tokens, in either order.
/// let heaps = Family::new(vec![3, 3], |heaps| (heaps[0], heaps[1]))
///     .keeping(|heaps| heaps[0] <= heaps[1])
///     .weighted_by(|heaps| heaps.iter().sum());
/// assert_eq!(heaps.fillings(), Some(9));
/// let pairs: Vec<_> = heaps.positions().collect();
/// assert_eq!(pairs, [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2), (2, 2)]);
/// ```
pub struct Family<G> {
    choices: Vec<u64>,
    build: Rule<G>,
    keep: Rule<bool>,
    weight: Rule<u64>,
}

impl<G: 'static> Family<G> {
    /// The positions that `build` makes of all fillings, where place `i` has `choices[i]` choices.
    pub fn new(choices: Vec<u64>, build: impl Fn(&[u64]) -> G + Send + Sync + 'static) -> Self {
        Self {
            choices,
            build: Arc::new(build),
            keep: Arc::new(|_| true),
            weight: Arc::new(|filling| {
                filling.iter().filter(|&&choice| choice != 0).count() as u64
            }),
        }
    }

    /// Keeps only the fillings that pass `test`: one of each class under the symmetries that keep
    /// the value.
    ///
    /// A symmetry that negates the value must not be used, or searches would lose hits. Sampling
    /// draws fillings until one passes, so a fair share of them should.
    #[must_use]
    pub fn keeping(mut self, test: impl Fn(&[u64]) -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.keep;
        self.keep = Arc::new(move |filling| earlier(filling) && test(filling));
        self
    }

    /// Says how big a position is, for a search for smallest examples.
    ///
    /// Without this it is the number of choices that are not 0, so let 0 mean that nothing is there.
    #[must_use]
    pub fn weighted_by(mut self, weight: impl Fn(&[u64]) -> u64 + Send + Sync + 'static) -> Self {
        self.weight = Arc::new(weight);
        self
    }

    /// The same family, with `convert` applied to each position.
    pub fn map<H>(self, convert: impl Fn(G) -> H + Send + Sync + 'static) -> Family<H> {
        let build = self.build;
        Family {
            choices: self.choices,
            build: Arc::new(move |filling| convert(build(filling))),
            keep: self.keep,
            weight: self.weight,
        }
    }

    /// The number of fillings, kept or not, or `None` if a `u64` cannot hold it.
    pub fn fillings(&self) -> Option<u64> {
        if self.choices.contains(&0) {
            return Some(0);
        }
        self.choices
            .iter()
            .try_fold(1, |count: u64, &choices| count.checked_mul(choices))
    }

    /// The positions of the fillings that are kept, in the order of their indices.
    pub fn positions(&self) -> impl Iterator<Item = G> {
        let mut filling = vec![0; self.choices.len()];
        (0..self.fillings().unwrap_or(u64::MAX)).filter_map(move |_| {
            let position = self.keeps(&filling).then(|| self.position(&filling));
            self.advance(&mut filling, 1);
            position
        })
    }

    pub(crate) fn choices(&self) -> &[u64] {
        &self.choices
    }

    pub(crate) fn keeps(&self, filling: &[u64]) -> bool {
        (self.keep)(filling)
    }

    pub(crate) fn position(&self, filling: &[u64]) -> G {
        (self.build)(filling)
    }

    pub(crate) fn weight(&self, filling: &[u64]) -> u64 {
        (self.weight)(filling)
    }

    /// Adds `steps` to the index of a filling.
    #[inline]
    pub(crate) fn advance(&self, filling: &mut [u64], mut steps: u64) {
        for (place, choice) in filling.iter_mut().enumerate() {
            let choices = self.choices[place];
            let room = choices - *choice;
            if steps < room {
                *choice += steps;
                return;
            }
            // A carry of one is by far the most common, and needs no division.
            let rest = steps - room;
            (steps, *choice) = if rest < choices {
                (1, rest)
            } else {
                (1 + rest / choices, rest % choices)
            };
        }
    }
}

impl<G> fmt::Debug for Family<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Family")
            .field("choices", &self.choices)
            .finish_non_exhaustive()
    }
}

/// The most places that a size may ask for.
const MAX_PLACES: usize = 1 << 16;

/// Reads a size that is one number, such as `12`, or two, such as `4x5`. A lone number comes second,
/// after a 1: a strip is a board of one row.
///
/// # Errors
///
/// Anything else is refused, and so are a zero and a product above 65,536.
pub fn read_size(size: &str) -> Result<(usize, usize)> {
    let number = |span: Range<usize>| {
        let digits = size[span.clone()].trim();
        let error = if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            Error::input("a size is a number, or two numbers with an `x` between them")
                .with_hint("write it like `12` or `4x5`")
        } else {
            match digits.parse().unwrap_or(usize::MAX) {
                0 => Error::input("a size is at least 1"),
                number => return Ok(number),
            }
        };
        Err(error.at(span).in_text(size))
    };
    let (first, second) = match size.match_indices(['x', 'X', '×']).next() {
        Some((at, times)) => (number(0..at)?, number(at + times.len()..size.len())?),
        None => (1, number(0..size.len())?),
    };
    if first.saturating_mul(second) > MAX_PLACES {
        let message = format!("a size may have at most {MAX_PLACES} places");
        return Err(Error::too_large(message).at(0..size.len()).in_text(size));
    }
    Ok((first, second))
}

/// A theorem by which values that repeat for long enough repeat for ever.
///
/// This is the answer of `Game::prove_period`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodicity {
    theorem: String,
    length: u64,
}

impl Periodicity {
    /// `theorem`, named as in the middle of a sentence, applies to a run of at least `length`
    /// positions.
    pub fn new(theorem: impl Into<String>, length: u64) -> Self {
        Self {
            theorem: theorem.into(),
            length,
        }
    }

    /// The name of the theorem.
    pub fn theorem(&self) -> &str {
        &self.theorem
    }

    /// How many positions the run must have for the theorem to apply.
    pub fn length(&self) -> u64 {
        self.length
    }
}
