//! A value, a loopy value or a misère form, as it is stored.

#![no_main]

use cgt_core::loopy::LoopyValue;
use cgt_core::misere::Form;
use cgt_core::{Dag, Store};
use cgt_fuzz::{accepted, check_form, check_loopy, check_value, limits, must_hold};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let store = Store::with_limits(limits());
    if let Ok(dag) = serde_json::from_slice::<Dag>(json)
        && let Some(value) = accepted(store.import(&dag))
    {
        must_hold(|| check_value(value, &store));
    }
    if let Ok(value) = serde_json::from_slice::<LoopyValue>(json) {
        must_hold(|| check_loopy(&value, &store));
    }
    if let Ok(form) = serde_json::from_slice::<Form>(json) {
        must_hold(|| check_form(&form, &store));
    }
});
