//! Lists of whole numbers, as people type them.

use std::ops::Range;

use crate::game::text::excerpt;
use crate::{Error, Result};

/// Where each item of the list at `span` stands in `text`.
pub fn words(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut next = span.start;
    let pieces = text[span].split_inclusive(is_separator);
    pieces.filter_map(move |piece| {
        let (start, word) = (next, piece.trim_end_matches(is_separator));
        next += piece.len();
        (!word.is_empty()).then_some(start..start + word.len())
    })
}

/// The item at `span` of a list. Errors call it a `noun`, and `hint` shows such a list.
pub(super) fn read_number(text: &str, span: Range<usize>, noun: &str, hint: &str) -> Result<u64> {
    let word = &text[span.clone()];
    let error = if word.starts_with(['-', '−']) {
        Error::input(format!("a {noun} cannot be negative"))
    } else if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        Error::input(format!("a {noun} is a whole number")).with_hint(hint)
    } else if word.len() == 3 && word.starts_with('0') && span.start > 0 {
        // `1,000` would otherwise be a one and a zero.
        Error::input(format!("commas and spaces separate {noun}s, not thousands"))
            .with_hint(format!("write each {noun} as plain digits, like `1000`"))
    } else if let Ok(number) = word.parse() {
        return Ok(number);
    } else {
        Error::input(format!("the largest {noun} is {}", u64::MAX))
    };
    Err(error.at(span))
}

/// A note if some items of a list look like one number with its thousands set apart.
pub(super) fn thousands_note(text: &str, noun: &str) -> Option<String> {
    let number = [',', ' ', '\u{a0}', '\u{202f}', '\u{2009}']
        .into_iter()
        .find_map(|sign| number_in_thousands(text.trim_start_matches('\u{feff}'), sign))?;
    let items = Vec::from_iter(number.split(is_separator));
    Some(format!(
        "`{}` is read as {} {noun}s; for one {noun} write `{}`, and for several without this note `{}`",
        excerpt(number),
        items.len(),
        excerpt(&items.concat()),
        excerpt(&items.join(", ")),
    ))
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// The first number whose thousands `sign` seems to set apart, unless it plainly parts items.
fn number_in_thousands(text: &str, sign: char) -> Option<&str> {
    let items = text
        .split(|character| character != sign && is_separator(character))
        .map(|item| item.trim_matches(sign))
        .filter(|item| !item.is_empty());
    let mut grouped = items.clone().filter(|item| item.contains(sign));
    let first = grouped.clone().next()?;
    let is_in_thousands = |item: &str| {
        let mut groups = item.split(sign);
        groups
            .next()
            .is_some_and(|head| head.len() <= 3 && !head.starts_with('0'))
            && groups.all(|group| group.len() == 3)
    };
    // Where nothing else parts items, `1 500` and `100,200,300` are ordinary lists.
    let is_list = items.count() == 1 && (sign == ' ' || sign == ',' && first.find(',') == Some(3));
    (grouped.all(is_in_thousands) && !is_list).then_some(first)
}
