//! An error, as the page shows it.

use cgt_core::{Error, ErrorKind};
use serde::Serialize;

/// How a question ends. Its answer has been posted on the way.
pub(crate) type Reply = Result<(), Fault>;

#[derive(Serialize)]
pub(crate) struct Fault(Box<Details>);

#[derive(Serialize)]
struct Details {
    #[serde(skip)]
    kind: ErrorKind,
    message: String,
    hint: Option<String>,
    /// The text before the place that is at fault, at it, and after it.
    place: Option<[String; 3]>,
    is_out_of_memory: bool,
}

impl Fault {
    pub(crate) fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub(crate) fn out_of_memory(mebibytes: u32) -> Self {
        Self(Box::new(Details {
            kind: ErrorKind::MemoryLimit,
            message: format!("the memory limit of {mebibytes} MiB was reached"),
            hint: Some("try a smaller position, or raise the limit at the foot of the page".into()),
            place: None,
            is_out_of_memory: true,
        }))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let place = error.text().zip(error.span()).and_then(|(text, span)| {
            let pieces = [
                text.get(..span.start)?,
                text.get(span.clone())?,
                text.get(span.end..)?,
            ];
            Some(pieces.map(String::from))
        });
        Self(Box::new(Details {
            kind: error.kind(),
            message: error.message().into(),
            hint: error.hint().map(String::from),
            place,
            is_out_of_memory: false,
        }))
    }
}
