//! Criterion benchmarks of huge pictures and long tables.

use std::io;
use std::time::Duration;

use cgt_core::registry::{self, Sum};
use cgt_core::render::{Drawing, Format};
use cgt_core::report::{Style, TableFormat, TableWriter};
use cgt_core::research::{Column, Settings, Table};
use cgt_games as _;
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

fn output(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("output");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.warm_up_time(Duration::from_millis(200));
    let path: Vec<String> = (0..1_000_000).map(|vertex| vertex.to_string()).collect();
    for (game, text) in [
        ("hackenbush", "(L)^3000000"),
        ("snort", &path.join("-")),
        ("nim", "(1,)^3000000"),
        ("domineering", "1000x1000"),
    ] {
        group.bench_function(format!("draw/{game}"), |bencher| {
            let sum = Sum::new(vec![registry::find(game).unwrap().parse(text).unwrap()]);
            bencher.iter(|| {
                let mut drawing = Drawing::new(game);
                assert_eq!(drawing.parts(&sum).unwrap().notes().count(), 1);
                drawing.render(Format::Svg)
            });
        });
    }
    group.bench_function("table/nim", |bencher| {
        let (n, columns) = ("1..100000".parse().unwrap(), Column::list("value").unwrap());
        let table = Table::new("nim", "{n}", n, None, columns).unwrap();
        bencher.iter(|| {
            let mut writer = TableWriter::for_table(&table, TableFormat::Text, Style::new());
            let periods = table.run(&Settings::new(), |row| writer.push_row(row));
            let periods = periods.unwrap();
            assert_eq!(periods[0].length(), 1);
            writer.finish(&periods, &mut io::sink()).unwrap()
        });
    });
    group.finish();
}

criterion_group!(benches, output);
criterion_main!(benches);
