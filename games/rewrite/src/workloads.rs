//! Games that have crates of their own, to compare with those, and some that have none.

use cgt_core::Player;
use cgt_core::game::Workload;

pub(crate) fn all() -> Vec<Workload> {
    const DOMINEERING: &str = "left ..>## south; right ..>## east";
    let rung = |rules: &str, board: &str, cells: u64, answer: &str| {
        Workload::new(format!("{rules}: {board}"))
            .size(cells)
            .expect(answer)
    };
    vec![
        rung("xo>.x", "xoxo|oxox|xoxo", 12, "0"),
        rung("xo>.x", "xoxo|oxox|xoxo|oxox", 16, "*"),
        rung(DOMINEERING, "5x5", 25, "0"),
        rung(DOMINEERING, "5x6", 30, "-3/2"),
        rung("either ..>##", "5x7", 35, "*"),
        Workload::new("xo>.x: xoxox|oxoxo|xoxox|oxoxo")
            .size(20)
            .winner(Player::Left, true),
        Workload::new(format!("{DOMINEERING}: 6x6"))
            .size(36)
            .winner(Player::Left, true),
    ]
}
