//! The search for the winner, as a library and as a command.

pub(crate) mod agreement;
mod checkpoint;
mod command;
mod cuts;
mod limits;
