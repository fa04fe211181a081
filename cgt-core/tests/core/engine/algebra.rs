//! Canonical forms, order and sums, against the naive implementation.

use std::collections::HashMap;

use cgt_core::{BigInt, Dag, Dyadic, ErrorKind, NumberUpStar, Player, Store, Value};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::naive::{Form, Naive};
use super::{Random, random};

fn closed(store: &Store, number: Dyadic, ups: i64, nimber: u64) -> Value<'_> {
    store.number_up_star(NumberUpStar::new(number, ups, nimber))
}

/// Leaves for random forms: all-small ones, hot ones, and ones past the range of the stored bounds.
fn leaves(store: &Store, kind: u64) -> Vec<Value<'_>> {
    let (numbers, ups, nimbers): (&[(i32, u32)], &[i64], &[u64]) = match kind % 4 {
        0 => (&[(0, 0)], &[0, 0, 1, 2, 3], &[0, 1, 2, 3, 4]),
        1 => (
            &[(0, 0), (1, 0), (1, 1), (2, 0), (3, 2)],
            &[0, 0, 1],
            &[0, 0, 1],
        ),
        2 => (&[(0, 0), (1, 20), (1, 21), (3, 21)], &[0, 1], &[0, 1]),
        _ => (&[(0, 0)], &[0, 0, 1, 16, 61], &[0, 1, 17]),
    };
    let mut leaves = Vec::new();
    for &(numerator, exponent) in numbers {
        for &ups in ups {
            for &nimber in nimbers {
                let leaf = closed(store, Dyadic::new(numerator, exponent), ups, nimber);
                leaves.extend([leaf, -leaf]);
            }
        }
    }
    leaves
}

/// The engine and the naive implementation, side by side.
struct Both<'s> {
    store: &'s Store,
    naive: Naive,
    seen: HashMap<Value<'s>, Form>,
    /// Values whose canonical forms have been checked.
    pool: Vec<Value<'s>>,
    random: Random,
}

impl<'s> Both<'s> {
    /// Grows a pool of `size` random values, checking each against the naive canonical form.
    fn new(store: &'s Store, seed: u64, size: usize) -> Self {
        let pool = leaves(store, seed);
        let mut both = Self {
            store,
            naive: Naive::default(),
            seen: HashMap::new(),
            pool,
            random: random(seed),
        };
        for _ in 0..size {
            let sides = [(); 2].map(|()| {
                let count = [0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4][both
                    .random
                    .random_range(usize::from(seed.is_multiple_of(4))..12)];
                (0..count).map(|_| both.any()).collect::<Vec<_>>()
            });
            let value = store.form(&sides[0], &sides[1]).unwrap();
            let sides =
                sides.map(|side| side.into_iter().map(|option| both.form(option)).collect());
            let written = both.naive.form(sides);
            both.assert_is(value, written);
            both.pool.push(value);
        }
        both
    }

    fn any(&mut self) -> Value<'s> {
        *self.pool.choose(&mut self.random).unwrap()
    }

    fn form(&mut self, value: Value<'s>) -> Form {
        self.naive.of_value(value, &mut self.seen)
    }

    #[track_caller]
    fn assert_is(&mut self, value: Value<'s>, form: Form) {
        assert_eq!(self.form(value), self.naive.canonical(form), "{value}");
    }
}

fn for_pools(seeds: u64, size: usize, test: impl Fn(&mut Both)) {
    (0..seeds).for_each(|seed| test(&mut Both::new(&Store::new(), seed, size)));
}

#[test]
fn one_canonical_form_has_one_handle() {
    for_pools(24, 500, |both| {
        let mut handles = HashMap::new();
        for value in both.pool.clone() {
            assert_eq!(*handles.entry(both.form(value)).or_insert(value), value);
        }
    });
}

#[test]
fn the_order_follows_its_definition() {
    for_pools(16, 300, |both| {
        for _ in 0..4000 {
            let (g, h) = (both.any(), both.any());
            let forms = (both.form(g), both.form(h));
            assert_eq!(
                g.try_le(h).unwrap(),
                both.naive.le(forms.0, forms.1),
                "{g} <= {h}"
            );
        }
    });
}

#[test]
fn sums_and_negatives_follow_their_definitions() {
    for_pools(11, 80, |both| {
        for _ in 0..40 {
            let (g, h) = (both.any(), both.any());
            let forms = (both.form(g), both.form(h));
            if both.naive.height(forms.0) * both.naive.height(forms.1) < 600 {
                let sum = both.naive.add(forms.0, forms.1);
                both.assert_is(g + h, sum);
            }
            let negative = both.naive.negative(forms.0);
            both.assert_is(-g, negative);
        }
    });
}

#[test]
fn ordinal_sums_follow_their_definition() {
    for_pools(11, 60, |both| {
        for _ in 0..60 {
            let (g, h) = (both.any(), both.any());
            let forms = (both.form(g), both.form(h));
            if both.naive.height(forms.1) < 30 {
                let sum = both.naive.ordinal_sum(forms.0, forms.1);
                both.assert_is(g.ordinal_sum(h).unwrap(), sum);
            }
        }
    });
}

#[test]
fn values_form_an_ordered_group() {
    for_pools(10, 100, |both| {
        for _ in 0..40 {
            let (g, h, k) = (both.any(), both.any(), both.any());
            assert_eq!((g + h) + k, g + (k + h));
            assert_eq!(g + h - g, h);
            assert_eq!((g + k).partial_cmp(&(h + k)), g.partial_cmp(&h));
            assert_eq!(g.times(-3).unwrap(), -g - g - g);
            assert_eq!(both.store.sum([g, h, -k, k, h]).unwrap(), g + h + h);
        }
    });
}

#[test]
fn measures_follow_their_definitions() {
    for_pools(8, 150, |both| {
        for value in both.pool.clone() {
            let form = both.form(value);
            assert_eq!(
                value.birthday().unwrap(),
                both.naive.height(form).into(),
                "{value}"
            );
            assert_eq!(
                value.stop_count().unwrap(),
                both.naive.stop_count(form).into(),
                "{value}"
            );
            assert_eq!(
                value.is_all_small(),
                both.naive.is_all_small(form),
                "{value}"
            );
            for (side, stop) in [value.left_stop(), value.right_stop()]
                .into_iter()
                .enumerate()
            {
                assert_eq!(
                    both.form(both.store.number(stop.unwrap())),
                    both.naive.stop(form, side),
                    "{value}"
                );
            }
        }
    });
}

#[test]
fn reduction_commutes_with_adding_a_number_too_large_for_the_bounds() {
    for_pools(4, 200, |both| {
        for shift in [
            Dyadic::from(4095),
            Dyadic::from(-100_000),
            Dyadic::new(BigInt::from(3).pow(90), 70),
        ] {
            let shift = both.store.number(shift);
            for _ in 0..100 {
                let sides = [(); 2].map(|()| [both.any(), both.any()]);
                let value = both.store.form(&sides[0], &sides[1]).unwrap();
                if !value.is_number() {
                    let sides = sides.map(|side| side.map(|option| option + shift));
                    assert_eq!(
                        both.store.form(&sides[0], &sides[1]).unwrap(),
                        value + shift
                    );
                }
            }
        }
    });
}

#[test]
fn a_huge_nimber_compares_like_any_remote_star() {
    for_pools(4, 200, |both| {
        let (huge, remote) = (both.store.nimber(1 << 50), both.store.nimber(64));
        for value in both.pool.clone() {
            assert_eq!(
                huge.compare(value).unwrap(),
                remote.compare(value).unwrap(),
                "{value}"
            );
        }
    });
}

#[test]
fn a_large_nimber_adds_by_the_definition() {
    for_pools(3, 120, |both| {
        let star = closed(both.store, Dyadic::new(1, 1), 0, 18);
        for value in both.pool.clone().into_iter().rev().take(60) {
            let forms = (both.form(value), both.form(star));
            let sum = both.naive.add(forms.0, forms.1);
            both.assert_is(value + star, sum);
        }
    });
}

#[test]
fn huge_closed_forms_are_never_expanded() {
    let store = Store::new();
    let huge = store.nimber(1_000_000_000_000);
    assert_eq!(
        store.form(&[store.zero()], &[huge]).unwrap(),
        closed(&store, Dyadic::ZERO, 1, 1_000_000_000_001)
    );
    assert_eq!(
        huge.options(Player::Left).unwrap_err().kind(),
        ErrorKind::SizeLimit
    );
    let most = closed(&store, Dyadic::ZERO, i64::MAX, 0);
    assert_eq!(most.try_add(most).unwrap_err().kind(), ErrorKind::SizeLimit);
    let switch = store.parse("{2||1|-1}").unwrap();
    assert_eq!(
        switch + huge,
        store
            .parse(&"{2*N||1*N|-1*N}".replace('N', "1000000000000"))
            .unwrap()
    );
    assert!(store.stats().values() < 100);
}

#[test]
fn dags_do_not_depend_on_history() {
    for_pools(4, 200, |both| {
        let other = Store::new();
        for value in both.pool.iter().rev() {
            let json = serde_json::to_string(value).unwrap();
            let dag: Dag = serde_json::from_str(&json).unwrap();
            assert_eq!(other.import(&dag).unwrap().to_dag().unwrap(), dag);
            assert_eq!(both.store.import(&dag).unwrap(), *value);
        }
    });
}

#[test]
fn a_dag_of_format_version_1_opens() {
    let store = Store::new();
    let dag = serde_json::from_str(include_str!("dag-v1.json")).unwrap();
    assert_eq!(
        store.import(&dag).unwrap(),
        store.parse("{1/2^*3||0|-1}").unwrap()
    );
    for bad in [
        r#"{"version":2,"nodes":[{"left":[],"right":[]}]}"#,
        r#"{"version":1,"nodes":[]}"#,
        r#"{"version":1,"nodes":[{"left":[0],"right":[]}]}"#,
        r#"{"version":1,"nodes":[{"number":"1/3","ups":"0","nimber":"0"}]}"#,
        r#"{"version":1,"nodes":[{"number":"0","ups":"-9223372036854775808","nimber":"0"}]}"#,
    ] {
        assert!(serde_json::from_str::<Dag>(bad).is_err(), "{bad}");
    }
}

#[test]
fn many_threads_share_one_store() {
    fn work(store: &Store, seed: u64) -> Vec<Value<'_>> {
        let mut both = Both::new(store, seed % 2, 150);
        both.random = random(seed / 4);
        (0..300).map(|_| both.any() + both.any()).collect()
    }
    let shared = &Store::new();
    let results: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..16)
            .map(|seed| scope.spawn(move || work(shared, seed)))
            .collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .collect()
    });
    for (seed, sums) in (0..).zip(results) {
        for (sum, alone) in sums.into_iter().zip(work(&Store::new(), seed)) {
            assert_eq!(sum, shared.import(&alone.to_dag().unwrap()).unwrap());
        }
    }
}
