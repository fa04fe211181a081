//! How values are written: printing in four notations, and the grammar that reads them back.
//!
//! ```
//! use cgt_core::Store;
//! use cgt_core::notation::Notation;
//!
//! let store = Store::new();
//! let value = store.parse("{1/2 | {0, * | 0}}")?;
//! assert_eq!(value.to_string(), "{1/2|^*}");
//! assert_eq!(value.to_text(Notation::Unicode)?, "{1/2|↑∗}");
//! assert_eq!(value.to_text(Notation::Latex)?, r"\{\frac{1}{2} \mid {\uparrow}{\ast}\}");
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod atom;
mod latex;
mod layout;
mod lexer;
mod line;
mod parser;
mod printed;
mod source;
mod symbols;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::str::FromStr;

pub(crate) use atom::{Atom, Ups, product_note};
pub(crate) use layout::{Layout, Part, Shape};
pub use printed::{LONG_VALUE, Printed};
pub(crate) use printed::{PREVIEW, characters};

use crate::{Dyadic, Error, NumberUpStar, Result};

/// A way to write values. What any of them prints reads back as the same value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The usual names in ASCII: `^^*`, `+-1`, `Tiny(2)`, `{3||2|1}`.
    #[default]
    Ascii,
    /// The usual names with their own signs: `⇑∗`, `±1`.
    Unicode,
    /// LaTeX for math mode, without the dollar signs. It needs no package.
    Latex,
    /// For other programs: only number-up-star atoms such as `1^2*`, inside nested `{a,b|c}`.
    Plain,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[Self::Ascii, Self::Unicode, Self::Latex, Self::Plain];

    /// The name in lower case, which [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ascii => "ascii",
            Self::Unicode => "unicode",
            Self::Latex => "latex",
            Self::Plain => "plain",
        }
    }

    /// Writes a number.
    pub fn number(self, number: &Dyadic) -> String {
        let text = number.to_string();
        match text.split_once('/') {
            Some((numerator, denominator)) if self == Self::Latex => {
                let digits = numerator.trim_start_matches('-');
                let sign = &numerator[..numerator.len() - digits.len()];
                format!(r"{sign}\frac{{{digits}}}{{{denominator}}}")
            }
            _ => text,
        }
    }

    /// Writes a number, ups and a star that are in no store.
    pub(crate) fn number_up_star(self, value: &NumberUpStar) -> String {
        Atom::from(value).write(self)
    }

    /// Writes a form, which need not be canonical, around options that are written already.
    pub fn form(
        self,
        left: impl IntoIterator<Item: Display>,
        right: impl IntoIterator<Item: Display>,
    ) -> String {
        let symbols = self.symbols();
        [
            symbols.open,
            &joined(left),
            symbols.bars[0],
            &joined(right),
            symbols.close,
        ]
        .concat()
    }

    /// Writes a set of values that are written already: `{0,*}`.
    pub fn list(self, items: impl IntoIterator<Item: Display>) -> String {
        let symbols = self.symbols();
        [symbols.open, &joined(items), symbols.close].concat()
    }
}

fn joined(items: impl IntoIterator<Item: Display>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(",")
}

impl Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL
            .iter()
            .find(|notation| notation.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            Error::input(format!("there is no notation `{name}`"))
                .with_hint("the notations are ascii, unicode, latex and plain")
        })
    }
}
