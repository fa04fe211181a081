//! An expression that has been read and checked, and is not yet evaluated.

use std::fmt;
use std::str::FromStr;

use foldhash::HashMap;

use super::Function;
use crate::notation::syntax::{Kind, NodeId, Syntax};
use crate::{Error, Result};

/// A parsed expression. It belongs to no store, so threads and stores can share one.
///
/// ```
/// use cgt_core::expression::Expression;
///
/// assert!(Expression::parse("mean(g) > 1")?.uses("g"));
/// let error = Expression::parse("1 + maen(g)").unwrap_err();
/// assert_eq!(error.span(), Some(4..8));
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Expression {
    pub(super) syntax: Syntax,
    functions: HashMap<String, Function>,
}

impl Expression {
    /// Reads an expression, and checks each call's name and number of arguments.
    pub fn parse(text: &str) -> Result<Self> {
        Self::new(Syntax::parse(text)?)
    }

    pub(super) fn new(syntax: Syntax) -> Result<Self> {
        let mut functions = HashMap::default();
        for node in syntax
            .nodes()
            .filter(|&node| matches!(syntax[node].kind, Kind::Call(_)))
        {
            let (name, span) = (syntax.name(node), syntax.span(node));
            if !functions.contains_key(name) {
                let function = Function::find(name).map_err(|error| {
                    error
                        .at(span.start..span.start + name.len())
                        .in_text(syntax.text())
                })?;
                functions.insert(name.to_string(), function);
            }
            functions[name]
                .check_arguments(syntax.children(node).len())
                .map_err(|error| error.at(span).in_text(syntax.text()))?;
        }
        Ok(Self { syntax, functions })
    }

    /// The text that was read.
    pub fn text(&self) -> &str {
        self.syntax.text()
    }

    /// Whether the expression reads the variable `name`.
    pub fn uses(&self, name: &str) -> bool {
        self.variables().any(|node| self.syntax.name(node) == name)
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = NodeId> {
        self.syntax
            .nodes()
            .filter(|&node| self.syntax[node].kind == Kind::Name)
    }

    pub(super) fn function(&self, call: NodeId) -> &Function {
        &self.functions[self.syntax.name(call)]
    }

    /// Points an error at a node, unless it points somewhere already or is about no place.
    pub(super) fn locate(&self, error: Error, node: NodeId) -> Error {
        use crate::ErrorKind::{Domain, Input, SizeLimit};
        if error.text().is_some() || !matches!(error.kind(), Input | Domain | SizeLimit) {
            return error;
        }
        error.at(self.syntax.span(node)).in_text(self.text())
    }
}

impl FromStr for Expression {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text())
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Expression").field(&self.text()).finish()
    }
}
