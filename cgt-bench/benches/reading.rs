//! Criterion benchmarks of inputs whose time should grow in step with their length.
//!
//! Each runs at two sizes, so that the throughputs show how it grows.

use std::time::Duration;

use cgt_core::expression::Scope;
use cgt_core::{Solver, Store};
use cgt_games as _;
use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};

/// A script of a size, and how many of its lines are wrong.
type Script = fn(u64) -> (String, u64);

const SCRIPTS: [(&str, Script); 5] = [
    ("unknown names", |n| {
        let lines = (0..n).map(|i| format!("known{i} = {i}\nunknown{i}\n"));
        (lines.collect(), n)
    }),
    ("latex", |n| {
        (r"\{0 \mid {\ast}\} + ".repeat(n as usize) + "0", 0)
    }),
    ("domineering strip", |n| {
        (format!("domineering(\"1x{n}\")"), 0)
    }),
    ("domineering corridor", |n| {
        (format!("domineering(\"..(.)^{n}..|..(#)^{n}..\")"), 0)
    }),
    ("amazons strip", |n| (format!("amazons(\"x(.)^{n}\")"), 0)),
];

fn errors(script: &str) -> u64 {
    let store = Store::new();
    let solver = Solver::new(&store).threads(1);
    let mut scope = Scope::new(&solver);
    let wrong = script.lines().filter(|line| scope.run(line).is_err());
    wrong.count() as u64
}

fn reading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("reading");
    group
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    for (name, script) in SCRIPTS {
        for size in [1000, 4000] {
            let (script, wrong) = script(size);
            group.throughput(Throughput::Elements(size));
            group.bench_function(BenchmarkId::new(name, size), |bencher| {
                bencher.iter(|| assert_eq!(errors(&script), wrong));
            });
        }
    }
    group.finish();
}

criterion_group!(benches, reading);
criterion_main!(benches);
