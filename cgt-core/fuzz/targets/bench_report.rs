//! A saved run of `cgt-bench`, which is also used as a baseline.

#![no_main]

// The reader is private to cgt-bench, so this target compiles it and the modules that use it.
#[allow(dead_code)]
#[path = "../../../cgt-bench/src"]
mod bench {
    pub mod compare;
    pub mod ladder;
    pub mod page;
    pub mod report;
    pub mod tables;
}

use bench::{compare, ladder, report, tables};
use cgt_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    let load = |json: &[u8]| {
        std::fs::write(&file, json).unwrap();
        report::Report::load(file.path())
    };
    let Some(saved) = accepted(load(json)) else {
        return;
    };
    let again = load(saved.to_json().unwrap().as_bytes()).unwrap();
    let csv = |report| tables::csv(report).unwrap();
    assert_eq!(csv(&again), csv(&saved));
    if let Some(comparison) = accepted(compare::compare(&saved, &again, 0.25)) {
        assert!(comparison.table.to_text().lines().count() > 1);
    }
});
