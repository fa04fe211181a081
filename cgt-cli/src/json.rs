//! JSON objects that may hold integers of any size, which `serde_json` cannot write.

use std::fmt::{self, Display};

use serde_json::Value as Json;

/// An object that keeps its members in order, and prints on one line.
#[derive(Default)]
pub(crate) struct Object {
    members: Vec<String>,
}

impl Object {
    pub(crate) fn insert(&mut self, key: &str, value: impl Into<Json>) {
        self.insert_written(key, value.into());
    }

    /// Adds a member whose `Display` is JSON, as that of a big integer is.
    pub(crate) fn insert_written(&mut self, key: &str, value: impl Display) {
        self.members.push(format!("{}:{value}", Json::from(key)));
    }
}

impl Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("{")?;
        for (index, member) in self.members.iter().enumerate() {
            write!(f, "{}{member}", if index == 0 { "" } else { "," })?;
        }
        f.write_str("}")
    }
}
