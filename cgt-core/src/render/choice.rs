//! The figures of a sum that a user can ask for by name.

use super::drawing::Drawing;
use super::figure::thermograph::overlay;
use super::scene::Detail;
use crate::error::within_size;
use crate::registry::Sum;
use crate::{Result, Solver};

const THERMOGRAPH: &str = "a thermograph";

/// A figure of a sum, for [`Drawing::figures`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FigureKind {
    /// [The parts](Drawing::parts), unsolved. It takes the place of [`Position`](Self::Position).
    Parts,
    /// [The parts with their values](Drawing::sum).
    Position,
    /// The position, and [each player's moves](Drawing::options).
    Options,
    /// [The thermograph](Drawing::thermograph) of the value.
    Thermograph,
    /// The thermograph [with its scaffolds](Drawing::scaffolds), in place of the plain one.
    Scaffolds,
    /// [The thermographs](Drawing::thermographs) of the parts, in place of that of their sum.
    Overlay,
    /// The tree of the canonical form, or [the graph](Drawing::graph) of a loopy value.
    Tree,
}

impl Drawing {
    /// Adds these figures of a sum, each once, in the order in which [`FigureKind`] lists them. With none,
    /// it adds the position, or the tree of a lone value.
    pub fn figures(
        &mut self,
        sum: &Sum,
        kinds: &[FigureKind],
        solver: &Solver<'_>,
    ) -> Result<&mut Self> {
        let (has, store) = (|kind| kinds.contains(&kind), solver.store());
        // A lone value has no board, so its tree is its picture, unless that is refused.
        if kinds.is_empty()
            && matches!(sum.parts(), [part] if part.game().is_value())
            && within_size(self.graph(&sum.loopy_value(solver)?, store))?.is_some()
        {
            return Ok(self);
        }
        // Bare options begin with the position themselves.
        let heads_options = has(FigureKind::Options) && self.detail == Detail::Full;
        if has(FigureKind::Parts) {
            self.parts(sum)?;
        } else if has(FigureKind::Position) || kinds.is_empty() || heads_options {
            self.sum(sum, solver)?;
        }
        if has(FigureKind::Options) {
            self.options(sum, solver)?;
        }
        let short = || sum.loopy_value(solver)?.short_for(THERMOGRAPH, store);
        if has(FigureKind::Scaffolds) {
            self.scaffolds(short()?)?;
        } else if has(FigureKind::Thermograph) && !has(FigureKind::Overlay) {
            self.thermograph(short()?)?;
        }
        if has(FigureKind::Overlay) {
            self.overlay(sum, solver)?;
        }
        if has(FigureKind::Tree) {
            self.graph(&sum.loopy_value(solver)?, store)?;
        }
        Ok(self)
    }

    fn overlay(&mut self, sum: &Sum, solver: &Solver<'_>) -> Result<&mut Self> {
        overlay::check_count(sum.parts().len())?;
        let (mut names, mut values) = (Vec::new(), Vec::new());
        for part in sum.parts() {
            let game = part.game();
            names.push((!game.is_value()).then(|| format!("{} {part}", game.name())));
            values.push((part.loopy_value(solver)?).short_for(THERMOGRAPH, solver.store())?);
        }
        self.thermographs(&Vec::from_iter(
            names.iter().map(Option::as_deref).zip(values),
        ))
    }
}
