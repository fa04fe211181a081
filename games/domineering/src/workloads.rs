//! The ladders of the benchmarks.

use cgt_core::Player;
use cgt_core::game::Workload;

/// Rows, columns and the answer.
const VALUES: &[(u64, u64, &str)] = &[
    (2, 12, "stop_count(g) == 8"),
    (2, 16, "stop_count(g) == 18"),
    (2, 20, "temperature(g) == 19/16"),
    (2, 23, "{0|-3/2}"),
    (2, 28, "stop_count(g) == 31"),
    (2, 31, "{2|0||-1/2|-2|||-5/2}"),
    (3, 6, "{-1|-7/2}"),
    (3, 8, "{-1/2|-3||-13/4|-11/2}"),
    (3, 10, "temperature(g) == 43/32"),
    (4, 5, "1"),
    (4, 6, "stop_count(g) == 132"),
    (4, 7, "1"),
    (4, 8, "stop_count(g) == 1301"),
    (4, 9, "{5/2|1||1/2|-1}"),
    (5, 4, "-1"),
    (5, 5, "0"),
    (5, 6, "-3/2"),
    (5, 8, "stop_count(g) == 140"),
    (6, 4, "stop_count(g) == 132"),
    (6, 5, "3/2"),
    (6, 6, "stop_count(g) == 11252"),
    (6, 7, "{5/2|1/2}"),
    (7, 3, "{3|3/4}"),
    (7, 4, "-1"),
    (7, 7, "+-1"),
];

pub(crate) fn all() -> Vec<Workload> {
    let board =
        |rows: u64, columns: u64| Workload::new(format!("{rows}x{columns}")).size(rows * columns);
    let value = |&(rows, columns, answer): &(u64, u64, &str)| {
        board(rows, columns)
            .family(format!("{rows} x n"))
            .expect(answer)
    };
    let square = |n| board(n, n).family("n x n").winner(Player::Left, true);
    // The bounds settle these with next to no search.
    let oblong = |n| {
        board(n, n + 1)
            .family("2n x (2n+1)")
            .winner(Player::Left, true)
    };
    (VALUES.iter().map(value))
        .chain([6, 7, 8, 9].map(square))
        .chain([4, 6, 8, 10].map(oblong))
        .collect()
}
