//! Octal codes: the rules of a take-and-break game, one digit for each number of counters taken.

use cgt_core::game::heaps::HeapRules;
use cgt_core::{Error, Result};

const HINT: &str = "a position is a code and its heaps, like `0.77:40` or `0.07:5,9`";

/// Reads the code at the start of `text`, and says where the text after its colon begins.
pub(crate) fn read(text: &str) -> Result<(HeapRules, usize)> {
    let end = text.find(':').unwrap_or(text.len());
    let code = text[..end].trim();
    let start = end - text[..end].trim_start().len();
    let fail = |message: &str, span| Err(Error::input(message).at(span).with_hint(HINT));
    let (whole, fraction) = code.split_once('.').unwrap_or((code, ""));
    let mut digits = match whole {
        _ if code.is_empty() => return fail("expected an octal code", start..start),
        "" | "0" => vec![0],
        "4" => vec![4],
        _ => {
            return fail(
                "an octal code begins with `0.` or `4.`",
                start..start + whole.len(),
            );
        }
    };
    for (offset, character) in fraction.char_indices() {
        let at = start + whole.len() + 1 + offset;
        let Some(digit) = character.to_digit(8) else {
            let message = match character {
                ' ' | ',' | '\n' => "expected a colon between the code and the heaps",
                _ => "the digits of an octal code are 0 to 7",
            };
            return fail(message, at..at + character.len_utf8());
        };
        digits.push(digit as u8);
    }
    if end == text.len() {
        return fail("expected a colon and the heaps after the code", end..end);
    }
    while digits.len() > 1 && digits.pop_if(|&mut digit| digit == 0).is_some() {}
    Ok((HeapRules::octal(written(&digits), &digits), end + 1))
}

/// Digit 0 stands before the point.
fn written(digits: &[u8]) -> String {
    let mut text: String = digits
        .iter()
        .map(|&digit| char::from(b'0' + digit))
        .collect();
    text.insert_str(1, if digits.len() == 1 { ".0" } else { "." });
    text
}
