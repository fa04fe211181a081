//! The tests that need every game. They are one program, since each program is linked apart.

mod linked;
mod sums;
