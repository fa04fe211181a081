//! Writing a formula's number so that the text round it cannot change what it means.

use crate::{Error, Result};

/// After these a minus is a sign. Anywhere else it would subtract, or join two vertices of a graph.
const OPENERS: &str = "+-−–±,;:=<>≤≥≠([{|∣‖∥\"'“‘";

/// What the text round a hole would make of a minus sign there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// A sign.
    Operand,
    /// The switch `+-`.
    AfterPlus,
    /// In `-{n}^`, the first minus belongs to the number alone, and a second would make it negate the
    /// ups too.
    AfterSign,
    /// An operator, or nonsense: only a count stands here.
    Count,
}

impl Place {
    /// The place between two texts, unless digits in them would run into the number.
    pub(super) fn new(before: &str, after: &str) -> Result<Self> {
        let is_digit = |c: char| c.is_ascii_digit();
        // Decimal places and the code of an octal game are written digit by digit.
        let follows_point = (before.trim_end_matches(is_digit).strip_suffix('.'))
            .is_some_and(|whole| whole.ends_with(is_digit));
        // Zeros multiply a number, but after a repeat they may be the next item.
        let next = if before.ends_with(")^") {
            after
        } else {
            after.trim_start_matches('0')
        };
        if !follows_point && (before.ends_with(is_digit) || next.starts_with(is_digit)) {
            return Err(
                Error::input("this formula would run into the digits beside it").with_hint(
                    "put all of a number inside the braces, as in `{2*n}` or `{10*m+n}`",
                ),
            );
        }

        let rest = after.trim_start_matches(|c: char| is_digit(c) || "/.".contains(c));
        let is_compound = rest.starts_with(|c| "^v↑↓⇑⇓*∗⋆TM\\".contains(c));
        let sign = before.trim_end().strip_suffix(['-', '−', '–']);
        Ok(match sign {
            _ if !opens(before) => Self::Count,
            _ if before.ends_with('+') => Self::AfterPlus,
            Some(earlier) if is_compound && opens(earlier) && !earlier.ends_with('+') => {
                Self::AfterSign
            }
            _ => Self::Operand,
        })
    }

    /// Whether a value could begin here.
    pub(super) fn starts_operand(self) -> bool {
        self != Self::Count
    }

    /// Adds the number to `text`, which ends at the hole.
    pub(super) fn write(self, number: i64, text: &mut String) -> Result<()> {
        let mut digits = number.to_string();
        match self {
            _ if number >= 0 => {}
            Self::Operand => {}
            Self::AfterPlus => text.push(' '),
            Self::AfterSign => {
                text.truncate(text.trim_end().len());
                text.pop();
                // An earlier minus would become the sign in its turn.
                if let Some(earlier) = text.trim_end().strip_suffix(['-', '−', '–'])
                    && opens(earlier)
                    && !earlier.ends_with('+')
                {
                    return Err(misplaced(number));
                }
                digits.remove(0);
            }
            Self::Count => return Err(misplaced(number)),
        }
        *text += &digits;
        Ok(())
    }
}

/// Whether an operand may follow this text.
fn opens(text: &str) -> bool {
    let text = text.trim_end();
    let word = &text[text.trim_end_matches(char::is_alphanumeric).len()..];
    // In LaTeX these are only space.
    let is_spacing = [r"\,", r"\;", r"\:"].iter().any(|gap| text.ends_with(gap));
    text.is_empty()
        || (text.ends_with(|c| OPENERS.contains(c)) && !is_spacing)
        || ["not", "and", "or", "mid", "pm"].contains(&word)
}

fn misplaced(number: i64) -> Error {
    Error::input(format!(
        "this formula is {number}, and a negative number cannot stand here"
    ))
    .with_hint("its minus would be read as a subtraction or an edge: change the range")
}
