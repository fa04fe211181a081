//! Each shortcut against the definition, with every set of vector instructions that the processor has.

use std::cell::Cell;
use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::splits::Splits;
use super::*;
use crate::{ErrorKind, Limits};

/// Stands for Grundy's game among the octal codes.
const GRUNDY: &str = "4.";

fn digits(code: &str) -> Vec<u8> {
    code.replace('.', "")
        .bytes()
        .map(|digit| digit - b'0')
        .collect()
}

pub(crate) fn rules(code: &str) -> HeapRules {
    match code {
        GRUNDY => HeapRules::unequal_splits(code),
        _ => HeapRules::octal(code.to_owned(), &digits(code)),
    }
}

/// Grundy's game, and codes whose last digit allows a split.
pub(crate) fn random_codes(count: usize) -> impl Iterator<Item = String> {
    let mut random = Pcg64::seed_from_u64(7);
    let code = move |_| {
        let mut code = String::from(if random.random_ratio(1, 6) {
            "4."
        } else {
            "0."
        });
        for _ in 0..random.random_range(0..4) {
            code.push(random.random_range('0'..='7'));
        }
        code.push(random.random_range('4'..='7'));
        code
    };
    (1..count).map(code).chain([GRUNDY.to_owned()])
}

/// For each nimber, whether a move reaches it from the heap after `known`.
fn options(code: &str, known: &[Nimber]) -> [bool; 2048] {
    let mut reached = [false; 2048];
    for (rest, digit) in (0..=known.len()).rev().zip(digits(code)) {
        if digit & 1 != 0 && rest == 0 || digit & 2 != 0 && rest > 0 {
            reached[usize::from(known[rest])] = true;
        }
        if digit & 4 != 0 {
            for smaller in 1..(rest + if code == GRUNDY { 1 } else { 2 }) / 2 {
                reached[usize::from(known[smaller] ^ known[rest - smaller])] = true;
            }
        }
    }
    reached
}

fn least_option_missing(code: &str, known: &[Nimber]) -> Nimber {
    options(code, known)
        .iter()
        .position(|&reached| !reached)
        .unwrap() as Nimber
}

pub(crate) fn by_definition(code: &str, heaps: usize) -> Vec<Nimber> {
    let mut nimbers = Vec::new();
    while nimbers.len() < heaps {
        nimbers.push(least_option_missing(code, &nimbers));
    }
    nimbers
}

/// Lends so many threads, and counts the times.
pub(crate) struct Threads(usize, Cell<usize>);

impl Threads {
    pub(crate) fn new(count: usize) -> Self {
        Self(count, Cell::new(0))
    }
}

impl LendsThreads for Threads {
    fn lend(&self, work: &mut dyn FnMut(usize)) {
        self.1.set(self.1.get() + 1);
        work(self.0);
    }
}

fn jobs<'a>(rules: &'a HeapRules, store: &'a Store) -> impl Iterator<Item = Job<'a>> {
    Vectors::available().into_iter().map(move |vectors| Job {
        rules,
        store,
        vectors,
    })
}

fn census(nimbers: &[Nimber]) -> Census {
    let mut census = Census::default();
    census.update(nimbers);
    census
}

/// Any of the spaces that are sound for these rules, however many heaps it makes rare.
fn random_space(rules: &HeapRules, ceiling: usize, random: &mut Pcg64) -> Space {
    let parities = Vec::from_iter(rules.splitting_counts().iter().map(|count| count % 2 == 1));
    let has_parity = !parities.contains(&!parities[0]) && random.random();
    Space {
        mask: random.random_range(1..ceiling) as Nimber,
        flips: [parities[0], !parities[0]].map(|flips| flips && has_parity),
    }
}

/// The first nimbers, and the method as it then stands.
fn work_out(
    job: Job<'_>,
    threads: &Threads,
    heaps: usize,
    step: usize,
) -> (Vec<Nimber>, Splitting) {
    let (mut nimbers, mut splitting) = (Vec::new(), Splitting::default());
    while nimbers.len() < heaps {
        let wanted = step.min(heaps - nimbers.len());
        splitting
            .extend(job, threads, &mut nimbers, wanted)
            .unwrap();
    }
    nimbers.truncate(heaps);
    (nimbers, splitting)
}

#[test]
fn whole_sequences_are_those_of_the_definition() {
    let (store, mut sparse, mut with_parity) = (Store::new(), 0, 0);
    let known = ["0.106", "0.127", "0.354", "0.16", "0.56", "0.167", "0.007"];
    let known = known.map(|code| (code.to_owned(), 6000));
    for (code, heaps) in random_codes(60).map(|code| (code, 1200)).chain(known) {
        let (rules, expected) = (rules(&code), by_definition(&code, heaps));
        let twice = jobs(&rules, &store).chain(jobs(&rules, &store));
        for (job, step) in twice.zip([1, usize::MAX, 700]) {
            let (nimbers, splitting) = work_out(job, &Threads::new(1), heaps, step);
            assert!(nimbers == expected, "{code} with {:?}", job.vectors);
            if let Some(found) = splitting.sparse.filter(|_| step == usize::MAX) {
                sparse += 1;
                with_parity += usize::from(found.guesser.space().flips != [false; 2]);
            }
        }
    }
    assert!(sparse >= 10 && with_parity >= 2, "{sparse} {with_parity}");
}

#[test]
fn the_best_space_has_the_fewest_rare_heaps() {
    for (code, has_parity) in [
        ("0.106", true),
        ("0.127", true),
        ("0.16", false),
        ("0.56", false),
    ] {
        let nimbers = by_definition(code, 6000);
        let (rules, census) = (rules(code), census(&nimbers));
        let rare_heaps = |space: Space| {
            (0..nimbers.len())
                .filter(|&heap| space.is_rare(nimbers[heap], heap))
                .count()
        };
        let best = Space::best(&rules, &census).expect(code);
        assert_eq!(best.flips != [false; 2], has_parity, "{code}");
        let mut random = Pcg64::seed_from_u64(1);
        for _ in 0..200 {
            let other = random_space(&rules, census.ceiling(), &mut random);
            assert!(rare_heaps(best) <= rare_heaps(other), "{code}");
        }
    }
}

#[test]
fn in_any_space_a_guess_is_the_least_common_nimber_and_the_first_wrong_one_is_found() {
    let (store, mut random) = (Store::new(), Pcg64::seed_from_u64(2));
    let (mut right, mut wrong, mut with_parity, mut large) = (0, 0, 0, 0);
    let known = ["0.007", "0.04", "0.6"].map(|code| (code.to_owned(), 5000));
    for (code, heaps) in random_codes(80).map(|code| (code, 600)).chain(known) {
        let (rules, exact) = (rules(&code), by_definition(&code, heaps));
        for _ in 0..6 {
            let known = random.random_range(heaps / 8..heaps);
            let ceiling = census(&exact[..known]).ceiling().max(2);
            let space = random_space(&rules, ceiling, &mut random);
            let end = known + random.random_range(1..80);
            let (mut expected, mut first_wrong) = (exact[..known].to_vec(), None);
            for heap in known..end {
                let reached = options(&code, &expected);
                let open = (0..ceiling as Nimber).filter(|&nimber| !reached[usize::from(nimber)]);
                let Some(guess) = open.clone().find(|&nimber| !space.is_rare(nimber, heap)) else {
                    break;
                };
                first_wrong = first_wrong.or((open.min() != Some(guess)).then_some(heap));
                large += usize::from(guess >= 128);
                expected.push(guess);
            }
            let first_wrong = first_wrong.unwrap_or(expected.len());
            for job in jobs(&rules, &store) {
                let mut guesser = Guesser::new(&rules, space);
                guesser.update(job, &exact[..known], ceiling).unwrap();
                guesser.guess_below(end, job.vectors);
                let guesses = Vec::from_iter(guesser.guesses(end));
                assert_eq!(guesses, expected[known..], "{code} {space:?}");
                let mut verifier = Verifier::new(&rules, space, &exact[..known], ceiling);
                let found = verifier.first_wrong(job, &Threads::new(1), &expected, known, || {});
                assert_eq!(found.unwrap(), first_wrong, "{code} {space:?}");
            }
            right += first_wrong - known;
            wrong += usize::from(first_wrong < expected.len());
            with_parity += usize::from(space.flips != [false; 2]);
        }
    }
    let fired = [right, wrong, with_parity, large];
    assert!(fired.iter().all(|&times| times >= 50), "{fired:?}");
}

#[test]
fn a_guess_that_is_too_large_is_found_in_any_lane_by_any_thread() {
    let (store, mut random, threads) = (Store::new(), Pcg64::seed_from_u64(3), Threads::new(3));
    for code in ["0.106", "0.354"] {
        let (rules, exact) = (rules(code), by_definition(code, 9000));
        let census = census(&exact[..4000]);
        let space = Space::best(&rules, &census).expect(code);
        for job in jobs(&rules, &store).flat_map(|job| [job; 20]) {
            // If a heap had a rare nimber, the guess would be a common one above it.
            let heap = random.random_range(8000..exact.len());
            let start = random.random_range(4000..heap);
            let reached = options(code, &exact[..heap]);
            let is_missed =
                |&nimber: &Nimber| space.is_rare(nimber, heap) && !reached[usize::from(nimber)];
            let mut guesses = exact.clone();
            guesses[heap] = (0..).find(is_missed).unwrap() + 1;
            let mut verifier = Verifier::new(&rules, space, &exact[..4000], census.ceiling());
            let found = verifier.first_wrong(job, &threads, &guesses, start, || {});
            assert_eq!(found.unwrap(), heap, "{code}");
            let found = verifier.first_wrong(job, &threads, &exact, heap, || {});
            assert_eq!(found.unwrap(), exact.len(), "{code}");
        }
    }
    assert!(threads.1.get() > 0);
}

#[test]
fn striking_leaves_just_the_nimbers_that_no_split_reaches() {
    let (store, mut random, mut struck, mut left) = (Store::new(), Pcg64::seed_from_u64(4), 0, 0);
    for code in random_codes(200) {
        // Few splits reach each nimber, so one that is skipped is missed.
        let most = 1 << random.random_range(4..14);
        let heap = random.random_range(5..most);
        let mut nimber = || match random.random_range(0..heap) {
            0..600 => random.random_range(0..2048),
            _ => 0,
        };
        let mut known = Vec::from_iter((0..heap).map(|_| nimber()));
        known[0] = 0;
        let (rules, reached) = (rules(&code), options(&code, &known));
        let expected = Vec::from_iter((0..2048).filter(|&nimber| !reached[usize::from(nimber)]));
        for job in jobs(&rules, &store) {
            let (splits, mut sought) = (
                Splits {
                    job,
                    known: &known,
                    heap,
                },
                Vec::from_iter(0..2048),
            );
            splits
                .unsplit()
                .for_each(|reached| sought.retain(|&nimber| nimber != reached));
            splits.strike(1, &mut sought);
            sought.sort();
            assert!(sought == expected, "{code}:{heap}");
        }
        (struck, left) = (struck + 2048 - expected.len(), left + expected.len());
    }
    assert!(struck > 10_000 && left > 10_000, "{struck} {left}");
}

#[test]
fn searches_that_threads_begin_end_with_the_nimbers_of_the_definition() {
    let (store, mut whole, mut cut_short) = (Store::new(), 0, 0);
    let known = ["0.007", "0.6"].map(|code| (code.to_owned(), 5000));
    for (code, heaps) in random_codes(30).map(|code| (code, 700)).chain(known) {
        let (rules, exact) = (rules(&code), by_definition(&code, heaps));
        for job in jobs(&rules, &store) {
            let mut nimbers = exact[..2 * search::BLOCK].to_vec();
            while let known = nimbers.len()
                && known + search::BLOCK <= heaps
            {
                let searches = search::begin_block(job, &nimbers, census(&nimbers).ceiling(), 3);
                assert!(search::finish_block(job, &mut nimbers, searches.unwrap()).unwrap());
                match nimbers.len() - known {
                    search::BLOCK => whole += 1,
                    _ => cut_short += 1,
                }
            }
            assert!(exact.starts_with(&nimbers), "{code}");
        }
    }
    assert!(whole > 50 && cut_short > 2, "{whole} {cut_short}");
}

#[test]
fn threads_and_interruptions_change_no_nimber() {
    let mut random = Pcg64::seed_from_u64(5);
    for (code, heaps) in [
        ("0.127", 90_000),
        ("0.56", 90_000),
        (GRUNDY, 30_000),
        ("0.007", 17_000),
    ] {
        let (rules, store) = (rules(code), Store::new());
        let job = jobs(&rules, &store).last().unwrap();
        let (expected, _) = work_out(job, &Threads::new(1), heaps, usize::MAX);
        for heap in (0..200).map(|_| random.random_range(0..heaps)) {
            assert_eq!(
                expected[heap],
                least_option_missing(code, &expected[..heap])
            );
        }
        let (threads, mut interruptions) = (Threads::new(3), 0);
        let (mut nimbers, mut splitting) = (Vec::new(), Splitting::default());
        while let known = nimbers.len()
            && known < heaps
        {
            let is_interrupted = known > heaps / 2 && random.random_ratio(1, 3);
            let stop = Limits::new().on_poll(|| ControlFlow::Break(()));
            store.set_limits(if is_interrupted { stop } else { Limits::new() });
            if let Err(error) = splitting.extend(job, &threads, &mut nimbers, heaps - known) {
                assert_eq!(error.kind(), ErrorKind::Interrupted);
                interruptions += 1;
            }
        }
        assert!(nimbers.starts_with(&expected), "{code}");
        assert!(
            interruptions > 0 && (code == GRUNDY || threads.1.get() > 0),
            "{code}"
        );
    }
}
