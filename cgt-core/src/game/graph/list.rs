//! Reading edge lists such as `0-1:L,1-2,3:R`.

use std::ops::Range;

use crate::game::text::expanded;
use crate::{Error, Result};

/// An item of an edge list: an edge such as `0-1` or a vertex such as `3`, with or without a label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item<'t> {
    from: u32,
    to: Option<u32>,
    label: Option<&'t str>,
    span: Range<usize>,
}

impl<'t> Item<'t> {
    /// The vertex, or the first end of the edge.
    pub fn vertex(&self) -> u32 {
        self.from
    }

    /// The ends of the edge, or `None` for a vertex.
    pub fn edge(&self) -> Option<[u32; 2]> {
        self.to.map(|to| [self.from, to])
    }

    /// The word after the colon, as it was written.
    pub fn label(&self) -> Option<&'t str> {
        self.label
    }

    /// Where the item stands in the text. The edges of a path all have the place of the path.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Where the label stands in the text, or would stand.
    pub fn label_span(&self) -> Range<usize> {
        self.span.end - self.label.map_or(0, str::len)..self.span.end
    }
}

/// Reads items that are separated by commas, semicolons, spaces or line ends.
///
/// A path such as `0-1-2:L` is short for its edges, `0-1:L,1-2:L`. What a label means, and whether
/// loops and parallel edges are allowed, is for the game to say.
///
/// # Errors
///
/// Points at the first place that fits no item.
pub fn parse(text: &str) -> Result<Vec<Item<'_>>> {
    let mut reader = Reader::new(text);
    let mut items = Vec::new();
    while !reader.rest().is_empty() {
        reader.path(&mut items)?;
        reader.separator("`-`, `:` or a comma")?;
    }
    Ok(items)
}

/// For [`Game::reading_note`](crate::Game::reading_note): a note if `text` has no edge, but has
/// lone vertices in pairs, as other programs write edges: `0 1`, or `0,1` on each of several lines.
pub fn reading_note(text: &str) -> Option<String> {
    let text = expanded(text);
    let items = parse(&text).ok()?;
    if items.iter().any(|item| item.to.is_some()) {
        return None;
    }
    let has_lines = text.trim().contains(['\n', '\r']);
    items.array_windows().find_map(|[first, second]| {
        let between = &text[first.span.end..second.span.start];
        let is_pair = between.chars().all(is_space) || has_lines && !between.contains(['\n', '\r']);
        (is_pair && first.label.is_none() && second.label.is_none()).then(|| {
            let (from, to) = (first.from, second.from);
            format!(
                "{from} and {to} are read as two lone vertices; an edge is written `{from}-{to}`"
            )
        })
    })
}

/// The span of the character at `at`, which is empty at the end of the text.
pub(super) fn character_at(text: &str, at: usize) -> Range<usize> {
    at..at + text[at..].chars().next().map_or(0, char::len_utf8)
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\n' | '\r')
}

pub(super) struct Reader<'t> {
    pub(super) text: &'t str,
    pub(super) at: usize,
}

impl<'t> Reader<'t> {
    /// A reader at the first item.
    pub(super) fn new(text: &'t str) -> Self {
        let mut reader = Self { text, at: 0 };
        reader.take_while(is_separator);
        reader
    }

    pub(super) fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    /// Goes from the end of an item to the next, or says `what` may follow the item.
    pub(super) fn separator(&mut self, what: &str) -> Result<()> {
        if self.take_while(is_separator).is_empty() && !self.rest().is_empty() {
            return Err(self.expected(what));
        }
        Ok(())
    }

    pub(super) fn path(&mut self, items: &mut Vec<Item<'t>>) -> Result<()> {
        let start = self.at;
        let mut vertices = vec![self.vertex()?];
        // Word processors turn a hyphen into a dash.
        while self.take_sign(&['-', '–', '−']) {
            vertices.push(self.vertex()?);
        }
        let label = (self.take_sign(&[':'])).then(|| self.take_while(char::is_alphabetic));
        if label == Some("") {
            return Err(self.expected("a letter after the colon"));
        }
        let item = |from, to| Item {
            from,
            to,
            label,
            span: start..self.at,
        };
        match vertices[..] {
            [vertex] => items.push(item(vertex, None)),
            _ => items.extend(vertices.windows(2).map(|ends| item(ends[0], Some(ends[1])))),
        }
        Ok(())
    }

    fn vertex(&mut self) -> Result<u32> {
        let start = self.at;
        match self.take_while(|character| character.is_ascii_digit()) {
            "" => Err(self.expected("the number of a vertex")),
            digits => digits.parse().map_err(|_| {
                Error::input(format!("the largest vertex is {}", u32::MAX)).at(start..self.at)
            }),
        }
    }

    /// Takes one of `signs` with the spaces round it, or nothing at all.
    pub(super) fn take_sign(&mut self, signs: &[char]) -> bool {
        let rest = self.text[self.at..].trim_start_matches(is_space);
        let Some(rest) = rest.strip_prefix(signs) else {
            return false;
        };
        self.at = self.text.len() - rest.trim_start_matches(is_space).len();
        true
    }

    pub(super) fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'t str {
        let rest = &self.text[self.at..];
        let length = rest.len() - rest.trim_start_matches(test).len();
        self.at += length;
        &rest[..length]
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        Error::input(format!("expected {what}"))
            .at(character_at(self.text, self.at))
            .with_hint(
                "an edge joins two numbered vertices, like `0-1`, and a label follows a colon",
            )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<(u32, Option<u32>, Option<&str>)> {
        let items = parse(text).unwrap();
        items
            .iter()
            .map(|item| (item.from, item.to, item.label))
            .collect()
    }

    #[test]
    fn spacing_and_paths_change_nothing() {
        let expected = [
            (0, Some(1), Some("L")),
            (1, Some(2), Some("L")),
            (7, None, None),
        ];
        for text in [
            "0-1:L,1-2:L,7",
            "0-1-2:L 7",
            "\r\n0 - 1 : L\r\n\r\n1–2:L; 7 ,",
        ] {
            assert_eq!(read(text), expected, "{text:?}");
        }
    }

    #[test]
    fn errors_point_at_the_place() {
        for (text, span) in [
            ("0-", 2..2),
            ("0-1,a-b", 4..5),
            ("0-1:", 4..4),
            ("0-1:L2", 5..6),
            ("0-1é", 3..5),
            ("0\n-1", 2..3),
            ("0-4294967296", 2..12),
        ] {
            assert_eq!(parse(text).unwrap_err().span(), Some(span), "{text:?}");
        }
    }
}
