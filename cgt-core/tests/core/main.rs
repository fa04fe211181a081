//! The tests of the public interface. They are one program, since each program is linked apart.

mod engine;
mod layers;
mod plugin;
mod session;
