//! The search for the winner, as a library and as a command.

mod agreement;
mod command;
mod cuts;
mod limits;
