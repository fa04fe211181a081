//! `--xlsx`: the rows of a table or a search, as a workbook too.

use std::path::{Path, PathBuf};

use cgt_core::notation::Notation;
use cgt_core::report::{self, Style, TableWriter};
use cgt_core::research::Period;
use cgt_core::{Error, Result};

use crate::context::Context;
use crate::output;

/// A workbook that is being filled, and its file.
pub(crate) struct Workbook {
    path: PathBuf,
    pub(crate) writer: TableWriter,
}

impl Workbook {
    /// Checks the name of the file before the work, and lets `writer` prepare for it.
    pub(crate) fn new(
        path: &Path,
        context: &Context,
        writer: impl FnOnce(Style) -> Result<TableWriter>,
    ) -> Result<Self> {
        if !(path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("xlsx")) {
            let message = format!("`{}` is not the name of a workbook", path.display());
            return Err(Error::input(message).with_hint("end the name in .xlsx"));
        }
        output::expect_file(path)?;
        // A file must not depend on whether a terminal has chosen the notation.
        let style = context.style().notation(Notation::Ascii);
        Ok(Self {
            path: path.into(),
            writer: writer(style).map_err(|error| error.with_context("--xlsx"))?,
        })
    }

    /// Writes the file. Without `periods` the run was stopped, and then it must have left a row.
    pub(crate) fn save(mut self, periods: Option<&[Period]>, context: &Context) -> Result<()> {
        let (mut bytes, name) = (Vec::new(), self.path.display());
        match periods {
            Some(periods) => self.writer.finish(periods, &mut bytes).map(drop),
            None => self.writer.abandon(&mut bytes),
        }
        .map_err(|error| Error::io(format!("cannot write {name}: {error}")))?;
        if !bytes.is_empty() {
            report::save(&self.path, bytes)?;
            context.note(format_args!("wrote {name}"));
        }
        Ok(())
    }
}
