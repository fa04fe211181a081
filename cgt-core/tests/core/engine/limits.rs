//! Limits end work with an error and leave the store usable, and depth is no limit.

use std::time::Duration;

use cgt_core::{ErrorKind, Interrupt, Limits, Store, Value};

fn switch(store: &Store, size: i32) -> Value<'_> {
    store
        .form(&[store.number(size)], &[store.number(-size)])
        .unwrap()
}

#[test]
fn each_limit_has_its_error_and_the_store_goes_on() {
    let interrupt = Interrupt::new();
    interrupt.trigger();
    for (limits, kind) in [
        (Limits::new().timeout(Duration::ZERO), ErrorKind::TimeLimit),
        (Limits::new().max_memory(1), ErrorKind::MemoryLimit),
        (Limits::new().interrupt(interrupt), ErrorKind::Interrupted),
    ] {
        let store = Store::new();
        let switches: Vec<_> = (0..18).map(|power| switch(&store, 1 << power)).collect();
        store.set_limits(limits);
        assert_eq!(store.sum(switches.clone()).unwrap_err().kind(), kind);
        assert_eq!(
            (switches[0] + switches[1]).left_stop().unwrap(),
            1.into(),
            "operators ignore limits"
        );
        store.set_limits(Limits::new());
        assert_eq!(
            store
                .sum(switches[..3].to_vec())
                .unwrap()
                .left_stop()
                .unwrap(),
            3.into()
        );
    }
}

#[test]
fn depth_is_not_bounded_by_the_native_stack() {
    let work = || {
        let store = Store::new();
        let mut deep = switch(&store, 1);
        for level in 2..50_000 {
            deep = store.form(&[store.number(level)], &[deep]).unwrap();
        }
        assert_eq!(deep.birthday().unwrap(), 50_000_u32.into());
        let shifted = deep + store.number(1);
        assert!(shifted > deep);
        assert_eq!(store.import(&shifted.to_dag().unwrap()).unwrap(), shifted);
    };
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
#[should_panic(expected = "different stores")]
fn values_of_different_stores_do_not_mix() {
    let (one, other) = (Store::new(), Store::new());
    let _ = one.number(1) + other.number(1);
}
