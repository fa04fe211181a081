//! Octal games: a move takes counters from one heap, and may break what is left in two.
//!
//! Digit k of the code says what taking k counters may leave of the heap. It is the sum of 1 for
//! nothing, 2 for one heap, and 4 for two heaps. Kayles is `0.77`, and Dawson's Kayles is `0.07`.
//!
//! Once the periodicity theorem proves a period, heaps of any size are answered at once.
//!
//! ```
//! use cgt_core::{Solver, Store};
//! use cgt_octal::Octal;
//!
//! let store = Store::new();
//! let kayles: Octal = "0.77:1000000000000".parse()?;
//! assert_eq!(Solver::new(&store).value(&kayles)?, store.nimber(1));
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod code;

use std::fmt;

#[doc(inline)]
pub use cgt_core::game::heaps::Take;
use cgt_core::game::heaps::{self, HeapRules};
use cgt_core::game::{Family, Heaps, Picture, Workload};
use cgt_core::{Game, Player, Result};

/// A code and some heaps, written like `0.77:40` or `0.07:5,9`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Octal {
    rules: HeapRules,
    heaps: Heaps,
}

cgt_core::register_game!(
    Octal,
    name = "octal",
    summary = "Take counters from a heap, and perhaps split it, as an octal code allows.",
    syntax = "A code, a colon and the sizes of the heaps; 0.77 is Kayles.",
    examples = ["0.77:10", "0.07:5,9", "4.0:7", "0.137:4,8"],
);

impl Octal {
    /// The size of each heap.
    pub fn heaps(&self) -> &[u64] {
        self.heaps.sizes()
    }
}

impl fmt::Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.rules, self.heaps)
    }
}

impl Game for Octal {
    heaps::impartial_game!();

    fn parse(text: &str) -> Result<Self> {
        let (rules, start) = code::read(text)?;
        let heaps = Heaps::parse_from(text, start)?;
        Ok(Self { rules, heaps })
    }

    fn reading_note(&self, text: &str) -> Option<String> {
        Heaps::reading_note(text.split_once(':')?.1)
    }

    fn move_name(&self, _: Player, take: Take) -> String {
        take.to_string()
    }

    fn find_move(&self, _: Player, name: &str) -> Option<Take> {
        self.rules.find_move(&self.heaps, name)
    }

    fn picture(&self) -> Picture {
        Picture::heaps(self.heaps().iter().copied()).with_caption(format!("code {}", self.rules))
    }

    fn family(size: &str) -> Result<Family<Self>> {
        let hint = "`0.77:20` is one heap of Kayles of up to 20 counters, and `0.77:3x20` is three";
        heaps::family(size, hint, code::read, |rules, heaps| Self { rules, heaps })
    }

    fn workloads() -> Vec<Workload> {
        // Kayles has a period. The other two show none, so every smaller heap is worked out.
        let rungs = [
            ("0.007", 1000, "*18"),
            ("0.007", 10_000, "*33"),
            ("0.007", 30_000, "*120"),
            ("0.007", 200_000, "*712"),
            ("0.6", 1000, "*9"),
            ("0.6", 10_000, "*88"),
            ("0.6", 100_000, "*38"),
            ("0.6", 200_000, "*81"),
            ("0.6", 1_000_000, "*180"),
            ("0.77", 400, "*"),
            ("0.77", 40_000, "*"),
            ("0.77", 4_000_000, "*"),
        ];
        let rung = |(code, heap, value)| {
            Workload::new(format!("{code}:{heap}"))
                .family(format!("{code}:n"))
                .size(heap)
                .expect(value)
        };
        rungs.map(rung).into()
    }
}
