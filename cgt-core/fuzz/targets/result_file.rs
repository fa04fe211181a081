//! The result file of a search, as it is and with its checksums mended.

#![no_main]

use std::path::Path;

use cgt_core::research::{Destination, Hit, Merge};
use cgt_core::{Result, Store};
use cgt_fuzz::{accepted, check_value, limits, must_hold};
use serde_json::Value as Json;

/// Gives each mark the checksum of the lines above it, or the fuzzer would never get past one.
fn with_checksums(file: &[u8]) -> Option<String> {
    let (mut text, mut checksum) = (String::new(), 0xcbf2_9ce4_8422_2325_u64);
    for line in str::from_utf8(file).ok()?.lines() {
        let mut line: Json = serde_json::from_str(line).ok()?;
        for byte in line.get("progress").unwrap_or(&line).to_string().bytes() {
            checksum = (checksum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        if let Some(stated) = line.get_mut("checksum") {
            *stated = format!("{checksum:016x}").into();
        }
        text += &format!("{line}\n");
    }
    Some(text)
}

fn merge(path: &Path, out: Option<&Destination>) -> Result<Vec<Hit>> {
    let mut hits = Vec::new();
    Merge::open(&[path], limits())?.run(out, |batch| {
        hits.extend_from_slice(batch);
        Ok(())
    })?;
    Ok(hits)
}

/// A file that can be merged gives a file with the same hits.
fn check(file: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
    std::fs::write(&first, file).unwrap();
    let Some(hits) = accepted(merge(&first, Some(&Destination::New(second.clone())))) else {
        return;
    };
    let store = Store::with_limits(limits());
    must_hold(|| {
        assert_eq!(merge(&second, None)?, hits);
        let mut values = hits.iter().filter_map(|hit| accepted(hit.value(&store)));
        values.try_for_each(|value| check_value(value, &store))
    });
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    check(file);
    if let Some(mended) = with_checksums(file) {
        check(mended.as_bytes());
    }
});
