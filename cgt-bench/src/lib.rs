//! Benchmarks of every registered game.
//!
//! Each game's [workloads](cgt_core::Game::workloads) form *ladders*: positions of one family
//! in order of size, whose values or whose winners are to be found. The criterion benchmarks and the
//! cross-game report both climb these ladders, from a cold store each time, and check every answer.
//!
//! ```
//! use std::time::Duration;
//!
//! for ladder in cgt_bench::ladders()? {
//!     let run = ladder[0].run(Duration::from_secs(60), Some(1))?;
//!     println!("{}: {:?}", ladder[0], run.time());
//! }
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod chart;
mod command;
mod compare;
mod ladder;
mod measure;
mod page;
mod report;
mod tables;

use cgt_games as _;

pub use command::main;
pub use ladder::{Run, Rung, ladders};
