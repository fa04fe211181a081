//! `cgtkit._engine`: the core as Python sees it. The package `cgtkit` is the public face of this.

mod call;
mod check;
mod command_line;
mod drawing;
mod error;
mod explanation;
mod figures;
mod misere;
mod notebook;
mod number;
mod picture;
mod play;
mod player;
mod position;
mod proof;
mod question;
mod quotient;
mod scripted;
mod search;
mod table;
mod value;

use cgt_games as _;

/// The compiled half of cgtkit, which is private to that package.
#[pyo3::pymodule(gil_used = true)]
mod _engine {
    #[pymodule_export]
    use crate::call::forget;
    #[pymodule_export]
    use crate::check::check;
    #[pymodule_export]
    use crate::command_line::run_command;
    #[pymodule_export]
    use crate::drawing::{Drawing, Thermograph};
    #[pymodule_export]
    use crate::explanation::{explain_form, explain_sum};
    #[pymodule_export]
    use crate::figures::draw;
    #[pymodule_export]
    use crate::misere::{MisereForm, load_misere_form};
    #[pymodule_export]
    use crate::picture::Picture;
    #[pymodule_export]
    use crate::play::Match;
    #[pymodule_export]
    use crate::position::{Entry, Part};
    #[pymodule_export]
    use crate::proof::{Proof, merge_checkpoints};
    #[pymodule_export]
    use crate::question::Question;
    #[pymodule_export]
    use crate::quotient::Quotient;
    #[pymodule_export]
    use crate::search::SearchJob;
    #[pymodule_export]
    use crate::table::TableJob;
    #[pymodule_export]
    use crate::value::{Value, evaluate, form, functions, load_loopy_value, load_value, to_value};

    #[pymodule_export]
    const PATIENCE: f64 = crate::notebook::PATIENCE;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
