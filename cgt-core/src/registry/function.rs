//! Expression functions that a game crate adds.

use super::info::sorted_by_name;
use crate::{Result, Value};

/// A function from values to text that a game crate adds to expressions, with
/// [`register_function!`](crate::register_function).
#[derive(Debug)]
pub struct Function {
    name: &'static str,
    path: &'static str,
    parameters: &'static [&'static str],
    summary: &'static str,
    run: fn(&[Value<'_>]) -> Result<String>,
}

inventory::collect!(Function);

/// The entry of a function, for `register_function!`.
pub const fn function(
    name: &'static str,
    path: &'static str,
    parameters: &'static [&'static str],
    summary: &'static str,
    run: fn(&[Value<'_>]) -> Result<String>,
) -> Function {
    Function {
        name,
        path,
        parameters,
        summary,
        run,
    }
}

impl Function {
    /// The name in expressions.
    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    /// The names of the parameters.
    pub(crate) fn parameters(&self) -> &'static [&'static str] {
        self.parameters
    }

    /// What it computes, in a line.
    pub(crate) fn summary(&self) -> &'static str {
        self.summary
    }

    /// Applies the function to one argument for each parameter.
    pub(crate) fn call(&self, arguments: &[Value<'_>]) -> Result<String> {
        (self.run)(arguments)
    }
}

/// The functions that game crates have added, sorted by name.
///
/// # Errors
///
/// Two functions have one name.
pub(crate) fn functions() -> Result<Vec<&'static Function>> {
    sorted_by_name("functions", inventory::iter::<Function>(), |f| {
        (f.name, f.path)
    })
}
