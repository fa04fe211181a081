//! Text in other programs' formats reaches a game as it was written, with its origin.

use std::fmt;

use cgt_core::game::{Origin, read, read_from};
use cgt_core::{Error, ErrorKind, Game, Player, Result};

/// A position that says how it was read. Its foreign text starts with `!`, and has no `?`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Echo(String);

impl Game for Echo {
    type Move = ();

    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.into()))
    }

    fn parse_foreign(text: &str, origin: Origin<'_>) -> Option<Result<Self>> {
        text.starts_with('!').then(|| match text.find('?') {
            Some(at) => Err(Error::input("a query").at(at..at + 1)),
            None => Ok(Self(format!("{text} {origin:?}"))),
        })
    }

    fn moves(&self, _: Player) -> impl Iterator<Item = ()> {
        std::iter::empty()
    }

    fn play(&self, _: Player, (): ()) -> Self {
        self.clone()
    }
}

impl fmt::Display for Echo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn foreign_text_has_no_repeats_and_keeps_the_common_rules() -> Result<()> {
    assert_eq!(read::<Echo>("x^3")?.0, "xxx");
    assert_eq!(read::<Echo>("\u{feff} !x^3(^ \n")?.0, "!x^3(^ Typed");
    assert_eq!(read_from::<Echo>("!", Origin::Line)?.0, "! Line");

    let error = read::<Echo>("\u{feff} !x^3?").unwrap_err();
    assert_eq!(&error.text().unwrap()[error.span().unwrap()], "?");
    let huge = read::<Echo>(&"!".repeat((64 << 20) + 1));
    assert_eq!(huge.unwrap_err().kind(), ErrorKind::SizeLimit);
    Ok(())
}
