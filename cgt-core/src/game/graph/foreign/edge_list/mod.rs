//! Edge lists: one edge to a line, as networkx writes them, or in pairs, as nauty's `listg -e` does.

mod header;

use std::ops::Range;

use self::header::Header;
use super::labelled::{Labelled, number};
use super::several_graphs;
use crate::game::graph::text::check_size;
use crate::{Error, Result};

const LAYOUT: &str =
    "a line has two vertices, and then perhaps a weight or `{...}`; `#` starts a comment";

/// Whether there is a header, or the first line is one that only networkx or `listg` would write.
pub(super) fn is_unmistakable(text: &str) -> bool {
    let first = lines(text).next();
    first.is_some_and(|line| line.has_data && line.ends().is_ok() || is_title(line.text))
        || lines(text).any(|line| Header::of(&line).is_some())
}

/// A line, without its comment and its dictionary of attributes.
struct Line<'t> {
    text: &'t str,
    start: usize,
    has_data: bool,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut next = 0;
    text.split(['\n', '\r']).filter_map(move |whole| {
        let start = next;
        next += whole.len() + 1;
        let (text, rest) = whole.split_at(whole.find(['#', '{']).unwrap_or(whole.len()));
        let has_data = rest.starts_with("{}") || rest.starts_with("{'");
        // Any other brace is left for the reader to point at.
        let text = if has_data || !rest.starts_with('{') {
            text
        } else {
            whole
        };
        let text = text.trim_end_matches(|last: char| last.is_whitespace() || ",;".contains(last));
        let text = if has_data {
            text.trim_end_matches('"')
        } else {
            text
        };
        let is_blank = text.is_empty() || text.starts_with('%');
        (has_data || !is_blank).then_some(Line {
            text,
            start,
            has_data,
        })
    })
}

impl<'t> Line<'t> {
    fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The pieces between the characters that pass `test`, outside brackets and quotes.
    fn fields(&self, test: impl Fn(char) -> bool) -> impl Iterator<Item = &'t str> {
        let (mut depth, mut is_quoted) = (0_usize, false);
        let pieces = self.text.split(move |character| {
            match character {
                '"' => is_quoted ^= true,
                '(' => depth += 1,
                ')' => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0 && !is_quoted && test(character)
        });
        pieces.map(|piece| piece.trim().trim_matches('"'))
    }

    /// The first few [fields](Self::fields) that are not blank.
    fn split(&self, test: impl Fn(char) -> bool) -> Vec<&'t str> {
        let fields = self.fields(test);
        fields.filter(|field| !field.is_empty()).take(4).collect()
    }

    /// The labels of the ends of its edge.
    fn ends(&self) -> Result<[&'t str; 2]> {
        let mut splits = [';', '\t', ',']
            .into_iter()
            .map(|sign| self.split(|character| character == sign));
        // A field such as `0 1` shows that the sign is not what separates the vertices.
        let is_pair =
            |field: &&str| field.contains(' ') && field.split_whitespace().all(is_numeric);
        let fields = (splits.find(|fields| fields.len() > 1 && !fields.iter().any(is_pair)))
            .unwrap_or_else(|| self.split(char::is_whitespace));
        let message = match fields[..] {
            _ if self.text.contains('{') => "this is not a dictionary of attributes",
            [] | [_] => "an edge needs two vertices",
            [_, ":" | "-" | "--" | "->", ..] => "an edge list has no sign between two vertices",
            [from, to] => return Ok([from, to]),
            [from, to, data]
                if !self.has_data && (is_numeric(data) || is_numeric(from) && is_numeric(to)) =>
            {
                return Ok([from, to]);
            }
            _ => {
                "this line has more than an edge: if a name has a space, put commas between the names"
            }
        };
        Err(Error::input(message).at(self.span()).with_hint(LAYOUT))
    }
}

fn is_numeric(field: &str) -> bool {
    field.contains(|digit: char| digit.is_ascii_digit())
        && field.replace(',', ".").parse::<f64>().is_ok()
}

pub(super) fn read(text: &str) -> Result<Labelled<'_>> {
    let mut graph = Labelled::default();
    if let Some(counted) = Counted::read(text) {
        if counted.is_from_listg {
            return counted.graph();
        }
        let [vertices, edges] = counted.counts;
        graph.remark = Some(format!(
            "the first line is read as the edge {vertices}-{edges}; if it counts the vertices and \
             the edges, put `#` before it, or use graph6 if a vertex has no edge"
        ));
    }
    let mut titles = lines(text).filter(|line| is_title(line.text));
    match (titles.next(), titles.next()) {
        (_, Some(second)) => return Err(several_graphs(second.span())),
        (Some(title), None) => {
            return Err(
                Error::input("what follows this line is not the counts and the edges")
                    .at(title.span())
                    .with_hint("of the formats of `listg`, use `-e` or `-y`"),
            );
        }
        (None, None) => {}
    }
    let (mut numbered, mut worded, mut last_worded) = (0, 0, 0..0);
    let header = Header::find(text)?;
    for line in lines(text).skip(header.is_some().into()) {
        let labels = match &header {
            Some(header) => header.ends(&line)?,
            None => line.ends()?,
        };
        match labels.map(is_numeric) {
            [true, true] => numbered += 1,
            [false, false] => (worded, last_worded) = (worded + 1, line.span()),
            _ => worded += 2,
        }
        let ends = labels.map(|label| graph.vertex(label.into()));
        graph.join(ends, line.span())?;
    }
    match (numbered, worded) {
        (0, 0) => Err(Error::input("expected an edge")
            .at(0..text.len())
            .with_hint(LAYOUT)),
        (1.., 1) => Err(
            Error::input("this line has words, and the other edges have numbers")
                .at(last_worded)
                .with_hint("if it is a title or a header, put `#` before it"),
        ),
        _ => Ok(graph),
    }
}

/// Whether a line is like `Graph 1, order 4.`
fn is_title(line: &str) -> bool {
    line.starts_with("Graph ") && line.contains(", order ") && line.ends_with('.')
}

/// A text of numbers that starts with the counts of the vertices and of the edges that follow.
struct Counted {
    counts: [u32; 2],
    ends: Vec<u32>,
    span: Range<usize>,
    /// With no title and one edge to a line, the counts may be an edge too.
    is_from_listg: bool,
}

impl Counted {
    fn read(text: &str) -> Option<Self> {
        let (mut numbers, mut is_from_listg) = (Vec::new(), false);
        for (index, line) in lines(text).enumerate() {
            if index == 0 && is_title(line.text) {
                is_from_listg = true;
                continue;
            }
            let before = numbers.len();
            for field in line.text.split_whitespace() {
                numbers.push(number(field)?);
            }
            let count = numbers.len() - before;
            if line.has_data || count % 2 == 1 || before == 0 && count > 2 {
                return None;
            }
            is_from_listg |= count > 2;
        }
        let (&counts, ends) = numbers.split_first_chunk::<2>()?;
        // Where it is only a suspicion, the vertices may be numbered from 1.
        let is_vertex = |&end: &u32| end < counts[0] || end == counts[0] && !is_from_listg;
        let fits = ends.len() as u64 == 2 * u64::from(counts[1]) && ends.iter().all(is_vertex);
        fits.then(|| Self {
            counts,
            ends: ends.to_vec(),
            span: 0..text.len(),
            is_from_listg,
        })
    }

    fn graph(self) -> Result<Labelled<'static>> {
        let mut graph = Labelled::default();
        check_size(self.counts[0].into(), 0).map_err(|error| error.at(self.span.clone()))?;
        for vertex in 0..self.counts[0] {
            graph.vertex(vertex.to_string().into());
        }
        for &ends in self.ends.as_chunks().0 {
            graph.join(ends, self.span.clone())?;
        }
        Ok(graph)
    }
}
