//! Games that have crates of their own, to compare with those, and some that have none.

use cgt_core::Player;
use cgt_core::game::Workload;

pub(crate) fn all() -> Vec<Workload> {
    let clobber = |family: &str, rows: usize, columns: usize| {
        let row = |row: usize| "xo".chars().cycle().skip(row).take(columns).collect();
        let board: Vec<String> = (0..rows).map(row).collect();
        Workload::new(format!("xo>.x: {}", board.join("|")))
            .family(family)
            .size((rows * columns) as u64)
    };
    let empty = |rules: &str, family: &str, rows: u64, columns: u64| {
        Workload::new(format!("{rules}: {rows}x{columns}"))
            .family(family)
            .size(rows * columns)
    };
    let domineering =
        |family, rows, columns| empty("left ..>## south; right ..>## east", family, rows, columns);
    let cram = |columns| empty("either ..>##", "Cram 5 x n", 5, columns);
    vec![
        clobber("Clobber n x 4", 2, 4).expect("*"),
        clobber("Clobber n x 4", 3, 4).expect("0"),
        clobber("Clobber n x 4", 4, 4).expect("*"),
        domineering("Domineering 5 x n", 5, 4).expect("-1"),
        domineering("Domineering 5 x n", 5, 5).expect("0"),
        domineering("Domineering 5 x n", 5, 6).expect("-3/2"),
        cram(4).expect("*2"),
        cram(5).expect("0"),
        cram(7).expect("*"),
        clobber("Clobber 4 x n", 4, 3).winner(Player::Left, false),
        clobber("Clobber 4 x n", 4, 4).winner(Player::Left, true),
        clobber("Clobber 4 x n", 4, 5).winner(Player::Left, true),
        domineering("Domineering n x n", 4, 4).winner(Player::Left, true),
        domineering("Domineering n x n", 5, 5).winner(Player::Left, false),
        domineering("Domineering n x n", 6, 6).winner(Player::Left, true),
    ]
}
