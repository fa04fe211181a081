//! A game at the prompt: the words of a sum with tabs between them, and then a move on each line.

#![no_main]

use cgt_core::expression::Scope;
use cgt_core::report::{Match, Style, read_sum};
use cgt_core::{Player, Result, Solver, Store};
use cgt_fuzz::{accepted, limits, must_hold};

/// Whatever is read as a move is legal, and the engine's choice can be typed as it is listed.
fn play<'t>(
    mut game: Match,
    lines: impl Iterator<Item = &'t str>,
    solver: &Solver<'_>,
) -> Result<()> {
    for line in lines {
        if let Some(mv) = accepted(game.read_move(line)) {
            game.play(&mv, solver)?;
        } else if line == "undo" {
            accepted(game.undo());
        } else if game.winner().is_none() {
            let advice = game.advice(solver)?;
            let mv = game.read_move(&game.label(advice.best_move()))?;
            assert_eq!(game.sum().play(&mv), game.sum().play(advice.best_move()));
            game.play(&mv, solver)?;
        }
        game.pictures();
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let store = Store::with_limits(limits());
    let solver = Solver::new(&store).threads(1);
    let mut lines = text.lines();
    let words = lines.next().unwrap_or_default().split('\t');
    let Some(sum) = accepted(read_sum(words, &Scope::new(&solver), |_| {})) else {
        return;
    };
    for start in [Match::new, Match::misere] {
        let game = start(&sum, Player::Left, Player::Left, &solver, Style::new());
        if let Some(game) = accepted(game) {
            must_hold(|| play(game, lines.clone(), &solver));
        }
    }
});
