//! Links every bundled game into a program.
//!
//! The linker drops a crate that nothing names, and its registration with it. One line brings all
//! the games into the registry:
//!
//! ```
//! use cgt_games as _;
//! ```

/// Runs the programs of the manual's page on the library.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;

pub use cgt_amazons as amazons;
pub use cgt_arc_kayles as arc_kayles;
pub use cgt_clobber as clobber;
pub use cgt_col as col;
pub use cgt_cram as cram;
pub use cgt_domineering as domineering;
pub use cgt_fox_and_geese as fox_and_geese;
pub use cgt_grundy as grundy;
pub use cgt_hackenbush as hackenbush;
pub use cgt_konane as konane;
pub use cgt_nim as nim;
pub use cgt_node_kayles as node_kayles;
pub use cgt_nogo as nogo;
pub use cgt_octal as octal;
pub use cgt_partizan_subtraction as partizan_subtraction;
pub use cgt_rewrite as rewrite;
pub use cgt_snort as snort;
pub use cgt_subtraction as subtraction;
pub use cgt_toads_and_frogs as toads_and_frogs;
pub use cgt_toppling_dominoes as toppling_dominoes;
pub use cgt_wythoff as wythoff;
