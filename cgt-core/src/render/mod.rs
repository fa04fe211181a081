//! Pictures of positions and values.

mod layout;
mod terminal;
mod words;

pub use terminal::Terminal;
