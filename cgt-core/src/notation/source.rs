//! The text that a user wrote, and the text that the grammar reads in its place.

use std::ops::Range;

use super::latex;
use crate::{Error, Result};

/// An expression's text, with the way back from what is read to what was written.
#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    written: String,
    /// The part of `written` that holds the expression.
    part: Range<usize>,
    rewritten: Option<Rewritten>,
}

#[derive(Clone, Debug, Default)]
struct Rewritten {
    text: String,
    /// Where each piece starts in `text`, and its place in what was written.
    pieces: Vec<(usize, Range<usize>)>,
}

impl Source {
    pub(super) fn new(written: &str, part: Range<usize>) -> Result<Self> {
        let mut rewritten = None;
        if latex::is_latex(&written[part.clone()]) {
            let Rewritten { text, pieces } = rewritten.insert(Rewritten::default());
            let found = latex::rewrite(&written[..part.end], part.start);
            for piece in found.map_err(|error| error.in_text(written))? {
                pieces.push((text.len(), piece.source));
                text.push_str(&piece.text);
            }
        }
        Ok(Self {
            written: written.into(),
            part,
            rewritten,
        })
    }

    pub(super) fn written(&self) -> &str {
        &self.written
    }

    /// What the grammar reads.
    pub(super) fn text(&self) -> &str {
        match &self.rewritten {
            Some(rewritten) => &rewritten.text,
            None => &self.written[self.part.clone()],
        }
    }

    /// Moves an error that points into [`text`](Self::text) to its place in what was written.
    pub(super) fn locate(&self, error: Error) -> Error {
        match error.span() {
            Some(span) => error.at(self.place(span)),
            None => error,
        }
        .in_text(&self.written)
    }

    fn place(&self, span: Range<usize>) -> Range<usize> {
        let Some(Rewritten { text, pieces }) = &self.rewritten else {
            return span.start + self.part.start..span.end + self.part.start;
        };
        if span.start >= text.len() {
            return self.part.end..self.part.end;
        }
        let piece = |at| &pieces[pieces.partition_point(|&(start, _)| start <= at) - 1].1;
        let start = piece(span.start).start;
        start..piece(span.end.max(span.start + 1) - 1).end.max(start)
    }
}
