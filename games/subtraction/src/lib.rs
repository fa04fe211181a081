//! Subtraction games: a move takes one of the listed numbers of counters from one heap.
//!
//! The nimbers of such a game always come to repeat. Once the period is proved, heaps of any size
//! are answered at once.
//!
//! ```
//! use cgt_core::{Solver, Store};
//! use cgt_subtraction::Subtraction;
//!
//! let store = Store::new();
//! let position: Subtraction = "1,2,3:1000000000000000002".parse()?;
//! assert_eq!(Solver::new(&store).value(&position)?, store.nimber(2));
//! # Ok::<(), cgt_core::Error>(())
//! ```

use std::fmt;

use cgt_core::game::heaps::{self, HeapRules, Take};
use cgt_core::game::{Family, Heaps, Picture, Workload};
use cgt_core::{Error, Game, Player, Result};

/// A subtraction set and some heaps, written like `2,5,7:100` or `1..4:10,20`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subtraction {
    rules: HeapRules,
    heaps: Heaps,
}

cgt_core::register_game!(
    Subtraction,
    name = "subtraction",
    summary = "Take one of the listed numbers of counters from a heap.",
    syntax = "The numbers that a move may take, a colon and the sizes of the heaps.",
    examples = ["2,5,7:30", "1,2,3:5,9", "2,4,7:40", "3..9:25"],
);

const HINT: &str = "a position is the numbers to take and the heaps, like `2,5,7:100`";

/// Reads the set at the start of `text`, and says where the text after its colon begins.
fn read_set(text: &str) -> Result<(HeapRules, usize)> {
    let end = text.find(':').unwrap_or(text.len());
    if let Some(at) = text[..end].find('/') {
        return Err(Error::input("both players take from one list")
            .at(at..at + 1)
            .with_hint("`partizan-subtraction` has a list for each"));
    }
    let rules = heaps::read_subtraction_set(text, 0..end, HINT)?;
    let error = if rules.counts().is_empty() {
        Error::input("expected the numbers that a move may take").at(0..end)
    } else if end == text.len() {
        Error::input("expected a colon and the heaps after the numbers").at(end..end)
    } else {
        return Ok((rules, end + 1));
    };
    Err(error.with_hint(HINT))
}

impl fmt::Display for Subtraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.rules, self.heaps)
    }
}

impl Game for Subtraction {
    heaps::impartial_game!();

    fn parse(text: &str) -> Result<Self> {
        let (rules, start) = read_set(text)?;
        let heaps = Heaps::parse_from(text, start)?;
        Ok(Self { rules, heaps })
    }

    fn reading_note(&self, text: &str) -> Option<String> {
        heaps::subtraction_note(text)
    }

    fn move_name(&self, _: Player, take: Take) -> String {
        take.to_string()
    }

    fn find_move(&self, _: Player, name: &str) -> Option<Take> {
        self.rules.find_move(&self.heaps, name)
    }

    fn picture(&self) -> Picture {
        let heaps = Picture::heaps(self.heaps.sizes().iter().copied());
        heaps.with_caption(format!("take {}", self.rules))
    }

    fn family(size: &str) -> Result<Family<Self>> {
        let hint = "`2,5,7:20` is one heap of up to 20 counters, and `2,5,7:3x20` is three";
        heaps::family(size, hint, read_set, |rules, heaps| Self { rules, heaps })
    }

    fn workloads() -> Vec<Workload> {
        // For an even n, the nimbers of 1,n are 0 and 1 in turn n times, then 2, and so on again.
        let rung = |n: u64| {
            let heap = (n + 1) * 1_000_000_000 + n;
            Workload::new(format!("1,{n}:{heap}"))
                .family("the set 1,n")
                .size(n)
                .expect("*2")
        };
        [10, 10_000, 1_000_000, 10_000_000].map(rung).into()
    }
}
