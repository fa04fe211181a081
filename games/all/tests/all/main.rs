//! The tests that need every game. They are one program, since each program is linked apart.

mod couples;
mod diagrams;
mod linked;
mod methods;
mod misere;
mod short_games;
mod sums;
mod trees;
