//! Misère play in expressions: its functions, and their arguments, which are not evaluated.
//!
//! A value of normal play has lost what misère play needs: `nim("1,1")` would be 0.

use super::evaluation::Evaluation;
use super::function::Callee;
use super::{Answer, Expression};
use crate::misere::{Effort, Genus, Node, Operand};
use crate::notation::syntax::{Kind, NodeId};
use crate::{Error, Result, Solver};

/// A function of one form, position or sum of them.
#[derive(Debug)]
pub(super) struct MisereFunction {
    pub name: &'static str,
    pub summary: &'static str,
    needs: Needs,
}

#[derive(Debug)]
enum Needs {
    Outcome,
    Form,
    Genus(fn(Genus) -> Answer<'static>),
}

const fn function(name: &'static str, summary: &'static str, needs: Needs) -> MisereFunction {
    MisereFunction {
        name,
        summary,
        needs,
    }
}

#[rustfmt::skip]
pub(super) static FUNCTIONS: &[MisereFunction] = &[
    function("misere", "the misère canonical form of an impartial game",
        Needs::Form),
    function("misere_outcome", "who wins any game under misère play",
        Needs::Outcome),
    function("misere_nim_value", "the n for which the second player wins g + *[n] under misère play",
        Needs::Genus(|genus| Answer::Count(genus.misere_nim_value().into()))),
    function("genus", "the nim-value, and the misère nim-values beside heaps of 2",
        Needs::Genus(Answer::Genus)),
    function("is_tame", "whether g and all its followers play like Nim positions",
        Needs::Genus(|genus| genus.is_tame().into())),
    function("is_restive", "whether g has tame options, nim-value 0 or 1 and a larger misère one",
        Needs::Genus(|genus| genus.is_restive().into())),
    function("is_restless", "whether g has generally tame options, misère nim-value 0 or 1 and a larger normal one",
        Needs::Genus(|genus| genus.is_restless().into())),
];

impl MisereFunction {
    pub(super) fn apply(&self, operand: &Operand, solver: &Solver<'_>) -> Result<Answer<'static>> {
        Ok(match self.needs {
            Needs::Outcome => operand.outcome(solver)?.into(),
            Needs::Form => operand.form(self.name, Effort::Full, solver)?.into(),
            Needs::Genus(read) => read(operand.genus(self.name, Effort::Full, solver)?),
        })
    }
}

impl Expression {
    /// Whether this writes a misère form: it is a `*[...]`, a call of `misere`, or a sum with one.
    pub(crate) fn is_misere_form(&self) -> bool {
        let mut terms = vec![self.syntax.root()];
        while let Some(term) = terms.pop() {
            match self.syntax[term].kind {
                Kind::Sum => terms.extend(self.syntax.children(term)),
                _ if self.syntax[term].kind == Kind::Misere || self.calls_misere(term) => {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn calls_misere(&self, node: NodeId) -> bool {
        matches!(self.syntax[node].kind, Kind::Call(_))
            && matches!(self.function(node).callee, Callee::Misere(f) if f.name == "misere")
    }

    /// Whether the variable `name` is read anywhere but in the argument of a misère function.
    pub(crate) fn uses_value_of(&self, name: &str) -> bool {
        let mut is_unevaluated = vec![false; self.syntax.nodes().len()];
        for node in Vec::from_iter(self.syntax.nodes()).into_iter().rev() {
            let passes_on = match self.syntax[node].kind {
                Kind::Name if self.syntax.name(node) == name && !is_unevaluated[node.index()] => {
                    return true;
                }
                Kind::Call(_) => matches!(self.function(node).callee, Callee::Misere(_)),
                Kind::Misere => true,
                Kind::Sum | Kind::List => is_unevaluated[node.index()],
                _ => false,
            };
            for child in self.syntax.children(node) {
                is_unevaluated[child.index()] = passes_on;
            }
        }
        false
    }
}

/// Where a node stands, which says what a number or a list means there.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Term,
    /// Directly inside the brackets of a `*[...]`, or of a list there.
    Entry,
}

impl<'s> Evaluation<'_, 's> {
    /// The forms and positions that a node adds up. With `opens_calls`, `misere(x)` stands for `x`.
    pub(super) fn operand(&self, node: NodeId, opens_calls: bool) -> Result<Operand> {
        let mut operand = Operand::default();
        self.gather(node, Place::Term, opens_calls, &mut operand)?;
        Ok(operand)
    }

    fn gather(
        &self,
        node: NodeId,
        place: Place,
        opens_calls: bool,
        operand: &mut Operand,
    ) -> Result<usize> {
        let (syntax, children) = (self.syntax, self.syntax.children(node));
        let mut inner = |place| {
            let gather = |&child: &NodeId| {
                (self.store).deeper(|| self.gather(child, place, opens_calls, operand))
            };
            children.iter().map(gather).collect::<Result<Vec<_>>>()
        };
        let gathered = match syntax[node].kind {
            // An outermost list of one entry is that entry.
            Kind::Misere if children.len() == 1 => return Ok(inner(Place::Entry)?[0]),
            Kind::Misere => Node::Options(inner(Place::Entry)?),
            Kind::List if place == Place::Entry && syntax.text(node).starts_with('[') => {
                Node::Options(inner(Place::Entry)?)
            }
            Kind::Sum => Node::Sum(inner(Place::Term)?),
            _ if opens_calls && self.expression.calls_misere(node) => {
                return Ok(inner(Place::Term)?[0]);
            }
            Kind::Call(_) if let Callee::Game(game) = self.expression.function(node).callee => {
                let position = self.position(game, children[0]);
                Node::Position(position.map_err(|error| self.expression.locate(error, node))?)
            }
            Kind::Name if let Some(position) = self.environment.position(syntax.name(node)) => {
                Node::Position(position.clone())
            }
            _ => self.evaluated(node, place)?,
        };
        (operand.push(gathered)).map_err(|error| self.expression.locate(error, node))
    }

    /// Whether a value can only be meant as a number. Any other may be what normal play has left of a
    /// game. Only a table has a subject, and its other variables are its parameters.
    fn is_written_number(&self, node: NodeId) -> bool {
        match self.syntax[node].kind {
            Kind::Atom(_) => true,
            Kind::Name => self.environment.subject.is_some(),
            _ => false,
        }
    }

    pub(super) fn no_negative(&self, node: NodeId) -> Error {
        let error = Error::input("misère play has no negatives and no differences");
        self.expression.locate(error, node)
    }

    fn evaluated(&self, node: NodeId, place: Place) -> Result<Node> {
        let error = match self.syntax[node].kind {
            Kind::Negative => return Err(self.no_negative(node)),
            _ => match (self.answer(node)?, place) {
                (Answer::Misere(form), _) => return Ok(Node::Canonical(form)),
                (answer @ (Answer::Value(_) | Answer::Count(_)), Place::Entry)
                    if matches!(answer, Answer::Count(_)) || self.is_written_number(node) =>
                {
                    let number = self.as_value(answer, node)?.as_number();
                    let size = number.filter(|number| number.is_integer());
                    match size.and_then(|size| u64::try_from(size.numerator()).ok()) {
                        Some(size) => return Ok(Node::Heap(size)),
                        None => Error::input(
                            "the size of a heap is a whole number from 0 to 2^64 - 1",
                        )
                        .with_hint(
                            "an entry is a heap such as `2`, a list such as `[2,1]`, or a form",
                        ),
                    }
                }
                (Answer::Value(_) | Answer::Count(_) | Answer::Loopy(_), _) => Error::input(
                    "this is a value of normal play, which has no meaning under misère play",
                )
                .with_hint(match self.formula {
                    Some(_) => "`search` knows only values, but in `table` `g` is a position too",
                    None => WRITE_A_FORM,
                }),
                (other, _) => Error::input(format!(
                    "expected a misère form or a position, but this is {}",
                    other.sort()
                ))
                .with_hint(WRITE_A_FORM),
            },
        };
        Err(self.expression.locate(error, node))
    }
}

pub(super) const WRITE_A_FORM: &str = "write a form such as `*[2]` or `*[2] + *[3]`, or a position such as `nim(\"2\")` in this very place";

pub(super) const MIXED: &str = "a misère form does not mix with values of normal play; \
    `misere(...)` gives the form of a position, and `misere_outcome(...)` says who wins";
