//! The answers that a front end shows, each as one serialisable type.

mod count;
mod style;

pub use style::Style;
