//! Pictures of positions and values: in a terminal, and as SVG, TikZ and HTML.
//!
//! A game describes a position once, as a [`Picture`](crate::game::Picture). [`Terminal`] draws
//! that in character cells. [`Drawing`] collects figures of positions, options, thermographs, trees
//! and censuses, and writes them in any [`Format`].
//!
//! Colour is never the only cue. Left's lines are solid, Right's are double and those of either
//! player are dashed; Left's pieces are solid and Right's are hollow.

mod choice;
pub(crate) mod clickable;
mod drawing;
mod figure;
mod format;
pub(crate) mod inline;
mod layout;
mod plot;
mod position;
mod scene;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

pub use choice::FigureKind;
pub use drawing::Drawing;
#[doc(hidden)]
pub use format::tikz::latex_text;
pub use format::{Format, Rendering};
pub use plot::Plot;
pub use terminal::Terminal;
