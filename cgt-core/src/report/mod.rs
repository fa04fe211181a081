//! The answers that a front end shows, each as one serialisable type.

#[expect(dead_code)]
mod count;
mod style;

pub use style::Style;
