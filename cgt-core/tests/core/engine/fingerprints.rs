//! A hand-written `Hash` that leaves out the length of what it writes.

use std::fmt;
use std::hash::{Hash, Hasher};

use cgt_core::winner::{Search, Technique};
use cgt_core::{Error, Game, Outcome, Player, Result, Solver, Store};

/// A row of bytes, from which either player takes the last.
#[derive(Clone, PartialEq, Eq)]
struct Row(Vec<u8>);

impl Hash for Row {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&byte| state.write_u8(byte));
    }
}

impl Game for Row {
    type Move = ();
    const IMPARTIAL: bool = true;

    fn parse(_: &str) -> Result<Self> {
        Err(Error::domain("a row is not read"))
    }

    fn moves(&self, _: Player) -> impl Iterator<Item = ()> {
        self.0.last().map(drop).into_iter()
    }

    fn play(&self, _: Player, (): ()) -> Self {
        Self(self.0[..self.0.len() - 1].into())
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

#[test]
fn rows_that_differ_only_in_their_zeros_do_not_cancel() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let search = Search::new(&solver).without(Technique::Values);
    let outcome = search.outcome(&[&Row(vec![1]), &Row(vec![1, 0])]);
    assert_eq!(outcome, Ok(Outcome::Next));
}
