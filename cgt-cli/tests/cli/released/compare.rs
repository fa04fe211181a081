//! Whether a script that read one JSON document can read another.

use std::mem::discriminant;

use serde::Deserialize;
use serde_json::{Value as Json, json};

/// What may differ from the release, besides new keys. A key is named alone, at whatever depth.
#[derive(Default, Deserialize)]
pub struct Latitude {
    /// The keys that keep only their type.
    varies: Vec<String>,
    /// The keys whose lists may gain entries. The whole document has the empty key.
    grows: Vec<String>,
}

impl Latitude {
    pub fn varying(key: &str) -> Self {
        Self {
            varies: vec![key.into()],
            ..Self::default()
        }
    }

    pub fn compare_lines(&self, old: &[Json], new: &[Json]) -> Result<(), String> {
        if old.len() != new.len() {
            let (old, new) = (old.len(), new.len());
            return Err(format!("there were {old} lines and are {new}"));
        }
        let mut pairs = (1..).zip(old.iter().zip(new));
        pairs.try_for_each(|(line, (old, new))| {
            self.compare(&format!("line {line}: "), "", old, new)
        })
    }

    fn compare(&self, path: &str, key: &str, old: &Json, new: &Json) -> Result<(), String> {
        let among = |keys: &[String]| keys.iter().any(|listed| listed == key);
        let same_type = discriminant(old) == discriminant(new) && old.is_f64() == new.is_f64();
        match (old, new) {
            (Json::Object(old), Json::Object(new)) => old.iter().try_for_each(|(key, old)| {
                let path = format!("{path}.{key}");
                let new = new.get(key).ok_or(format!("{path} is gone"))?;
                self.compare(&path, key, old, new)
            }),
            (Json::Array(old), Json::Array(new)) if among(&self.varies) => {
                let mut pairs = old.iter().zip(new);
                pairs.try_for_each(|(old, new)| self.compare(&format!("{path}[]"), key, old, new))
            }
            (Json::Array(old), Json::Array(new)) if among(&self.grows) => {
                let is_kept = |old| {
                    new.iter()
                        .any(|new| self.compare("", "[]", old, new).is_ok())
                };
                match old.iter().find(|old| !is_kept(old)) {
                    Some(lost) => Err(format!("{path} has nothing like {lost}")),
                    None => Ok(()),
                }
            }
            (Json::Array(old), Json::Array(new)) if old.len() == new.len() => {
                let mut pairs = old.iter().zip(new).enumerate();
                pairs.try_for_each(|(index, (old, new))| {
                    self.compare(&format!("{path}[{index}]"), "[]", old, new)
                })
            }
            _ if old == new || (same_type && among(&self.varies)) => Ok(()),
            _ => Err(format!("{path} was {old} and is {new}")),
        }
    }
}

#[test]
fn only_additions_and_the_named_differences_pass() {
    let latitude = Latitude {
        varies: vec!["nodes".into()],
        grows: vec!["games".into()],
    };
    let old = json!({"nodes": 1, "games": ["a"], "moves": [{"part": 1}], "mean": null});
    let passes = |key: &str, value: Json| {
        let mut new = old.clone();
        new[key] = value;
        latitude.compare("", "", &old, &new).is_ok()
    };
    assert!(passes("nodes", json!(2)) && passes("games", json!(["b", "a"])));
    assert!(passes("added", json!(0)) && passes("moves", json!([{"part": 1, "added": 0}])));
    for (key, value) in [
        ("nodes", json!("1")),
        ("nodes", json!(1.5)),
        ("games", json!(["b"])),
        ("moves", json!([{"part": 2}])),
        ("moves", json!([{"index": 1}])),
        ("moves", json!([{"part": 1}, {"part": 1}])),
        ("mean", json!("0")),
    ] {
        assert!(!passes(key, value.clone()), "{key}: {value}");
    }
}
