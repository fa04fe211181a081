//! What the search proves, the checker accepts, and the exact value bears out.

use std::collections::BTreeMap;

use cgt_core::registry::Sum;
use cgt_core::winner::{Search, Technique};
use cgt_core::{Solver, Store};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::*;
use crate::short_games::short_games;
use crate::winner::agreement::{board, close_call, example, position, value, wander};

/// How often each kind of step has come, with each theorem as a kind of its own.
#[derive(Default)]
struct Tally(BTreeMap<(u64, u64), usize>);

impl Tally {
    fn prove(&mut self, sum: &Sum, search: &Search<'_, '_>, solver: &Solver<'_>) -> Verification {
        let proof = Parsed::of(sum, None, search, solver);
        for Step(kind, numbers) in &proof.steps {
            let theorem = if *kind == THEOREM { numbers[0] } else { 0 };
            *self.0.entry((*kind, theorem)).or_default() += 1;
        }
        let verified = proof.verify();
        assert_eq!(verified.failure(), None, "{sum}");
        assert_eq!(verified.steps(), proof.steps.len() as u64);
        verified
    }

    fn check(&mut self, sum: &Sum, search: &Search<'_, '_>, solver: &Solver<'_>) {
        let outcome = sum.value(solver).unwrap().outcome().unwrap();
        assert_eq!(
            self.prove(sum, search, solver).outcome(),
            Some(outcome),
            "{sum}"
        );
    }

    fn of(&self, kind: u64, theorem: u64) -> usize {
        self.0.get(&(kind, theorem)).copied().unwrap_or(0)
    }
}

#[test]
fn every_game_with_values_and_without_and_by_the_rules_alone() {
    let (mut random, store) = (Pcg64::seed_from_u64(1), Store::new());
    let [solver, bare] = [true, false].map(|on| Solver::new(&store).threads(2).shortcuts(on));
    for game in short_games() {
        let mut tally = Tally::default();
        for text in game.examples() {
            for most in [0, 3] {
                let sum = wander(game.parse(text).unwrap(), most, &mut random).into();
                tally.check(&sum, &Search::new(&solver), &solver);
                tally.check(
                    &sum,
                    &Search::new(&solver).without(Technique::Values),
                    &solver,
                );
                tally.check(&sum, &Search::new(&bare), &bare);
            }
        }
        let is_played = tally.of(BRANCH, 0) > 0 && tally.of(EVALUATE, 0) > 0;
        assert!(is_played || game.is_value(), "{}", game.name());
    }
}

#[test]
fn mixed_sums_with_every_kind_of_step() {
    let (mut random, store) = (Pcg64::seed_from_u64(2), Store::new());
    let (solver, mut tally) = (Solver::new(&store).threads(2), Tally::default());
    let searches = [
        Search::new(&solver),
        Search::new(&solver).without(Technique::Terms),
        // The second pass has to search again for nearly all.
        Search::new(&solver)
            .without(Technique::Terms)
            .table_size(1024),
        Search::new(&solver)
            .without(Technique::Terms)
            .without(Technique::Merging),
    ];
    for round in 0..24 {
        let mut parts = match round % 4 {
            0 => vec![board("clobber", 3, 5, "xo", &mut random)],
            1 => vec![board("domineering", 5, 5, "...........#", &mut random)],
            2 => vec![
                board("clobber", 2, 7, "xo", &mut random),
                example(&mut random),
            ],
            _ => vec![position("clobber", "3x4"); 2],
        };
        if round % 3 > 0 {
            parts.extend([value(&store, &mut random), example(&mut random)]);
        }
        let sum = close_call(parts, &solver);
        searches
            .iter()
            .for_each(|search| tally.check(&sum, search, &solver));
    }
    let theorems = (0..4).map(|theorem| (THEOREM, theorem));
    for (kind, theorem) in theorems.chain((KNOWN..=BOUND).map(|kind| (kind, 0))) {
        assert!(
            tally.of(kind, theorem) >= 10,
            "{kind} {theorem}: {:?}",
            tally.0
        );
    }
}

#[test]
fn each_technique_can_be_left_out() {
    let (mut random, store) = (Pcg64::seed_from_u64(3), Store::new());
    let solver = Solver::new(&store).threads(1);
    for &technique in Technique::ALL {
        let search = Search::new(&solver)
            .without(Technique::Terms)
            .without(technique);
        let mut tally = Tally::default();
        for (game, rows, cells) in [("clobber", 2, "xo"), ("domineering", 3, ".........#")] {
            let parts = vec![
                board(game, rows, 6, cells, &mut random),
                value(&store, &mut random),
            ];
            tally.check(&close_call(parts[..1].to_vec(), &solver), &search, &solver);
            tally.check(&close_call(parts, &solver), &search, &solver);
        }
        assert!(tally.of(BRANCH, 0) > 0, "without {technique}");
    }
}

#[test]
fn the_bounds_of_each_game_have_witnesses() {
    let store = Store::new();
    let solver = Solver::new(&store).threads(2);
    for (game, text) in [
        ("domineering", "6x6"),
        // These take bands of a large region, and a restriction.
        ("domineering", "10x15"),
        ("domineering", "8x13"),
        ("amazons", "x..|...|..o|..."),
        ("nogo", "3x5"),
    ] {
        let (sum, search) = (position(game, text).into(), Search::new(&solver));
        let proof = Parsed::of(&sum, Some(Player::Left), &search, &solver);
        assert!(proof.steps.iter().any(|step| step.0 == BOUND), "{sum}");
        assert_eq!(proof.verify().failure(), None, "{sum}");
    }
}

/// A long search merges larger values than a short one.
#[test]
fn a_long_search() {
    let store = Store::new();
    let solver = Solver::new(&store).threads(2);
    let (sum, search) = (position("clobber", "3x8").into(), Search::new(&solver));
    let verified = Tally::default().prove(&sum, &search, &solver);
    assert_eq!(verified.outcome(), Some(cgt_core::Outcome::Previous));
    assert!(search.progress().nodes() > 30_000);
}

#[test]
fn an_impartial_part_that_is_too_large_to_evaluate_is_played_out() {
    let store = Store::new();
    let (solver, mut tally) = (Solver::new(&store).threads(2), Tally::default());
    tally.check(
        &position("cram", "5x6").into(),
        &Search::new(&solver),
        &solver,
    );
    assert!(tally.of(BRANCH, 0) > 10);
}
