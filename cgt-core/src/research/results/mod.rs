//! Result files: JSON Lines with a header, hits and progress marks.

mod merge;
mod reader;
mod record;
mod writer;

pub use merge::Merge;
pub(super) use reader::Saved;
pub(super) use record::Header;
pub use writer::Destination;
pub(super) use writer::{BATCH, Writer, deliver};
