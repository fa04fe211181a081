//! Asks for the reports that the command line prints, each under a limit of its own.

use std::error::Error;
use std::time::Duration;

use cgt_core::{ErrorKind, Limits, Outcome, Session};
// The linker drops crates that nothing names, and their games with them.
use cgt_games as _;

fn main() -> Result<(), Box<dyn Error>> {
    let session = Session::new();
    let sum = session.read_sum(["clobber", "xxo", "+", "nim", "1"])?;
    println!("{}", serde_json::to_string(&session.solve(&sum)?)?);
    let explanation = session.explain(&sum)?;
    println!(
        "{}",
        session.call(|solver| explanation.to_text(solver.store()))?
    );

    // A limit ends one call, and the session goes on.
    let board = session.read_sum(["domineering", "8x9"])?;
    let limits = Limits::new()
        .timeout(Duration::from_millis(100))
        .max_memory(256 << 20)
        .own_memory_only(true);
    let error = session.limited(limits).solve(&board).unwrap_err();
    println!("{error}");
    assert_eq!(error.kind(), ErrorKind::TimeLimit);

    let board = session.read_sum(["domineering", "6x6"])?;
    let winner = session.winner(&board)?;
    println!("6x6 is settled in {} nodes", winner.nodes());
    assert_eq!(winner.outcome(), Some(Outcome::Next.into()));
    Ok(())
}
