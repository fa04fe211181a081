//! The ladders of the benchmarks.

use cgt_core::Player;
use cgt_core::game::Workload;

/// Toads face as many frogs across a gap.
pub(crate) fn all() -> Vec<Workload> {
    let strip = |family: &str, creatures: u64, gap: u64| {
        Workload::new(format!("(t)^{creatures}(.)^{gap}(f)^{creatures}"))
            .family(family)
            .size(2 * creatures + gap)
    };
    let wide = |n| strip("n toads, gap n", n, n);
    let narrow = |n| strip("n toads, gap n-1", n, n - 1);
    let five = |gap| strip("5 toads, gap n", 5, gap);
    vec![
        wide(3).expect("0"),
        wide(4).expect("0"),
        wide(5).expect("*"),
        narrow(3).expect("+-1/8"),
        narrow(4).expect("*"),
        narrow(5).expect("*"),
        narrow(6).expect("*"),
        five(1).winner(Player::Left, true),
        five(3).winner(Player::Left, true),
        five(5).winner(Player::Left, true),
        five(6).winner(Player::Left, false),
        five(7).winner(Player::Left, true),
    ]
}
