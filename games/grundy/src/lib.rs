//! Grundy's game: a move splits one heap into two heaps of different sizes.
//!
//! No period of its nimbers is known, so every smaller heap is worked out. The largest heap is 2^30.
//!
//! ```
//! use cgt_core::{Solver, Store};
//! use cgt_grundy::Grundy;
//!
//! let store = Store::new();
//! let position: Grundy = "18".parse()?;
//! assert_eq!(Solver::new(&store).value(&position)?, store.nimber(4));
//! # Ok::<(), cgt_core::Error>(())
//! ```

use std::fmt;
use std::sync::LazyLock;

use cgt_core::game::heaps::{self, HeapRules, Take};
use cgt_core::game::{Family, Heaps, Picture, Workload};
use cgt_core::{Game, Player, Result};

/// Some heaps, written like `13` or `5,9`. A move is named like `split heap 1 into 3+10`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grundy {
    rules: HeapRules,
    heaps: Heaps,
}

cgt_core::register_game!(
    Grundy,
    name = "grundy",
    summary = "Split a heap into two heaps of different sizes.",
    syntax = "The sizes of the heaps, separated by commas or spaces.",
    examples = ["13", "5,9", "4,0,8"],
);

impl Grundy {
    fn of(heaps: Heaps) -> Self {
        static RULES: LazyLock<HeapRules> =
            LazyLock::new(|| HeapRules::unequal_splits("Grundy's game"));
        let rules = RULES.clone();
        Self { rules, heaps }
    }
}

impl fmt::Display for Grundy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heaps.fmt(f)
    }
}

impl Game for Grundy {
    heaps::impartial_game!();

    fn parse(text: &str) -> Result<Self> {
        Heaps::parse(text).map(Self::of)
    }

    fn reading_note(&self, text: &str) -> Option<String> {
        Heaps::reading_note(text)
    }

    fn move_name(&self, _: Player, split: Take) -> String {
        let (heap, [smaller, larger]) = split.leaves();
        format!("split heap {} into {smaller}+{larger}", heap + 1)
    }

    fn find_move(&self, _: Player, name: &str) -> Option<Take> {
        let name = name.to_ascii_lowercase();
        let (heap, pieces) = name.strip_prefix("split heap ")?.split_once(" into ")?;
        let heap = heap.parse::<usize>().ok()?.checked_sub(1)?;
        self.rules.legal_move(&self.heaps, heap, 0, Some(pieces))
    }

    fn picture(&self) -> Picture {
        Picture::heaps(self.heaps.sizes().iter().copied())
    }

    fn family(size: &str) -> Result<Family<Self>> {
        let hint = "`20` is one heap of up to 20 counters, and `3x20` is three such heaps";
        let heaps = Heaps::family(size).map_err(|error| error.with_hint(hint))?;
        Ok(heaps.map(Self::of))
    }

    fn workloads() -> Vec<Workload> {
        let rung = |(heap, value): (u64, _)| {
            Workload::new(heap.to_string())
                .family("one heap")
                .size(heap)
                .expect(value)
        };
        [
            (286, "*14"),
            (1000, "*17"),
            (10_000, "*39"),
            (100_000, "*101"),
            (763_622, "*231"),
        ]
        .map(rung)
        .into()
    }
}
