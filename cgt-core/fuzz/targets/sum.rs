//! A saved sum, which is the `position` of a report.

#![no_main]

use cgt_core::registry::Sum;
use cgt_fuzz::{check_sum, must_hold};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    if let Ok(sum) = serde_json::from_slice::<Sum>(json) {
        must_hold(|| check_sum(&sum));
    }
});
