//! The header of an edge list that is a table, as pandas, R, Gephi and spreadsheets write one.

use std::ops::Range;

use super::{LAYOUT, Line, is_numeric, lines};
use crate::{Error, Result};

/// The names of the two columns that hold the ends of an edge.
const NAMES: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];

/// A line that says in which columns the vertices are.
pub(super) struct Header<'t> {
    /// What separates the columns, unless spaces do.
    sign: Option<char>,
    width: usize,
    columns: [usize; 2],
    names: [&'t str; 2],
    span: Range<usize>,
}

impl<'t> Header<'t> {
    /// The header of a text, which must be its first line.
    pub(super) fn find(text: &'t str) -> Result<Option<Self>> {
        let is_header = |header: &Self| header.width > 2 || !header.names_a_vertex(text);
        let mut headers = lines(text).filter_map(|line| Self::of(&line));
        let Some(header) = headers.next().filter(is_header) else {
            return Ok(None);
        };
        let is_first = lines(text).next().map(|line| line.span()).as_ref() == Some(&header.span);
        let misplaced = match is_first.then(|| headers.next()) {
            Some(None) => return Ok(Some(header)),
            Some(Some(second)) => second,
            None => header,
        };
        Err(Error::input("this header is not the first line")
            .at(misplaced.span)
            .with_hint("put `#` before each line of a title, and before a repeated header"))
    }

    /// A line as a header, if it looks like one.
    pub(super) fn of(line: &Line<'t>) -> Option<Self> {
        let has = |name: &str| {
            let mut parts = line.text.as_bytes().windows(name.len());
            parts.any(|part| part.eq_ignore_ascii_case(name.as_bytes()))
        };
        let names = NAMES
            .into_iter()
            .find(|names| names.iter().all(|name| has(name)))?;
        let with = |sign| {
            let fields = fields(line, sign);
            let column = |name| fields.iter().position(|it| it.eq_ignore_ascii_case(name));
            let columns = [column(names[0])?, column(names[1])?];
            let is_edge = line.has_data || fields.iter().any(|field| is_numeric(field));
            (!is_edge).then(|| Self {
                sign,
                width: fields.len(),
                columns,
                names: columns.map(|column| fields[column]),
                span: line.span(),
            })
        };
        [Some(';'), Some('\t'), Some(','), None]
            .into_iter()
            .find_map(with)
    }

    /// Whether one of the two names is an end of an edge too, as it may be in a network.
    fn names_a_vertex(&self, text: &str) -> bool {
        let edges = lines(text).filter(|line| Header::of(line).is_none());
        let mut labels = edges.flat_map(|line| line.ends()).flatten();
        labels.any(|label| self.names.contains(&label))
    }

    /// The labels of the ends of the edge in a row.
    pub(super) fn ends(&self, row: &Line<'t>) -> Result<[&'t str; 2]> {
        let fields = fields(row, self.sign);
        // Such a row may begin with its number, so that every column has moved.
        if fields.len() > self.width {
            return Err(Error::input("this line has more columns than the header")
                .at(row.span())
                .with_hint("give every column a name in the header"));
        }
        match self
            .columns
            .map(|column| fields.get(column).filter(|it| !it.is_empty()))
        {
            [Some(&from), Some(&to)] => Ok([from, to]),
            _ => Err(Error::input("an edge needs two vertices")
                .at(row.span())
                .with_hint(LAYOUT)),
        }
    }
}

/// Between signs a blank field counts, as that over the numbers of the rows does.
fn fields<'t>(line: &Line<'t>, sign: Option<char>) -> Vec<&'t str> {
    let fields = line.fields(|it| sign.map_or(it.is_whitespace(), |sign| it == sign));
    fields
        .filter(|field| sign.is_some() || !field.is_empty())
        .collect()
}
