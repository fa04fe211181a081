//! Criterion benchmarks of exhaustive searches, each from a cold store.
//!
//! A line of `searches.tsv` is a game, a size, a condition, and the number of classes of boards
//! under the symmetries, which Burnside's lemma gives.

use std::time::Duration;

use cgt_core::Result;
use cgt_core::research::{Query, Search, Settings};
use cgt_games as _;
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

fn examined(game: &str, size: &str, condition: &str) -> Result<u64> {
    let search = Search::new(Query::new(game, size).filter(condition))?;
    Ok(search.run(&Settings::new(), |_| Ok(()))?.examined())
}

fn searches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("searches");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.warm_up_time(Duration::from_millis(200));
    for line in include_str!("searches.tsv").lines() {
        let [game, size, condition, classes] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("`{line}` should have four fields");
        };
        group.bench_function(format!("{game}/{size}"), |bencher| {
            bencher.iter(|| {
                assert_eq!(
                    examined(game, size, condition).unwrap().to_string(),
                    classes
                )
            });
        });
    }
    group.finish();
}

criterion_group!(benches, searches);
criterion_main!(benches);
