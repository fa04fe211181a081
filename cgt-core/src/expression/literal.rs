//! The values that have a notation of their own.

use crate::notation::{Atom, Ups};
use crate::{NumberUpStar, Result, Store, Value};

pub(super) fn atom<'s>(store: &'s Store, atom: &Atom) -> Result<Value<'s>> {
    let rest = |ups| store.number_up_star(NumberUpStar::new(atom.number.clone(), ups, atom.nimber));
    let (n, uptimal) = match atom.ups {
        Ups::Times(ups) => return Ok(rest(ups)),
        Ups::Series(n) => (n, series(store, n.unsigned_abs(), false)?),
        Ups::Power(n) => {
            let starred = series(store, n.unsigned_abs() - 1, true)?;
            (n, store.form(&[store.zero()], &[-starred])?)
        }
        _ => unreachable!("a loopy atom is evaluated as a graph"),
    };
    rest(0).try_add(if n < 0 { -uptimal } else { uptimal })
}

/// `^[n]` is `{^[n-1] | *}`, and `^[n]*` is `{0, ^[n-1]* | 0}`.
fn series(store: &Store, n: u64, starred: bool) -> Result<Value<'_>> {
    let (zero, star) = (store.zero(), store.nimber(1));
    if starred {
        (0..n).try_fold(star, |below, _| store.form(&[zero, below], &[zero]))
    } else {
        (0..n).try_fold(zero, |below, _| store.form(&[below], &[star]))
    }
}

/// `Tiny(G)` is `{0 || 0 | -G}`.
pub(super) fn tiny(subscript: Value<'_>) -> Result<Value<'_>> {
    let store = subscript.store();
    let threat = store.form(&[store.zero()], &[-subscript])?;
    store.form(&[store.zero()], &[threat])
}
