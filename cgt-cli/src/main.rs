//! The `cgt-cli` program.

fn main() {}
