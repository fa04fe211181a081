//! Integers of any size in JSON.

use num_bigint::BigUint;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// A count that serialises as an integer, with all its digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Count(pub(super) BigUint);

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match u64::try_from(&self.0) {
            Ok(count) => serializer.serialize_u64(count),
            Err(_) => RawValue::from_string(self.0.to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
        }
    }
}
