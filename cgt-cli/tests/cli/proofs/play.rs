//! The engine wins every game by a proof, and needs no real search for it.

use cgt_core::registry::Sum;
use cgt_core::report::{Match, Style};
use cgt_core::winner::{Search, Technique};
use cgt_core::{Solver, Store};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::winner::agreement::{board, close_call, example, position, value};

/// Plays random games with some moves taken back. Gives the most nodes that a reply has taken.
fn play(proof: &Proof, first: Player, games: usize, random: &mut Pcg64) -> u64 {
    let mut most = 0;
    for _ in 0..games {
        let store = Store::new();
        let solver = Solver::new(&store).threads(1);
        let mut game =
            Match::against_proof(proof, None, Some(first), &solver, Style::new()).unwrap();
        while game.winner().is_none() {
            let before = store.stats().search_nodes();
            let mv = match game.to_move() == game.person() {
                true if random.random_ratio(1, 8) && game.undo().is_ok() => continue,
                true => Vec::from_iter(game.sum().moves(game.person()))
                    .choose(random)
                    .unwrap()
                    .clone(),
                false => game.advice(&solver).unwrap().best_move().clone(),
            };
            most = most.max(store.stats().search_nodes() - before);
            game.play(&mv, &solver).unwrap();
        }
        assert_eq!(
            game.winner(),
            proof.claimed_winner(first),
            "{}",
            proof.position()
        );
    }
    most
}

#[test]
fn mixed_sums() {
    let (mut random, store) = (Pcg64::seed_from_u64(1), Store::new());
    let solver = Solver::new(&store).threads(1);
    for round in 0..16 {
        let part = match round % 2 {
            0 => board("clobber", 3, 5, "xo", &mut random),
            _ => board("domineering", 5, 5, "...........#", &mut random),
        };
        let parts = [part, value(&store, &mut random), example(&mut random)];
        let sum = close_call(parts[..1 + round % 3].to_vec(), &solver);
        let left_out = [Technique::Terms, Technique::Splitting, Technique::Symmetry][round / 6];
        let proof = Parsed::of(&sum, None, &Search::new(&solver).without(left_out), &solver).open();
        Player::BOTH
            .iter()
            .for_each(|&first| _ = play(&proof, first, 3, &mut random));
    }
}

/// Right's proof on the Clobber board cites Left's with the colours exchanged, and the Domineering
/// board is won by a restriction.
#[test]
fn replies_take_a_small_part_of_the_search() {
    let mut random = Pcg64::seed_from_u64(2);
    for (game, text, only) in [
        ("clobber", "3x8", None),
        ("domineering", "8x13", Some(Player::Left)),
    ] {
        let store = Store::new();
        let (solver, sum) = (
            Solver::new(&store).threads(2),
            Sum::from(position(game, text)),
        );
        let search = Search::new(&solver);
        let proof = Parsed::of(&sum, only, &search, &solver).open();
        for first in Player::BOTH
            .into_iter()
            .filter(|&first| proof.claimed_winner(first).is_some())
        {
            let (most, whole) = (
                play(&proof, first, 8, &mut random),
                search.progress().nodes(),
            );
            assert!(most * 5 < whole, "{sum}, {first}: {most} of {whole} nodes");
        }
    }
}

#[test]
fn a_wrong_proof_is_an_error() {
    let store = Store::new();
    let (solver, sum) = (Solver::new(&store), position("clobber", "3x4").into());
    let proof = Parsed::claiming(&sum, Player::Left, true, vec![Step(THEOREM, vec![0])]).open();
    let game = Match::against_proof(&proof, None, None, &solver, Style::new()).unwrap();
    assert!(
        game.advice(&solver)
            .unwrap_err()
            .message()
            .contains("the proof is wrong")
    );
}
