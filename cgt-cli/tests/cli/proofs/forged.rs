//! The checker never accepts a false claim, whatever the steps.

use cgt_core::registry::{Position, Sum};
use cgt_core::winner::{Search, Technique};
use cgt_core::{Game, Solver, Store, Value};
use cgt_games::domineering::Domineering;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::winner::agreement::{board, close_call, position, value};

fn wins(sum: &Sum, first: Player, solver: &Solver<'_>) -> bool {
    sum.value(solver)
        .unwrap()
        .outcome()
        .unwrap()
        .wins_first(first)
}

/// Tries the steps on all four claims about `sum`, and counts those that are accepted.
fn accepted(sum: &Sum, steps: &[Step], solver: &Solver<'_>) -> usize {
    let claims = Player::BOTH.map(|first| [(first, true), (first, false)]);
    let is_accepted = |&&(first, claimed): &&(Player, bool)| {
        let is_valid = Parsed::claiming(sum, first, claimed, steps.to_vec())
            .verify()
            .is_valid();
        assert!(
            !is_valid || claimed == wins(sum, first, solver),
            "{sum}, {first}: {steps:?}"
        );
        is_valid
    };
    claims.as_flattened().iter().filter(is_accepted).count()
}

fn sum_of(values: &[Value<'_>]) -> Sum {
    values
        .iter()
        .map(|&value| Position::from_value(value).unwrap())
        .collect()
}

fn random_form<'s>(store: &'s Store, depth: u32, all_small: bool, random: &mut Pcg64) -> Value<'s> {
    let leaves = [
        "0", "0", "*", "*2", "*4", "^", "v*", "1", "-1", "1/2", "-3", "2*",
    ];
    if depth == 0 || random.random_ratio(1, 5) {
        let leaves = &leaves[..if all_small { 7 } else { 12 }];
        return store.parse(leaves.choose(random).unwrap()).unwrap();
    }
    let [left, right] = [(); 2].map(|()| {
        let count = random.random_range(1..3);
        Vec::from_iter((0..count).map(|_| random_form(store, depth - 1, all_small, random)))
    });
    store.form(&left, &right).unwrap()
}

/// The checker's own arithmetic agrees with the engine's: it accepts just the two true claims.
#[test]
fn sums_and_comparisons_are_exact() {
    let (mut random, store) = (Pcg64::seed_from_u64(1), Store::new());
    let solver = Solver::new(&store).threads(1);
    for round in 0..300 {
        let [a, b, c] = [(); 3].map(|()| random_form(&store, 3, round % 2 == 0, &mut random));
        // Often a hair from zero, which only the exact sum decides.
        let hair = store
            .parse(["0", "*", "^", "Tiny(5)"][round / 3 % 4])
            .unwrap();
        let c = if round % 3 == 0 { c } else { hair - a - b };
        if [a, b, c].iter().all(|value| !value.is_zero()) {
            let steps = [Step(ADD, vec![1, 0]), Step(THEOREM, vec![0])];
            assert_eq!(
                accepted(&sum_of(&[a, b, c]), &steps, &solver),
                2,
                "{a} + {b} + {c}"
            );
        }
    }
}

#[test]
fn no_theorem_proves_too_much() {
    let (mut random, store) = (Pcg64::seed_from_u64(2), Store::new());
    let (solver, mut proved) = (Solver::new(&store).threads(1), [0; 5]);
    for round in 0..300 {
        let term = |_| random_form(&store, 2, round % 2 == 0, &mut random);
        let mut parts = sum_of(&Vec::from_iter((0..1 + round % 4).map(term)))
            .parts()
            .to_vec();
        match round % 7 {
            0 => parts.push(board("clobber", 1, 5, "xo", &mut random)),
            1 => parts.push(board("domineering", 2, 3, "...#", &mut random)),
            _ => {}
        }
        let sum = if round % 3 == 0 {
            Sum::new(parts)
        } else {
            close_call(parts, &solver)
        };
        for (theorem, proved) in (0..).zip(&mut proved) {
            *proved += accepted(&sum, &[Step(THEOREM, vec![theorem])], &solver);
        }
    }
    assert!(
        proved[..4].iter().all(|&count| count > 40) && proved[4] == 0,
        "{proved:?}"
    );
}

#[test]
fn only_negatives_cancel() {
    let (mut random, store) = (Pcg64::seed_from_u64(3), Store::new());
    let (solver, mut proved) = (Solver::new(&store).threads(1), 0);
    for _ in 0..300 {
        let sum: Sum = (0..2)
            .map(|_| board("clobber", 1, 4, "xo", &mut random))
            .collect();
        proved += accepted(
            &sum,
            &[Step(CANCEL, vec![1, 0]), Step(THEOREM, vec![0])],
            &solver,
        );
    }
    assert!((20..300).contains(&proved), "{proved}");

    // This takes a symmetry, which a proof may have said that it does not trust.
    let twice = Sum::new(vec![position("clobber", "xxoo"); 2]);
    let steps = vec![Step(CANCEL, vec![1, 0]), Step(THEOREM, vec![0])];
    let mut proof = Parsed::claiming(&twice, Player::Left, false, steps);
    assert!(proof.verify().is_valid());
    proof.header["symmetry"] = json!(false);
    assert!(!proof.verify().is_valid());
}

#[test]
fn no_witness_gives_a_false_bound() {
    let (mut random, store) = (Pcg64::seed_from_u64(4), Store::new());
    let (solver, mut counts) = (Solver::new(&store).threads(1), [0; 2]);
    for _ in 0..400 {
        let part = board("domineering", 3, 3, "....#", &mut random);
        let rows = [(); 3].map(|()| random.random_range(0..2));
        let number = |cell: usize| rows[cell / 3] ^ u32::from(random.random_ratio(1, 12));
        let witness = Vec::from_iter((0..9).map(number));
        let typed: &Domineering = part.downcast_ref().unwrap();
        let Some(bound) = typed.bound(Player::Left, &witness) else {
            counts[0] += 1;
            continue;
        };
        let total = bound
            .pieces()
            .iter()
            .map(|piece| solver.value(piece).unwrap());
        let (total, whole) = (store.sum(total).unwrap(), part.value(&solver).unwrap());
        assert!(total <= whole, "{part} by {witness:?}");
        counts[1] += usize::from(total != whole);
    }
    assert!(counts.iter().all(|&count| count > 50), "{counts:?}");
}

fn proofs(solver: &Solver<'_>, random: &mut Pcg64) -> Vec<(Sum, Player, Parsed)> {
    let search = Search::new(solver).without(Technique::Terms);
    let prove = |round: usize| {
        let part = match round % 2 {
            0 => board("clobber", 3, 4, "xo", random),
            _ => board("domineering", 5, 5, "...............#", random),
        };
        let sum = close_call(vec![part, value(solver.store(), random)], solver);
        let first = Player::BOTH[round / 2 % 2];
        let proof = Parsed::of(&sum, Some(first), &search, solver);
        (sum, first, proof)
    };
    (0..40)
        .map(prove)
        .filter(|(.., proof)| proof.steps.len() > 20)
        .collect()
}

#[test]
fn a_changed_claim_fails_if_it_is_false() {
    let (mut random, store) = (Pcg64::seed_from_u64(5), Store::new());
    let (solver, mut falsified) = (Solver::new(&store).threads(1), 0);
    for (sum, first, proof) in proofs(&solver, &mut random) {
        assert!(accepted(&sum, &proof.steps, &solver) >= 1);
        // The same steps, for a sum that differs by as little as an infinitesimal.
        for change in ["*", "^", "v", "Tiny(3)", "Miny(3)", "1/64", "-1/64"] {
            let mut parts = sum.parts().to_vec();
            let changed = parts[1].value(&solver).unwrap() + store.parse(change).unwrap();
            parts[1] = Position::from_value(changed).unwrap();
            let other = Sum::new(parts);
            accepted(&other, &proof.steps, &solver);
            falsified += usize::from(wins(&other, first, &solver) != wins(&sum, first, &solver));
        }
    }
    assert!(falsified > 20, "{falsified}");
}

/// A changed step may give another true proof, but never one of the opposite claim.
#[test]
fn changed_replies_lemmas_bounds_and_citations_fail() {
    let (mut random, store) = (Pcg64::seed_from_u64(6), Store::new());
    let (solver, mut counts) = (Solver::new(&store).threads(1), [[0; 2]; 8]);
    for (sum, _, proof) in proofs(&solver, &mut random) {
        for kind in [KNOWN, BRANCH, MOVE, EVALUATE, ADD, BOUND].repeat(3) {
            let mut steps = proof.steps.clone();
            let places = Vec::from_iter((0..steps.len()).filter(|&index| steps[index].0 == kind));
            let Some(&place) = places.choose(&mut random) else {
                continue;
            };
            let numbers = &mut steps[place].1;
            let index = if kind == BOUND {
                random.random_range(2..numbers.len())
            } else {
                0
            };
            numbers[index] += random.random_range(1..4);
            counts[kind as usize][accepted(&sum, &steps, &solver).min(1)] += 1;
        }
    }
    for kind in [KNOWN, BRANCH, MOVE, EVALUATE, ADD, BOUND] {
        let [refused, passed] = counts[kind as usize];
        assert!(refused > 10 && refused > passed / 2, "{kind}: {counts:?}");
    }
    assert_eq!([KNOWN, BRANCH].map(|kind| counts[kind as usize][1]), [0, 0]);
}

#[test]
fn a_losing_first_move_fails() {
    let (mut random, store) = (Pcg64::seed_from_u64(8), Store::new());
    let (solver, mut losing) = (Solver::new(&store).threads(1), 0);
    for _ in 0..20 {
        let sum = Sum::from(board("clobber", 3, 4, "xo", &mut random));
        let mut proof = Parsed::of(&sum, Some(Player::Left), &Search::new(&solver), &solver);
        for (number, mv) in (0..).zip(sum.moves(Player::Left)) {
            if proof.steps[0].0 == MOVE && wins(&sum.play(&mv), Player::Right, &solver) {
                proof.steps[0].1[0] = number;
                assert!(!proof.verify().is_valid(), "{sum}: {}", mv.name());
                losing += 1;
            }
        }
    }
    assert!(losing > 20, "{losing}");
}

#[test]
fn a_dropped_line_fails_however_it_is_hidden() {
    let (mut random, store) = (Pcg64::seed_from_u64(7), Store::new());
    let (solver, mut dropped) = (Solver::new(&store).threads(1), 0);
    for (.., proof) in proofs(&solver, &mut random) {
        let has_lines =
            |&index: &usize| proof.steps[index].0 == BRANCH && proof.steps[index].1[0] > 0;
        for place in (0..proof.steps.len()).filter(has_lines).take(4) {
            let mut cut = proof.clone();
            cut.steps.drain(place + 1..proof.end_of_line(place + 1));
            assert!(!cut.verify().is_valid());
            cut.steps[place].1[0] -= 1;
            let (verified, step) = (cut.verify(), format!("step {},", place + 1));
            let failure = verified.failure().unwrap();
            assert!(
                failure.starts_with(&step) && failure.contains("one line for each move"),
                "{failure}"
            );
            dropped += 1;
        }
    }
    assert!(dropped > 40, "{dropped}");
}

/// A bound may give back the sum that it started from, so only finished branches can be cited.
#[test]
fn a_step_cannot_cite_itself_or_the_other_turn() {
    let store = Store::new();
    let (solver, sum) = (Solver::new(&store), position("domineering", "2x2").into());
    let same = Step(BOUND, vec![0, 4, 0, 0, 0, 0]);
    assert_eq!(accepted(&sum, &[same, Step(KNOWN, vec![0])], &solver), 0);

    // The second player wins a row of three pairs, which must not pass for a win by moving first.
    let sum = position("clobber", "xoxoxo").into();
    let search = Search::new(&solver).without(Technique::Values);
    let mut proof = Parsed::of(&sum, Some(Player::Left), &search, &solver);
    let claims = proof.header["claims"].as_array_mut().unwrap();
    claims.push(json!({"first": "right", "wins": true}));
    proof.steps.push(Step(KNOWN, vec![0]));
    assert!(proof.verify().failure().unwrap().contains("Right's turn"));
}
