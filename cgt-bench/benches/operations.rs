//! Criterion benchmarks of the core operations and the censuses.
//!
//! Each iteration has a new store, which holds the operands and nothing else.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cgt_core::census::{self, Class};
use cgt_core::{Dag, Result, Store, Value};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

type Operation = for<'s> fn(&'s Store, &[Value<'s>]) -> Result<()>;

/// The values of a class that are born by day 3, apart from any store.
fn day_3(class: Class) -> Result<Vec<Dag>> {
    let store = Store::new();
    census::day(&store, 3, class)?
        .values()?
        .into_iter()
        .map(Value::to_dag)
        .collect()
}

/// Each value with `partners` others, spread over the whole list.
fn pairs<'s>(
    values: &[Value<'s>],
    partners: usize,
) -> impl Iterator<Item = (Value<'s>, Value<'s>)> {
    let stride = values.len() / partners;
    (0..values.len()).flat_map(move |one| {
        (0..partners).map(move |turn| {
            (
                values[one],
                values[(one + 1 + turn * stride) % values.len()],
            )
        })
    })
}

fn canonicalise<'s>(store: &'s Store, values: &[Value<'s>]) -> Result<()> {
    pairs(values, 16).try_for_each(|(g, h)| store.form(&[g, h], &[-g, h]).map(keep))
}

fn add<'s>(_: &'s Store, values: &[Value<'s>]) -> Result<()> {
    pairs(values, 4).try_for_each(|(g, h)| g.try_add(h).map(keep))
}

fn compare<'s>(_: &'s Store, values: &[Value<'s>]) -> Result<()> {
    pairs(values, 256).try_for_each(|(g, h)| g.compare(h).map(keep))
}

fn thermograph<'s>(_: &'s Store, values: &[Value<'s>]) -> Result<()> {
    values.iter().try_for_each(|g| g.thermograph().map(keep))
}

fn atomic_weight<'s>(_: &'s Store, values: &[Value<'s>]) -> Result<()> {
    values.iter().try_for_each(|g| g.atomic_weight().map(keep))
}

fn heat<'s>(store: &'s Store, _: &[Value<'s>]) -> Result<()> {
    let stops = store.nimber(14).heat(store.number(1))?.stop_count()?;
    assert_eq!(stops, (2 * 3_u32.pow(13)).into());
    Ok(())
}

/// The counts that the censuses are held to are the published ones: OEIS A065401, A260968, A379696.
fn day(store: &Store, day: u32, class: Class, count: u64) -> Result<()> {
    assert_eq!(census::day(store, day, class)?.count(), count);
    Ok(())
}

fn nodes<'s>(store: &'s Store, _: &[Value<'s>]) -> Result<()> {
    let counts: Vec<u64> = census::nodes(store, 18)?.collect::<Result<_>>()?;
    assert_eq!(counts[14], 9_747);
    Ok(())
}

fn forms<'s>(store: &'s Store, _: &[Value<'s>]) -> Result<()> {
    assert_eq!(census::forms(store)?.classes().len(), 22);
    Ok(())
}

fn keep<T>(result: T) {
    black_box(result);
}

/// Sums of pairs of values, which are large enough to analyse.
fn sums(values: &[Dag], partners: usize) -> Result<Vec<Dag>> {
    let store = Store::new();
    pairs(&import(&store, values)?, partners)
        .map(|(g, h)| g.try_add(h)?.to_dag())
        .collect()
}

fn import<'s>(store: &'s Store, values: &[Dag]) -> Result<Vec<Value<'s>>> {
    values.iter().map(|value| store.import(value)).collect()
}

fn time(operation: Operation, operands: &[Dag]) -> Result<Duration> {
    let store = Store::new();
    let operands = import(&store, operands)?;
    let start = Instant::now();
    operation(&store, &operands)?;
    Ok(start.elapsed())
}

fn operations(criterion: &mut Criterion) {
    let all = day_3(Class::All).unwrap();
    let hot_sums = sums(&all, 1).unwrap();
    let small_sums = sums(&day_3(Class::AllSmall).unwrap(), 16).unwrap();
    let cases: [(&str, Operation, &[Dag]); 10] = [
        ("canonicalise", canonicalise, &all),
        ("add", add, &all),
        ("compare", compare, &all),
        ("thermograph", thermograph, &hot_sums),
        ("atomic weight", atomic_weight, &small_sums),
        ("heat", heat, &[]),
        ("census forms", forms, &[]),
        (
            "census day 3",
            |store, _| day(store, 3, Class::All, 1_474),
            &[],
        ),
        (
            "census day 4 all-small",
            |store, _| day(store, 4, Class::AllSmall, 534_483),
            &[],
        ),
        ("census nodes 18", nodes, &[]),
    ];

    let mut group = criterion.benchmark_group("operations");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2));
    for (name, operation, operands) in cases {
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| time(operation, operands).unwrap()).sum());
        });
    }
    group.finish();
}

criterion_group!(benches, operations);
criterion_main!(benches);
