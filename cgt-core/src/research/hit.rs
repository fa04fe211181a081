//! What a search finds, in a form that needs no store.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::within_size;
use crate::loopy::{LoopyValue, Stored};
use crate::notation::{LONG_VALUE, Notation};
use crate::{Dag, Dyadic, Result, Store, Value};

/// A value outside any store. Two are equal exactly when the values are, unless a side equals no stopper.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum StoredValue {
    Ascii(Arc<str>),
    /// A value that is too long to print.
    Dag(Arc<Dag>),
    /// A loopy one that is too long to print.
    Loopy(Arc<Stored>),
}

impl StoredValue {
    pub(super) fn new(value: Value<'_>) -> Result<Self> {
        let printed = value.printed(Notation::Ascii)?;
        if printed.fits(LONG_VALUE) {
            return Ok(Self::Ascii(printed.whole()?.into()));
        }
        Ok(Self::Dag(value.to_dag()?.into()))
    }

    pub(super) fn of_loopy(value: &LoopyValue) -> Result<Self> {
        value.with_store(|store| {
            if let Some(short) = value.as_short() {
                return Self::new(short.in_store(store)?);
            }
            match within_size(value.printed(Notation::Ascii, store))? {
                Some(printed) if printed.fits(LONG_VALUE) => {
                    Ok(Self::Ascii(printed.whole()?.into()))
                }
                _ => Ok(Self::Loopy(Stored::new(value, store)?.into())),
            }
        })
    }

    /// A text that no other value has.
    pub(super) fn key(&self) -> Arc<str> {
        match self {
            Self::Ascii(text) => text.clone(),
            Self::Dag(dag) => serde_json::to_string(&**dag)
                .expect("a DAG has no map")
                .into(),
            Self::Loopy(value) => serde_json::to_string(&**value)
                .expect("a graph has no map")
                .into(),
        }
    }

    /// About how much memory this takes.
    pub(super) fn bytes(&self) -> usize {
        // The nodes of a DAG take a few times as much as their JSON.
        self.key().len() * if matches!(self, Self::Ascii(_)) { 1 } else { 4 }
    }
}

/// A position that a search found.
///
/// Through serde it is the line that a result file has for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Line", into = "Line")]
pub struct Hit {
    pub(super) position: String,
    pub(super) value: StoredValue,
    pub(super) score: Option<Dyadic>,
    /// How big the position is, by its family's measure.
    pub(super) weight: u64,
    /// The number of the draw that found it, or of its line in a list, from 0.
    pub(super) index: u64,
    /// The text of that line.
    pub(super) input: Option<String>,
}

impl Hit {
    /// The text of the position.
    pub fn position(&self) -> &str {
        &self.position
    }

    /// The number of the line, from 1, if the position came from a list.
    pub fn line(&self) -> Option<u64> {
        self.input.as_ref().and(self.index.checked_add(1))
    }

    /// That line as it was written, without the white space round it.
    pub fn input(&self) -> Option<&str> {
        self.input.as_deref()
    }

    /// The value in ASCII notation, unless it is too long to print.
    pub fn value_text(&self) -> Option<&str> {
        match &self.value {
            StoredValue::Ascii(text) => Some(text),
            StoredValue::Dag(_) | StoredValue::Loopy(_) => None,
        }
    }

    /// The value, however long, in a store of your choice.
    ///
    /// # Errors
    ///
    /// The value is not a short one, or the store reaches a limit.
    pub fn value<'s>(&self, store: &'s Store) -> Result<Value<'s>> {
        self.loopy_value(store)?.short_for("this", store)
    }

    /// As [`value`](Self::value), for a game that may loop.
    pub fn loopy_value(&self, store: &Store) -> Result<LoopyValue> {
        match &self.value {
            StoredValue::Ascii(text) => store.parse_loopy(text),
            StoredValue::Dag(dag) => store.import(dag).map(LoopyValue::from),
            StoredValue::Loopy(value) => value.value(store),
        }
    }

    /// The number that the query maximises, if it maximises one.
    pub fn score(&self) -> Option<&Dyadic> {
        self.score.as_ref()
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    position: String,
    value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dag: Option<Dag>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loopy: Option<Stored>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Dyadic>,
    weight: u64,
    index: u64,
}

impl From<Hit> for Line {
    fn from(hit: Hit) -> Self {
        let line = hit.line();
        let (value, dag, loopy) = match hit.value {
            StoredValue::Ascii(text) => (Some(text.to_string()), None, None),
            StoredValue::Dag(dag) => (None, Some(Arc::unwrap_or_clone(dag)), None),
            StoredValue::Loopy(value) => (None, None, Some(Arc::unwrap_or_clone(value))),
        };
        Self {
            line,
            input: hit.input,
            position: hit.position,
            value,
            dag,
            loopy,
            score: hit.score,
            weight: hit.weight,
            index: hit.index,
        }
    }
}

impl TryFrom<Line> for Hit {
    type Error = &'static str;

    fn try_from(line: Line) -> std::result::Result<Self, Self::Error> {
        let value = match (line.value, line.dag, line.loopy) {
            (Some(text), None, None) => StoredValue::Ascii(text.into()),
            (None, Some(dag), None) => StoredValue::Dag(dag.into()),
            (None, None, Some(value)) => StoredValue::Loopy(value.into()),
            _ => return Err("a hit has either a value or a DAG"),
        };
        let hit = Self {
            position: line.position,
            value,
            score: line.score,
            weight: line.weight,
            index: line.index,
            input: line.input,
        };
        if hit.line() != line.line {
            return Err("the line of a hit is not that of its index");
        }
        Ok(hit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_too_long_to_print_is_kept_as_a_dag() {
        let (store, other) = (Store::new(), Store::new());
        let value = StoredValue::new(store.parse("heat(*10, 1)").unwrap()).unwrap();
        let hit = Hit {
            position: "x".into(),
            value,
            score: None,
            weight: 1,
            index: 2,
            input: None,
        };
        let line = serde_json::to_string(&hit).unwrap();
        assert!(line.starts_with(r#"{"position":"x","value":null,"dag":"#));

        let read: Hit = serde_json::from_str(&line).unwrap();
        assert_eq!(
            read.value(&other).unwrap(),
            other.parse("heat(*10, 1)").unwrap()
        );
        assert_eq!(read, hit);
    }

    #[test]
    fn a_long_stopper_is_kept_in_one_way_however_it_arose() {
        let texts = [
            "{{on|heat(*10, 1)}, {30|over} || {over|off}, {under|-30}}",
            "-{{30|over}, {on|under} || {under|-30}, {heat(*10, 1)|off}}",
        ];
        let [first, second] = texts
            .map(|text| StoredValue::of_loopy(&Store::new().parse_loopy(text).unwrap()).unwrap());
        assert_eq!(first, second);
        let StoredValue::Loopy(stored) = first else {
            panic!("{first:?} is short enough to print");
        };
        let store = Store::new();
        assert_eq!(stored.value(&store), store.parse_loopy(texts[0]));
    }
}
