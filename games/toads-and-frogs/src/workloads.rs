//! The benchmark ladder.

use cgt_core::game::Workload;

/// Toads face as many frogs across a gap. The answers are those of the bare rules.
pub(crate) fn ladder() -> Vec<Workload> {
    let rung = |(creatures, gap, value): (u64, u64, &str)| {
        let strip = format!("(t)^{creatures}(.)^{gap}(f)^{creatures}");
        Workload::new(strip).size(2 * creatures + gap).expect(value)
    };
    [(3, 3, "0"), (4, 4, "0"), (5, 5, "*"), (6, 5, "*")]
        .map(rung)
        .into()
}
