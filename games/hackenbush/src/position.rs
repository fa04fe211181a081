//! A picture, with the way in which it is written.

use std::fmt;

use cgt_core::{Dyadic, Error, Result};

use crate::edge::{Colour, Edge, GROUND, Numbered, stalk_on};
use crate::numeral;
use crate::text::{Syntax, branches, list};

/// A Hackenbush picture, all of whose edges reach the ground.
///
/// | Text | Picture | Moves |
/// | --- | --- | --- |
/// | `LRE` | a stalk from the ground up: blue, red, green | `edge 2` is the second letter |
/// | `L(L;RL)` | two branches on a blue edge | likewise |
/// | `ee:Aeeee:A` | vertices with the same name are one | likewise |
/// | `0-1:L,1-2:R,2-0:E` | a list of edges; vertex 0 is the ground | `1-2` |
/// | `0` | nothing but the ground | |
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hackenbush {
    edges: Vec<Edge>,
    syntax: Syntax,
}

impl Hackenbush {
    /// The blue-red stalk that is worth `number`. Its height is the number's birthday.
    ///
    /// ```
    /// use cgt_hackenbush::Hackenbush;
    ///
    /// assert_eq!(Hackenbush::stalk(&"3/8".parse()?)?.to_string(), "LRRL");
    /// # Ok::<(), cgt_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A stalk of more than 2^24 edges is refused.
    pub fn stalk(number: &Dyadic) -> Result<Self> {
        Ok(Self::from_colours(&numeral::write(number)?))
    }

    pub(crate) fn from_colours(stalk: &[Colour]) -> Self {
        Self {
            edges: stalk_on(GROUND, 1, stalk).collect(),
            syntax: Syntax::Branches,
        }
    }

    /// Every edge must reach the ground.
    pub(crate) fn new(edges: Vec<Edge>, syntax: Syntax) -> Self {
        if syntax == Syntax::List && !edges.is_empty() {
            return Self { edges, syntax };
        }
        Self {
            edges: Numbered::new(GROUND, edges).edges,
            syntax: Syntax::Branches,
        }
    }

    pub(crate) fn from_text(text: &str) -> Result<Self> {
        match text.trim_start().chars().next() {
            None => Err(Error::input("expected a Hackenbush picture")
                .at(0..text.len())
                .with_hint("write a stalk like `LRRL`, or `0` for the bare ground")),
            Some('0'..='9') => Ok(Self::new(list::parse(text)?, Syntax::List)),
            Some(_) => Ok(Self::new(branches::parse(text)?, Syntax::Branches)),
        }
    }

    pub(crate) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub(crate) fn syntax(&self) -> Syntax {
        self.syntax
    }

    pub(crate) fn numbered(&self) -> Numbered {
        Numbered::on_ground(&self.edges)
    }

    pub(crate) fn edge_name(&self, index: usize) -> String {
        match self.syntax {
            Syntax::Branches => format!("edge {}", index + 1),
            Syntax::List => list::name(&self.edges, index),
        }
    }

    /// A name for each edge that is short enough to stand beside it in a drawing.
    pub(crate) fn labels(&self) -> Box<dyn Iterator<Item = String> + '_> {
        match self.syntax {
            Syntax::Branches => Box::new((1..=self.edges.len()).map(|number| format!("e{number}"))),
            Syntax::List => Box::new(list::names(&self.edges)),
        }
    }
}

impl fmt::Display for Hackenbush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.syntax {
            _ if self.edges.is_empty() => write!(f, "{GROUND}"),
            Syntax::Branches => branches::write(&self.edges, f),
            Syntax::List => list::write(&self.edges, f),
        }
    }
}
