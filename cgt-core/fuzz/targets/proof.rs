//! A proof, as it is and with its steps compressed: a claim that is accepted must be true.

#![no_main]

use std::io::Write;

use cgt_core::proof::Proof;
use cgt_core::report::{Match, Style};
use cgt_core::{Player, Result, Solver, Store};
use cgt_fuzz::{accepted, limits, must_hold};

/// The fuzzer would never get past gzip's checksum, so it works on the bare steps.
fn compressed(file: &[u8]) -> Option<Vec<u8>> {
    let (line, steps) = file.split_at(file.iter().position(|&byte| byte == b'\n')? + 1);
    let mut body = flate2::write::GzEncoder::new(line.to_vec(), flate2::Compression::none());
    body.write_all(steps).and_then(|()| body.finish()).ok()
}

/// Plays a game out, and says who won.
fn play(proof: &Proof, first: Player, solver: &Solver<'_>) -> Result<Option<Player>> {
    let mut game = Match::against_proof(proof, None, Some(first), solver, Style::new())?;
    while game.winner().is_none() {
        game.play(game.advice(solver)?.best_move(), solver)?;
    }
    Ok(game.winner())
}

fn check(file: &[u8]) {
    let mut saved = tempfile::NamedTempFile::new().unwrap();
    saved.write_all(file).unwrap();
    let Some(proof) = accepted(Proof::open(saved.path(), limits())) else {
        return;
    };
    let is_valid = accepted(proof.verify(limits())).is_some_and(|verified| verified.is_valid());
    let store = Store::with_limits(limits());
    let solver = Solver::new(&store).threads(1);
    for first in Player::BOTH {
        let Some(winner) = proof.claimed_winner(first) else {
            continue;
        };
        // A wrong proof may be played too, with any result but a panic.
        let played = play(&proof, first, &solver);
        if is_valid {
            must_hold(|| {
                assert_eq!(played?, Some(winner));
                let outcome = proof.position().value(&solver)?.outcome()?;
                assert_eq!(outcome.wins_first(first), winner == first);
                Ok(())
            });
        }
    }
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    check(file);
    if let Some(file) = compressed(file) {
        check(&file);
    }
});
