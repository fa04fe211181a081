//! nauty's formats graph6 and sparse6.
//!
//! Each character from `?` to `~` is six bits. After the number of vertices, graph6 has a bit for
//! each pair of vertices. sparse6 starts with `:`, and lists the edges.

use std::ops::Range;

use super::several_graphs;
use crate::game::graph::list::{Reader, character_at, is_separator};
use crate::game::graph::text::{Draft, Marks, check_size, no_loops};
use crate::{Error, Result};

/// What may stand before a graph: our own prefixes, and the headers of files.
const PREFIXES: [&str; 5] = ["g6:", "s6:", ">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

fn is_digit(character: char) -> bool {
    matches!(character, '?'..='~')
}

fn prefix(text: &str) -> Option<&'static str> {
    let starts = |prefix: &&str| {
        (text.get(..prefix.len())).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    };
    PREFIXES.into_iter().find(starts)
}

pub(super) fn has_prefix(text: &str) -> bool {
    prefix(text).is_some()
}

/// Whether the first line has nothing but a graph in one of nauty's formats.
pub(super) fn is_bare(text: &str) -> bool {
    let line = text
        .split(['\n', '\r'])
        .next()
        .unwrap_or_default()
        .trim_end();
    let digits = line.strip_prefix([':', '&', ';']).unwrap_or(line);
    !digits.is_empty() && digits.chars().all(is_digit)
}

pub(super) fn is_valid(text: &str) -> bool {
    is_bare(text) && read(text, Marks::Refused).is_ok()
}

/// Reads one graph, and any items of a graph's own text that follow it.
pub(super) fn read(text: &str, marks: Marks) -> Result<Draft> {
    let mut reader = Reader { text, at: 0 };
    let mut is_sparse = false;
    while let Some(prefix) = prefix(reader.rest()) {
        is_sparse |= prefix == "s6:";
        reader.at += prefix.len();
        reader.take_while(char::is_whitespace);
    }
    let refuse = |message: &str, hint: &str| {
        Err(Error::input(message)
            .at(reader.at..reader.at + 1)
            .with_hint(hint))
    };
    match reader.rest().bytes().next() {
        Some(b'&') => {
            let message = "this is digraph6, and the game is played on an undirected graph";
            return refuse(message, "nauty's `underlyingg` drops the directions");
        }
        Some(b';') => {
            let message = "this is incremental sparse6, which depends on the graph before it";
            return refuse(message, "nauty's `copyg -g` writes each graph whole");
        }
        _ => is_sparse |= reader.take_sign(&[':']),
    }
    let start = reader.at;
    let digits = reader.take_while(is_digit).as_bytes();
    let span = start..reader.at;
    if reader.rest().starts_with(|next| !is_separator(next)) || digits.is_empty() {
        return Err(
            Error::input("expected graph6, which has only the characters from `?` to `~`")
                .at(character_at(text, reader.at)),
        );
    }
    let mut draft = decode(digits, is_sparse, span)?;
    let gap = reader.take_while(is_separator);
    if gap.contains(['\n', '\r']) && (is_bare(reader.rest()) || has_prefix(reader.rest())) {
        return Err(several_graphs(character_at(text, reader.at)));
    }
    draft.read(reader, marks)?;
    Ok(draft)
}

fn decode(digits: &[u8], is_sparse: bool, span: Range<usize>) -> Result<Draft> {
    let mut bits = Bits { digits, at: 0 };
    // Each `~` at the start makes the number of vertices longer.
    let (skipped, width) = match digits {
        [b'~', b'~', ..] => (12, 36),
        [b'~', ..] => (6, 18),
        _ => (0, 6),
    };
    bits.at = skipped;
    let vertices = (bits.take(width))
        .ok_or_else(|| Error::input("this graph6 text ends within its number of vertices"));
    let draft = vertices.and_then(|vertices| {
        check_size(vertices, 0)?;
        let numbered = vertices as u32;
        let edges = if is_sparse {
            sparse(numbered, bits)
        } else {
            dense(numbered, bits)
        }?;
        Ok(Draft {
            numbered,
            edges,
            ..Draft::default()
        })
    });
    draft.map_err(|error| error.at(span))
}

/// `petgraph` trusts its text, so this checks it first.
fn dense(vertices: u32, bits: Bits<'_>) -> Result<Vec<[u32; 2]>> {
    let pairs = u64::from(vertices) * u64::from(vertices.saturating_sub(1)) / 2;
    let (needed, given) = (bits.at as u64 / 6 + pairs.div_ceil(6), bits.digits.len());
    if needed != given as u64 {
        let message =
            format!("graph6 for {vertices} vertices has {needed} characters, and this has {given}");
        return Err(Error::input(message)
            .with_hint("letter case matters, and in a shell graph6 needs single quotes"));
    }
    let mut matrix = bits.digits[bits.at / 6..].iter().map(|digit| digit - b'?');
    check_size(
        0,
        matrix
            .clone()
            .map(|digit| digit.count_ones() as usize)
            .sum(),
    )?;
    let spare_bits = pairs.next_multiple_of(6) - pairs;
    if bits.at > 24 || (matrix.next_back()).is_some_and(|last| last % (1 << spare_bits) != 0) {
        return Err(Error::input(
            "this is not graph6: it has spare bits that are not 0, or too long a number of vertices",
        ));
    }
    let text = String::from_utf8_lossy(bits.digits).into_owned();
    let (_, edges) = petgraph::graph6::from_graph6_representation::<u32>(text);
    Ok(edges.into_iter().map(Into::into).collect())
}

/// Each step is a bit that says whether to go on to the next vertex, and a vertex: a higher one to
/// go on to, or a lower one to join to this one.
fn sparse(vertices: u32, mut bits: Bits<'_>) -> Result<Vec<[u32; 2]>> {
    let width = (u32::BITS - vertices.saturating_sub(1).leading_zeros()) as usize;
    let (mut high, mut edges) = (0, Vec::new());
    while let Some((step, other)) = bits.take(1).zip(bits.take(width)) {
        let other = other as u32;
        high += step as u32;
        if high.max(other) >= vertices {
            break;
        }
        if other == high {
            return Err(no_loops());
        }
        if other < high {
            edges.push([other, high]);
            check_size(0, edges.len())?;
        }
        high = high.max(other);
    }
    Ok(edges)
}

struct Bits<'t> {
    digits: &'t [u8],
    at: usize,
}

impl Bits<'_> {
    /// The next `count` bits as a number, unless there are fewer.
    fn take(&mut self, count: usize) -> Option<u64> {
        let mut number = 0;
        for _ in 0..count {
            let digit = self.digits.get(self.at / 6)? - b'?';
            number = number << 1 | u64::from(digit >> (5 - self.at % 6) & 1);
            self.at += 1;
        }
        Some(number)
    }
}
