//! Exact numbers, and the values that have a closed form.

mod dyadic;
mod number_up_star;
mod text;

pub use dyadic::Dyadic;
pub use number_up_star::NumberUpStar;
pub(crate) use number_up_star::ups_to_cover;
