//! The [`Game`] trait, and the building blocks that games share.

mod bound;
mod family;
pub mod graph;
mod grid;
#[doc(hidden)]
pub mod heaps;
mod hints;
mod measure;
pub(crate) mod method;
pub(crate) mod outlined;
pub(crate) mod picture;
mod rules;
mod ruleset;
mod text;
mod workload;

pub use bound::Bound;
pub use family::{Family, Periodicity, read_size};
pub use grid::{Adjacency, Cell, Direction, Grid, Legend, Symmetry};
#[doc(hidden)]
pub use grid::{Flip, bits};
#[doc(inline)]
pub use heaps::Heaps;
pub use hints::{ExhaustiveHints, NoHints, Piece, Scale, SearchHints};
pub use measure::Measure;
pub(crate) use method::Method;
pub use picture::{Edge, Picture, Tile, Vertex};
pub(crate) use rules::sealed::{LendsThreads, Sealed};
pub use rules::{Evaluate, Game, Sign};
pub use ruleset::RulesetId;
pub(crate) use text::read_with;
pub use text::{Origin, read, read_from};
pub use workload::Workload;
