//! One part of a sum: reading it, drawing it and editing it.

use cgt_core::diagram::Diagram;
use cgt_core::expression::Scope;
use cgt_core::registry::{Position, Sum};
use cgt_core::report::read_sum;
use cgt_core::{Error, Result, Session};
use serde::Deserialize;

use crate::fault::Reply;
use crate::message::found;

/// A sum is typed and drawn part by part, so a link may not ask for a page without end.
const MAX_PARTS: usize = 24;

#[derive(Deserialize)]
pub(crate) struct Part {
    game: String,
    position: String,
}

impl Part {
    fn read(&self, session: &Session, note: impl FnMut(&str)) -> Result<Position> {
        let words = [&self.game, &self.position];
        let sum = session.call(|solver| read_sum(words, &Scope::new(solver), note))?;
        Ok(sum.parts()[0].clone())
    }

    /// The picture, with the tools that edit it and any notes on how the text was read.
    pub(crate) fn editor(&self, session: &Session) -> Reply {
        let mut notes = Vec::new();
        let position = self.read(session, |note| notes.push(note.to_owned()))?;
        let diagram = Diagram::new(&position, position.picture())?;
        found!("tools": diagram.tools(), "diagram": diagram, "notes": notes);
        Ok(())
    }
}

pub(crate) fn sum(parts: &[Part], session: &Session) -> Result<Sum> {
    if parts.len() > MAX_PARTS {
        return Err(Error::too_large(format!(
            "a sum may have {MAX_PARTS} parts here"
        )));
    }
    let read = |(part, number): (&Part, usize)| match part.read(session, |_| {}) {
        Err(error) if parts.len() > 1 => Err(error.with_context(format_args!("part {number}"))),
        position => position,
    };
    parts
        .iter()
        .zip(1..)
        .map(read)
        .collect::<Result<_>>()
        .map(Sum::new)
}

#[derive(Deserialize)]
pub(crate) struct Edit {
    part: Part,
    tool: String,
    clicks: Vec<usize>,
}

impl Edit {
    pub(crate) fn answer(&self, session: &Session) -> Reply {
        let position = self.part.read(session, |_| {})?;
        let edited = Diagram::new(&position, position.picture())?.edit(&self.tool, &self.clicks)?;
        found!("position": edited.to_string());
        Ok(())
    }
}
