//! Criterion benchmarks of every game's workloads, each from a cold store.
//!
//! A ladder ends at its first rung that takes more than `CGT_BENCH_BUDGET` seconds (1 by default).

use std::time::Duration;

use cgt_core::ErrorKind;
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

const SAMPLES: u32 = 10;

fn workloads(criterion: &mut Criterion) {
    let budget = std::env::var("CGT_BENCH_BUDGET").map_or(1.0, |seconds| {
        seconds
            .parse()
            .expect("CGT_BENCH_BUDGET should be a number of seconds")
    });
    let budget = Duration::from_secs_f64(budget);

    let mut group = criterion.benchmark_group("workloads");
    group
        .sample_size(SAMPLES as usize)
        .sampling_mode(SamplingMode::Flat);
    group.warm_up_time(Duration::from_millis(200));
    for ladder in cgt_bench::ladders().expect("every game should have its own name") {
        for rung in ladder {
            let trial = match rung.run(budget, None) {
                Ok(run) => run.time(),
                Err(error)
                    if matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::MemoryLimit) =>
                {
                    break;
                }
                Err(error) => panic!("{rung}: {error}"),
            };
            // A run that is slowed by noise should be measured, and not cut off.
            let time = |_| match rung.run(100 * budget, None) {
                Ok(run) => run.time(),
                Err(error) => panic!("{rung}: {error}"),
            };
            group.measurement_time(Duration::from_secs(1).max(trial * SAMPLES * 3 / 2));
            group.bench_function(rung.to_string(), |bencher| {
                bencher.iter_custom(|runs| (0..runs).map(time).sum());
            });
        }
    }
    group.finish();
}

criterion_group!(benches, workloads);
criterion_main!(benches);
