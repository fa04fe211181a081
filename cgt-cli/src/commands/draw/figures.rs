//! The flags of `draw` that choose its figures.

use std::path::Path;

use cgt_core::expression::Expression;
use cgt_core::registry::Sum;
use cgt_core::render::{Drawing, FigureKind, Format};
use cgt_core::{Error, ErrorKind, Result, registry};

use crate::context::Context;
use crate::{input, operands};

#[derive(clap::Args)]
pub(super) struct Figures {
    /// Draw the position with its value [the default when no other figure is asked for]
    #[arg(long)]
    position: bool,

    /// Draw the position and every move, with the value that it leaves and whether it wins
    #[arg(long)]
    options: bool,

    /// Draw the thermograph
    #[arg(long)]
    thermograph: bool,

    /// Draw the thermograph with the scaffold of each option
    #[arg(long)]
    scaffolds: bool,

    /// Draw the thermographs of the parts on one pair of axes, in place of that of their sum
    #[arg(long, conflicts_with = "scaffolds")]
    overlay: bool,

    /// Draw the tree of the canonical form, or the graph of a loopy value
    #[arg(long)]
    tree: bool,

    /// For `value FORM`, draw the tree of the form as it is written, before reduction
    #[arg(long)]
    as_written: bool,

    /// Draw the position alone, without solving it
    #[arg(
        long,
        conflicts_with_all = ["options", "thermograph", "scaffolds", "overlay", "tree", "as_written"]
    )]
    no_value: bool,

    /// Draw the diagram alone, with no value, caption or notes
    #[arg(long)]
    bare: bool,
}

impl Figures {
    pub(super) fn draw(
        &self,
        words: &[String],
        format: Format,
        context: &Context,
    ) -> Result<Drawing> {
        let (sum, written) = match self.as_written {
            true => read_form(words, context).map(|(sum, form)| (sum, Some(form)))?,
            false => (operands::read_sum(words, context)?, None),
        };
        // Nothing has looked at the limits while a huge position was read.
        context.store().check()?;
        if !(self.no_value || self.bare || self.overlay) {
            context
                .working(|| sum.loopy_value(context.solver()))
                .map_err(|error| match error.kind() {
                    ErrorKind::Input | ErrorKind::Rules => error,
                    _ => error.with_hint("--no-value draws the position without solving it"),
                })?;
        }
        // The report has all the other figures.
        let is_special =
            self.no_value || self.bare || self.scaffolds || self.overlay || self.as_written;
        let compose = || match format {
            Format::Html if !is_special => Drawing::report(&sum, context.solver()),
            _ => self.compose(&sum, written.as_ref(), context),
        };
        context.in_time(|| context.working(compose))
    }

    fn compose(
        &self,
        sum: &Sum,
        written: Option<&Expression>,
        context: &Context,
    ) -> Result<Drawing> {
        let flags = [
            (self.no_value, FigureKind::Parts),
            (self.position, FigureKind::Position),
            (self.options, FigureKind::Options),
            (self.thermograph, FigureKind::Thermograph),
            (self.scaffolds, FigureKind::Scaffolds),
            (self.overlay, FigureKind::Overlay),
            (self.tree, FigureKind::Tree),
        ];
        let kinds = Vec::from_iter(
            flags
                .into_iter()
                .filter_map(|(flag, kind)| flag.then_some(kind)),
        );
        let mut drawing = Drawing::new(sum.to_string()).bare(self.bare);
        if let Some(form) = written {
            drawing.as_written(form, &context.scope())?;
        }
        if written.is_none() || !kinds.is_empty() {
            drawing.figures(sum, &kinds, context.solver())?;
        }
        Ok(drawing)
    }
}

/// Reads `value FORM`, both as a sum and as it is written.
fn read_form(words: &[String], context: &Context) -> Result<(Sum, Expression)> {
    let (game, word) = match words {
        [game, word] if registry::find(game)?.is_value() => (game, word),
        _ => {
            return Err(Error::input("--as-written draws one form").with_hint(
                "write it like `draw value '{0,1|2}' --as-written`; --options draws the moves of a position",
            ));
        }
    };
    // Standard input can be read only once.
    let text = match word.strip_prefix('@') {
        Some(path) => input::read_position_file(Path::new(path))?,
        None => word.clone(),
    };
    let form = Expression::parse(&text)?;
    Ok((operands::read_sum(&[game.clone(), text], context)?, form))
}
