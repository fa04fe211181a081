//! The search for the winner, as a library and as a command.

#[path = "../common/mod.rs"]
mod common;

mod agreement;
mod command;
mod limits;

use cgt_games as _;
