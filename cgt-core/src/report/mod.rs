//! The answers that a front end shows, each as one serialisable type.

mod answer;
mod count;
mod style;

pub use answer::Answer;
pub use style::Style;
