//! Values that borrow nothing.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::handle::or_panic;
use super::{Contents, Dag, Id, Store, Value};
use crate::error::Result;
use crate::fingerprint::Fingerprint;
use crate::limits::Limits;
use crate::player::Player;

/// A [`Value`] with no lifetime, to keep in a struct or send to another thread.
///
/// It is cheap to clone, and keeps the values of its [`Session`](crate::Session) or [`Store`] alive.
/// Values of different sessions can be compared and added too, at the cost of copying one.
///
/// ```
/// use cgt_core::Session;
///
/// let session = Session::new();
/// let (up, star) = (session.parse("^")?, session.parse("*")?);
/// assert_eq!((&up + &up + &star).to_string(), "^^*");
/// assert_eq!(up.with(|up| up.birthday())?, 2_u32.into());
/// assert_eq!(up, Session::new().parse("{0|*}")?);
/// # Ok::<(), cgt_core::Error>(())
/// ```
///
/// # Limits and panics
///
/// As on a `Value`, the operators ignore the time and memory limits, and panic at a size limit. For
/// work under limits, use [`in_store`](Self::in_store) in a [call](crate::Session::call).
#[derive(Clone)]
pub struct OwnedValue {
    contents: Arc<Contents>,
    id: Id,
}

impl OwnedValue {
    /// Lends this as a [`Value`], which has all the methods, with no limit on time or memory.
    pub fn with<T>(&self, look: impl FnOnce(Value<'_>) -> T) -> T {
        let unlimited = Limits::new().own_memory_only(true).max_memory(u64::MAX);
        look(Store::over(Arc::clone(&self.contents), unlimited).value(self.id))
    }

    /// This value in `store`, under the limits of that store. It is copied only if it comes from
    /// another session or store.
    pub fn in_store<'s>(&self, store: &'s Store) -> Result<Value<'s>> {
        match Arc::ptr_eq(&self.contents, &store.contents) {
            true => Ok(store.value(self.id)),
            false => self.with(|value| store.copy(value)),
        }
    }

    fn with_both<T>(&self, other: &Self, look: impl for<'s> FnOnce([Value<'s>; 2]) -> T) -> T {
        self.with(|value| look([value, or_panic(other.in_store(value.store))]))
    }
}

impl Store {
    /// A value of another store. Its followers are remembered, so that they cost nothing next time.
    fn copy(&self, value: Value<'_>) -> Result<Value<'_>> {
        struct Copied;
        if let Some(closed) = value.as_number_up_star() {
            return Ok(self.value(self.closed(closed)));
        }
        let copy = self.memo::<Copied, _, _>((value.store.contents.serial, value.id), || {
            let side = |player| -> Result<Vec<Value<'_>>> {
                let options = value.options(player)?.into_iter();
                options.map(|option| self.copy(option)).collect()
            };
            Ok(self.form(&side(Player::Left)?, &side(Player::Right)?)?.id)
        });
        copy.map(|id| self.value(id))
    }

    /// The same in every store. It does not recurse, since hashing has no way to fail.
    fn fingerprint(&self, id: Id) -> Fingerprint {
        let Contents { arena, memos, .. } = &*self.contents;
        let known = |id| match self.closed_form(id) {
            Some(closed) => Some(Fingerprint::of(closed)),
            None => memos.with::<Fingerprint, _, _, _>(&id, |table| table.get(&id).copied()),
        };
        let mut waiting = Vec::new();
        loop {
            let next = waiting.pop().unwrap_or(id);
            match known(next) {
                Some(fingerprint) if next == id => return fingerprint,
                Some(_) => continue,
                None => waiting.push(next),
            }
            let before = waiting.len();
            let sides = [next, -next].map(|side| {
                let mut sum = Fingerprint::default();
                for option in arena.record(side).lefts() {
                    match known(option) {
                        Some(fingerprint) => sum += fingerprint,
                        None => waiting.push(option),
                    }
                }
                sum
            });
            if waiting.len() == before {
                let fingerprint = Fingerprint::of(&sides);
                memos.with::<Fingerprint, _, _, _>(&next, |table| table.insert(next, fingerprint));
            }
        }
    }
}

impl From<Value<'_>> for OwnedValue {
    fn from(value: Value<'_>) -> Self {
        Self {
            contents: Arc::clone(&value.store.contents),
            id: value.id,
        }
    }
}

impl PartialEq for OwnedValue {
    fn eq(&self, other: &Self) -> bool {
        if Arc::ptr_eq(&self.contents, &other.contents) {
            return self.id == other.id;
        }
        // The fingerprints spare copying a value that differs.
        Fingerprint::of(self) == Fingerprint::of(other) && self.with_both(other, |[a, b]| a == b)
    }
}

impl Eq for OwnedValue {}

impl Hash for OwnedValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.with(|value| value.store.fingerprint(value.id))
            .hash(state);
    }
}

impl PartialOrd for OwnedValue {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.with_both(other, |[a, b]| a.partial_cmp(&b))
    }
}

impl Neg for OwnedValue {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            id: -self.id,
            ..self
        }
    }
}

impl Neg for &OwnedValue {
    type Output = OwnedValue;

    fn neg(self) -> OwnedValue {
        -self.clone()
    }
}

macro_rules! operators {
    ($($left:ty, $right:ty;)*) => {$(
        impl Add<$right> for $left {
            type Output = OwnedValue;

            fn add(self, other: $right) -> OwnedValue {
                self.with_both(&other, |[a, b]| (a + b).into())
            }
        }

        impl Sub<$right> for $left {
            type Output = OwnedValue;

            fn sub(self, other: $right) -> OwnedValue {
                self.with_both(&other, |[a, b]| (a - b).into())
            }
        }
    )*};
}
operators! {
    OwnedValue, OwnedValue;
    OwnedValue, &OwnedValue;
    &OwnedValue, OwnedValue;
    &OwnedValue, &OwnedValue;
}

/// As for a [`Value`].
impl fmt::Display for OwnedValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with(|value| fmt::Display::fmt(&value, f))
    }
}

impl fmt::Debug for OwnedValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// Serialises as its [`Dag`].
impl Serialize for OwnedValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with(|value| value.serialize(serializer))
    }
}

/// Reads a [`Dag`] into a store of its own. To read many values, [import](Store::import) their DAGs
/// into one store.
impl<'de> Deserialize<'de> for OwnedValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (dag, store) = (Dag::deserialize(deserializer)?, Store::new());
        store.import(&dag).map(Self::from).map_err(D::Error::custom)
    }
}
