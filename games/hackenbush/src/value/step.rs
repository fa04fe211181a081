//! The record of a fold, from which a position is explained.

use cgt_core::Value;

/// One use of a theorem. Edges are indices into the picture, and vertices are its dense numbers.
pub(crate) enum Step<'s> {
    /// A run of a stalk, from the bottom up, that is all green or all blue and red.
    Run {
        edges: Vec<usize>,
        crown: Value<'s>,
        rule: Rule,
        value: Value<'s>,
    },
    /// Two things that meet at one vertex add.
    Join {
        vertex: u32,
        parts: [Value<'s>; 2],
        value: Value<'s>,
    },
    /// A block with cycles, and the crowns on it that are not zero.
    Cycles {
        edges: Vec<usize>,
        crowns: Vec<(u32, Value<'s>)>,
        fused: bool,
        value: Value<'s>,
    },
}

/// How the ordinal sum of a run and its crown was found.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// Blue and red under a number make a longer numeral.
    Numeral,
    /// Green under a nimber makes a larger Nim heap.
    Heap,
    /// `x : H = x + H` for a number x and an all-small H.
    AllSmallTop,
    /// By the definition.
    OrdinalSum,
}
