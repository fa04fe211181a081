//! The cross-game report.

fn main() {}
