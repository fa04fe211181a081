//! A checkpoint, as it is and with its checksums mended.

#![no_main]

use std::path::Path;

use cgt_core::checkpoint::Checkpoint;
use cgt_core::registry::Sum;
use cgt_core::winner::Search;
use cgt_core::{Outcome, Result, Solver, Store};
use cgt_fuzz::{accepted, limits, must_hold};
use serde_json::Value as Json;

/// Gives each batch its checksum, or the fuzzer would never get past one.
fn with_checksums(file: &[u8]) -> Option<String> {
    let mut lines = str::from_utf8(file).ok()?.lines();
    let mut text = format!("{}\n", lines.next()?);
    let header: Json = serde_json::from_str(&text).ok()?;
    for line in lines {
        let mut line: Json = serde_json::from_str(line).ok()?;
        let covered = format!("{}{}", header["rules"].as_str()?, line.get("batch")?);
        line["checksum"] =
            format!("{:016x}", xxhash_rust::xxh3::xxh3_64(covered.as_bytes())).into();
        text += &format!("{line}\n");
    }
    Some(text)
}

fn outcome(path: &Path, sum: &Sum, solver: &Solver<'_>) -> Result<Outcome> {
    let mut search = Search::new(solver);
    Checkpoint::attach(path, sum, &mut search)?;
    sum.outcome(&search)
}

/// Mended checksums can vouch for a false result. Otherwise the answer must be the true one.
fn check(file: &[u8], is_mended: bool) {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
    std::fs::write(&first, file).unwrap();
    if let Some(merged) = accepted(Checkpoint::merge(&[&first], &second, limits())) {
        must_hold(|| {
            let again = Checkpoint::merge(&[&second], &second, limits())?;
            assert_eq!(
                (again.results(), again.damaged_lines()),
                (merged.results(), 0)
            );
            Ok(())
        });
    }
    let header = file.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let position = serde_json::from_slice::<Json>(header).map(|header| header["position"].clone());
    let Ok(sum) = position.and_then(serde_json::from_value::<Sum>) else {
        return;
    };
    let store = Store::with_limits(limits());
    let solver = Solver::new(&store).threads(1);
    if let (Some(found), false) = (accepted(outcome(&first, &sum, &solver)), is_mended) {
        must_hold(|| {
            assert_eq!(found, sum.value(&solver)?.outcome()?);
            Ok(())
        });
    }
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    check(file, false);
    if let Some(mended) = with_checksums(file).filter(|mended| mended.as_bytes() != file) {
        check(mended.as_bytes(), true);
    }
});
