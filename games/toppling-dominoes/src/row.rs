//! Rows of dominoes. Every follower of a row is a stretch of it, so they all share its memory.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

/// The letters of the dominoes that Left, Right and either player may topple.
pub(crate) const LEFT: u8 = b'l';
pub(crate) const RIGHT: u8 = b'r';
pub(crate) const EITHER: u8 = b'e';

/// A stretch of a row, or of one of its images. Rows with the same dominoes are equal.
#[derive(Clone)]
pub(crate) struct Row {
    /// The first row, then its reversal, and then both with the colours exchanged.
    images: Arc<[u8]>,
    span: Range<usize>,
}

impl Row {
    pub(crate) fn new(mut letters: Vec<u8>) -> Self {
        let length = letters.len();
        letters.extend_from_within(..);
        letters[length..].reverse();
        letters.extend_from_within(..);
        for letter in &mut letters[2 * length..] {
            *letter = match *letter {
                LEFT => RIGHT,
                RIGHT => LEFT,
                either => either,
            };
        }
        Self {
            images: letters.into(),
            span: 0..length,
        }
    }

    #[inline]
    pub(crate) fn letters(&self) -> &[u8] {
        &self.images[self.span.clone()]
    }

    /// The dominoes at these indices.
    #[inline]
    pub(crate) fn stretch(&self, indices: Range<usize>) -> Self {
        Self {
            images: Arc::clone(&self.images),
            span: self.span.start + indices.start..self.span.start + indices.end,
        }
    }

    /// The first in the alphabet of the four images, and whether it has the colours exchanged.
    #[inline]
    pub(crate) fn least_image(mut self) -> (Self, bool) {
        let (half, length) = (self.images.len() / 2, self.span.len());
        let own = if self.span.start >= half { half } else { 0 };
        let forward = self.span.start - own;
        let backward = half - forward - length;
        let image = |start: usize| &self.images[start..start + length];
        let least = |one: usize, other: usize| {
            if image(other) < image(one) {
                other
            } else {
                one
            }
        };
        let same = least(own + forward, own + backward);
        let start = least(same, least(half - own + forward, half - own + backward));
        self.span = start..start + length;
        (self, start != same)
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.letters() == other.letters()
    }
}

impl Eq for Row {}

impl Hash for Row {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.letters().hash(state);
    }
}
