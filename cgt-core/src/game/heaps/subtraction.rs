//! Subtraction sets: lists like `2,5,7` or `1..10` of the numbers of counters that a move may take.

use std::fmt::Write;
use std::ops::{Range, RangeInclusive};

use super::text::{read_number, thousands_note, words};
use super::{HeapRules, Heaps};
use crate::{Error, Result};

const MAX_MEMBERS: u64 = 1 << 16;

/// This many consecutive members, or more, are written as a range.
const SHORTEST_RANGE: usize = 6;

/// Reads the set at `span` of `text`. It may be empty, stand in braces, and name a member twice.
///
/// `hint` shows a whole position.
pub fn read_subtraction_set(text: &str, span: Range<usize>, hint: &str) -> Result<HeapRules> {
    let mut members = Vec::new();
    for word in words(text, without_braces(text, span)) {
        let range = read_range(text, word.clone(), hint)?;
        if range.end() - range.start() >= MAX_MEMBERS - members.len() as u64 {
            let message = format!("a subtraction set lists at most {MAX_MEMBERS} numbers");
            return Err(Error::too_large(message).at(word));
        }
        members.extend(range);
    }
    members.sort_unstable();
    members.dedup();
    Ok(HeapRules::subtraction(written(&members), members))
}

/// For [`Game::reading_note`](crate::Game::reading_note) on sets, a colon and heaps.
pub fn subtraction_note(text: &str) -> Option<String> {
    let (sets, heaps) = text.split_once(':')?;
    let mut sets = sets.split(['/', '{', '}']);
    let note = sets.find_map(|set| thousands_note(set, "number").filter(|_| !set.contains("..")));
    note.or_else(|| Heaps::reading_note(heaps))
}

fn without_braces(text: &str, span: Range<usize>) -> Range<usize> {
    let set = &text[span.clone()];
    let start = span.end - set.trim_start().len();
    let inside = set.trim().strip_prefix('{');
    match inside.and_then(|inside| inside.strip_suffix('}')) {
        Some(inside) => start + 1..start + 1 + inside.len(),
        None => span,
    }
}

fn read_range(text: &str, word: Range<usize>, hint: &str) -> Result<RangeInclusive<u64>> {
    let member = |span: Range<usize>| match read_number(text, span.clone(), "move", hint)? {
        0 => Err(Error::input("a move takes at least 1, or play would never end").at(span)),
        count => Ok(count),
    };
    let Some(dots) = text[word.clone()].find("..").map(|at| word.start + at) else {
        return member(word).map(|count| count..=count);
    };
    let (first, last) = (word.start..dots, dots + 2..word.end);
    if first.is_empty() || last.is_empty() || text[last.clone()].starts_with('.') {
        return Err(Error::input("a range is written like `1..5`, with no spaces").at(word));
    }
    let range = member(first)?..=member(last)?;
    if range.is_empty() {
        return Err(Error::input("a range starts with its smaller end").at(word));
    }
    Ok(range)
}

fn written(members: &[u64]) -> String {
    let mut text = String::new();
    for run in members.chunk_by(|a, b| b - a == 1) {
        // Writing to a string cannot fail.
        let _ = match run {
            [first, .., last] if run.len() >= SHORTEST_RANGE => write!(text, "{first}..{last},"),
            _ => run.iter().try_for_each(|member| write!(text, "{member},")),
        };
    }
    text.pop();
    text
}
