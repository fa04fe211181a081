//! Where a drawing goes and how it is written, in any command that draws.

use std::path::{Path, PathBuf};

use cgt_core::render::{Drawing, Format, Rendering};
use cgt_core::{Error, Result, report};

use crate::context::Context;
use crate::output;

// The flags of every command that draws. clap would take a doc comment for that command's summary.
#[derive(clap::Args)]
pub(crate) struct Appearance {
    /// Write the TikZ picture alone, for a LaTeX document to \input
    #[arg(long)]
    pub(super) fragment: bool,

    /// Make the picture X times its usual size, from 0.05 to 20
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    scale: Option<f64>,
}

impl Appearance {
    /// The destination of a picture that is drawn only if `flag` gives a `path`.
    pub(crate) fn destination(
        &self,
        path: Option<&Path>,
        flag: &str,
    ) -> Result<Option<Destination>> {
        let given = match (path, self.fragment, self.scale) {
            (Some(path), ..) => {
                return Destination::new(Some(path), Format::from_path(path)?, self).map(Some);
            }
            (None, false, None) => return Ok(None),
            (None, true, _) => "--fragment",
            (None, false, Some(_)) => "--scale",
        };
        Err(
            Error::input(format!("{given} is for a picture, and none is asked for"))
                .with_hint(format!("add `{flag} FILE`")),
        )
    }

    fn rendering(&self, format: Format) -> Result<Rendering> {
        let rendering = Rendering::new(format).fragment(self.fragment)?;
        rendering.scale(self.scale.unwrap_or(1.0))
    }
}

/// A file, or standard output. Its flags are checked when it is made, so that a slip shows before
/// the work and not after it.
pub(crate) struct Destination {
    path: Option<PathBuf>,
    pub(super) format: Format,
    rendering: Rendering,
}

impl Destination {
    /// With no `path`, it is standard output.
    pub(super) fn new(
        path: Option<&Path>,
        format: Format,
        appearance: &Appearance,
    ) -> Result<Self> {
        let rendering = appearance.rendering(format)?;
        if let Some(path) = path {
            output::expect_file(path)?;
        }
        Ok(Self {
            path: path.map(PathBuf::from),
            format,
            rendering,
        })
    }

    /// Writes the drawing. Standard error is told of the file, and of whatever had to be left out.
    pub(crate) fn write(&self, drawing: &Drawing, context: &Context) -> Result<()> {
        let text = drawing.render_as(self.rendering)?;
        match &self.path {
            Some(path) => report::save(path, text)?,
            None => context.write(|out| out.write_all(text.as_bytes()))?,
        }
        for note in drawing.notes() {
            context.note(format_args!("note: {note}"));
        }
        if let Some(path) = &self.path {
            context.note(format_args!("wrote {}", path.display()));
        }
        Ok(())
    }
}
