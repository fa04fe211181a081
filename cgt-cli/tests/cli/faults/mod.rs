//! Input that is easy to get wrong, by kind.

mod limits;
mod lost_work;
mod reading;
mod tables;
