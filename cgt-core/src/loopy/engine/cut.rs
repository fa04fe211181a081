//! How a game compares with every number: Conway's Left and Right sections.

use std::ops::Bound;

use super::{Engine, Graph, Options};
use crate::loopy::components::Predecessors;
use crate::{Dyadic, Result, Value};

/// A division of the numbers into the lower and the higher ones. A number lies between any two cuts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Cut {
    Bottom,
    /// Just below this number, or with `true` just above it.
    At(Dyadic, bool),
    Top,
}

/// The cuts of `G` with Left and with Right to move: Left survives `G - x` just if `x` is below.
///
/// The first is the lower only if `G` is a number.
pub(super) type Cuts = [Cut; 2];

pub(super) fn negative([left, right]: &Cuts) -> Cuts {
    let negative = |cut: &Cut| match cut {
        Cut::Bottom => Cut::Top,
        Cut::At(number, is_above) => Cut::At(-number, !is_above),
        Cut::Top => Cut::Bottom,
    };
    [negative(right), negative(left)]
}

pub(super) fn of_short(value: Value<'_>) -> Result<Cuts> {
    let (left, right, store) = (value.left_stop()?, value.right_stop()?, value.store());
    let is_left_above = !value.try_le(store.number(left.clone()))?;
    let is_right_above = store.number(right.clone()).try_le(value)?;
    Ok([Cut::At(left, is_left_above), Cut::At(right, is_right_above)])
}

/// The simplest number above the first cut and below the second.
pub(super) fn simplest_between([left, right]: &Cuts) -> Option<Dyadic> {
    fn bound(cut: &Cut, is_upper: bool) -> Bound<&Dyadic> {
        match cut {
            Cut::At(number, is_above) if *is_above == is_upper => Bound::Included(number),
            Cut::At(number, _) => Bound::Excluded(number),
            Cut::Bottom | Cut::Top => Bound::Unbounded,
        }
    }
    (left < right).then(|| Dyadic::simplest(bound(left, false), bound(right, true)))?
}

impl Engine<'_> {
    /// The best that each player has among the options that are not local.
    pub(super) fn best_cuts(&self, options: &Options) -> [&Cut; 2] {
        let cuts = |player: usize| {
            let nodes = options[player].iter().filter(|option| !option.is_local());
            nodes.map(move |&option| &self.node(option).cuts[1 - player])
        };
        [
            cuts(0).max().unwrap_or(&Cut::Bottom),
            cuts(1).min().unwrap_or(&Cut::Top),
        ]
    }

    /// The cuts of each vertex's onside, if no vertex is a number.
    ///
    /// Nobody then moves in a number, so this is a minimax over alternating play. It is solved from the
    /// lowest cut upwards, and what Right can never force is left at the top.
    pub(super) fn minimax(&self, graph: &Graph) -> Vec<Cuts> {
        // The state `2v + p` is `v` with player `p` to move.
        let (mut edges, mut exits) = (Vec::new(), Vec::with_capacity(2 * graph.len()));
        let mut undecided = Vec::with_capacity(2 * graph.len());
        for (state, options) in (0..).step_by(2).zip(graph) {
            let before = edges.len();
            let targets = |player: usize| options[player].iter().filter_map(|it| it.vertex());
            edges.extend(targets(0).map(|vertex| [state, 2 * vertex + 1]));
            undecided.extend([1 + edges.len() - before, 1]);
            edges.extend(targets(1).map(|vertex| [state + 1, 2 * vertex]));
            let [left, right] = self.best_cuts(options);
            exits.extend([(left, state), (right, state + 1)]);
        }
        exits.retain(|&(cut, _)| *cut != Cut::Top);
        exits.sort_unstable_by(|a, b| a.0.cmp(b.0));

        let predecessors = Predecessors::new(2 * graph.len(), &edges);
        let (mut cuts, mut waiting) = (vec![[Cut::Top, Cut::Top]; graph.len()], Vec::new());
        for (cut, state) in exits {
            waiting.push(state);
            while let Some(state) = waiting.pop() {
                let count = &mut undecided[state as usize];
                if *count == 1 {
                    cuts[state as usize / 2][state as usize % 2] = cut.clone();
                    waiting.extend_from_slice(predecessors.of(state));
                }
                *count = count.saturating_sub(1);
            }
        }
        cuts
    }
}
