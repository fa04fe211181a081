//! A graph from a file, whose vertices may have any labels.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use crate::Result;
use crate::game::graph::text::{Draft, Listed, check_size, no_loops};
use crate::game::text::excerpt;

/// A note gives the numbers of this many vertices.
const NOTED: usize = 8;

#[derive(Default)]
pub(super) struct Labelled<'t> {
    /// In the order of their first appearance.
    labels: Vec<Cow<'t, str>>,
    indices: HashMap<Cow<'t, str>, u32>,
    edges: Vec<[u32; 2]>,
    /// What the reader has to say.
    pub(super) remark: Option<String>,
}

/// The number that a label is, if it is one that can name a vertex.
pub(super) fn number(label: &str) -> Option<u32> {
    let is_plain = label == "0" || label.starts_with(|first| matches!(first, '1'..='9'));
    label.parse().ok().filter(|_| is_plain)
}

impl<'t> Labelled<'t> {
    /// The index of the vertex with this label, which is new if the label is.
    pub(super) fn vertex(&mut self, label: Cow<'t, str>) -> u32 {
        *self.indices.entry(label).or_insert_with_key(|label| {
            self.labels.push(label.clone());
            self.labels.len() as u32 - 1
        })
    }

    /// Adds an edge, which stands at `span` in the text.
    pub(super) fn join(&mut self, ends: [u32; 2], span: Range<usize>) -> Result<()> {
        if ends[0] == ends[1] {
            return Err(no_loops().at(span));
        }
        self.edges.push(ends);
        check_size(0, self.edges.len()).map_err(|error| error.at(span))
    }

    fn numbers(&self) -> Option<Vec<u32>> {
        self.labels.iter().map(|label| number(label)).collect()
    }

    /// If all the labels are numbers, they are the names. If not, the indices are.
    pub(super) fn draft(self) -> Draft {
        let mut draft = Draft::default();
        let numbers = self.numbers();
        draft.edges = self.edges;
        match numbers {
            Some(numbers) => {
                for end in draft.edges.as_flattened_mut() {
                    *end = numbers[*end as usize];
                }
                draft
                    .listed
                    .extend(numbers.iter().map(|&name| (name, Listed::default())));
            }
            None => draft.numbered = self.labels.len() as u32,
        }
        draft
    }

    pub(super) fn note(self) -> Option<String> {
        let numbering = self.numbers().is_none().then(|| {
            let mut note =
                "the vertices are numbered in the order in which they first appear".to_owned();
            for (index, label) in self.labels.iter().take(NOTED).enumerate() {
                let sign = if index == 0 { ':' } else { ',' };
                note += &format!("{sign} {index} is {:?}", excerpt(label));
            }
            note + if self.labels.len() > NOTED {
                ", and so on"
            } else {
                ""
            }
        });
        match (self.remark, numbering) {
            (Some(remark), Some(numbering)) => Some(format!("{remark}; {numbering}")),
            (remark, numbering) => remark.or(numbering),
        }
    }
}
