//! An answer, to show and to copy.

use cgt_core::expression::Answer;
use cgt_core::loopy::LoopyValue;
use cgt_core::notation::Notation;
use cgt_core::report::{self, Style};
use cgt_core::{Result, Store};
use serde::Serialize;
use serde_json::{Value as Json, json};

/// How the page shows values.
pub(crate) fn style() -> Style {
    Style::new().notation(Notation::Unicode)
}

#[derive(Serialize)]
pub(crate) struct Written {
    /// This is cut short, with a note, if it is too long.
    shown: String,
    /// A value that is too long, or a list with one, has neither text.
    text: Option<String>,
    latex: Option<String>,
}

impl Written {
    pub(crate) fn new(answer: &Answer<'_>, store: &Store) -> Result<Self> {
        let is_whole = match json!(report::Answer::new(answer, Style::new())?) {
            Json::Array(members) => !members.contains(&Json::Null),
            other => !other.is_null(),
        };
        let whole = |notation| {
            let text = || {
                Style::new()
                    .notation(notation)
                    .full(true)
                    .answer(answer, store)
            };
            is_whole.then(text).transpose()
        };
        Ok(Self {
            shown: style().answer(answer, store)?,
            text: whole(Notation::Ascii)?,
            latex: whole(Notation::Latex)?,
        })
    }

    pub(crate) fn of_value(value: &LoopyValue, store: &Store) -> Result<Self> {
        Self::new(&Answer::of_loopy(value.clone(), store)?, store)
    }
}
