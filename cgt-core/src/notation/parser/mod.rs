//! The grammar of expressions, by recursive descent from the loosest operator to the tightest.

mod dots;
mod forms;

use std::ops::Range;

use foldhash::HashMap;

use super::atom::Atom;
use super::lexer::{self, Token};
use super::source::Source;
use super::syntax::{Kind, Node, NodeId, Syntax};
use crate::machine::with_stack;
use crate::{Error, Result};

/// How deep brackets, prefix operators and ordinal sums may nest.
const MAX_DEPTH: usize = 100_000;

/// A line's syntax, with the variable that it sets.
pub(super) type Line = (Option<String>, Syntax);

/// Parses an expression. As a line of a script it may start with `name =`.
pub(super) fn parse(source: Source, is_line: bool) -> Result<Line> {
    let parse = || {
        let mut parser = Parser::new(source.text())?;
        let target = if is_line { parser.target()? } else { None };
        parser.whole()?;
        Ok((target, parser.syntax))
    };
    let (target, syntax) = parse().map_err(|error| source.locate(error))?;
    Ok((target, Syntax { source, ..syntax }))
}

struct Parser<'t> {
    text: &'t str,
    /// The next token, and its place.
    token: Token,
    span: Range<usize>,
    /// Where the token before it ended.
    end: usize,
    depth: usize,
    /// Where the `+-` is, if one stands just before the next operand.
    switch: Option<usize>,
    atoms: HashMap<Atom, u32>,
    /// The labels whose braces are open, by name.
    labels: HashMap<&'t str, u32>,
    syntax: Syntax,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str) -> Result<Self> {
        let (token, span) = lexer::token(text, 0)?;
        let (atoms, labels, syntax) = Default::default();
        Ok(Self {
            text,
            token,
            span,
            end: 0,
            depth: 0,
            switch: None,
            atoms,
            labels,
            syntax,
        })
    }

    fn whole(&mut self) -> Result<NodeId> {
        let root = self.bare_form()?;
        if self.token != Token::End {
            return Err(self.unexpected("an operator"));
        }
        Ok(root)
    }

    fn advance(&mut self) -> Result<Token> {
        self.end = self.span.end;
        let (next, span) = lexer::token(self.text, self.end)?;
        self.span = span;
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn eat(&mut self, token: &Token) -> Result<bool> {
        let found = self.token == *token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    /// Adds a node that reaches from `start` to the last token read.
    fn add(&mut self, kind: Kind, start: usize, children: &[NodeId]) -> NodeId {
        let syntax = &mut self.syntax;
        let first = syntax.children.len() as u32;
        syntax.children.extend(children);
        let children = first..syntax.children.len() as u32;
        syntax.nodes.push(Node {
            kind,
            span: start as u32..self.end as u32,
            children,
        });
        syntax.root()
    }

    fn add_atom(&mut self, atom: Atom, start: usize) -> NodeId {
        let index = *self.atoms.entry(atom).or_insert_with_key(|atom| {
            self.syntax.atoms.push(atom.clone());
            self.syntax.atoms.len() as u32 - 1
        });
        self.add(Kind::Atom(index), start, &[])
    }

    fn add_call(
        &mut self,
        callee: (String, Range<usize>),
        start: usize,
        arguments: &[NodeId],
    ) -> NodeId {
        let index = self.syntax.callees.len() as u32;
        self.syntax.callees.push(callee);
        self.add(Kind::Call(index), start, arguments)
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            let message = format!("an expression nests at most {MAX_DEPTH} levels deep");
            return Err(Error::too_large(message).at(self.span.clone()));
        }
        self.depth += 1;
        let parsed = with_stack(|| parse(self));
        self.depth -= 1;
        parsed
    }

    /// Reads `name =`, if the line starts so.
    fn target(&mut self) -> Result<Option<String>> {
        let span = self.span.clone();
        if !matches!(lexer::token(self.text, span.end), Ok((Token::Assign, _))) {
            return Ok(None);
        }
        match self.token {
            Token::Name if matches!(&self.text[span.clone()], "true" | "false") => {
                Err(Error::input("`true` and `false` cannot be set").at(span))
            }
            Token::Name => {
                self.advance()?;
                self.advance()?;
                Ok(Some(self.text[span].into()))
            }
            Token::Atom(_) => Err(
                Error::input(format!("{} is a value, not a name", self.found()))
                    .at(span)
                    .with_hint("choose another name, or compare with `==`"),
            ),
            _ => Ok(None),
        }
    }

    /// One operand, or several joined by `operator`.
    fn chain(
        &mut self,
        operator: &Token,
        kind: Kind,
        operand: impl Fn(&mut Self) -> Result<NodeId>,
    ) -> Result<NodeId> {
        let start = self.span.start;
        let first = operand(self)?;
        if self.token != *operator {
            return Ok(first);
        }
        let mut operands = vec![first];
        while self.eat(operator)? {
            operands.push(operand(self)?);
        }
        Ok(self.add(kind, start, &operands))
    }

    /// Reads the operator that is next, and then its operand.
    fn prefix(&mut self, kind: Kind, operand: fn(&mut Self) -> Result<NodeId>) -> Result<NodeId> {
        let start = self.span.start;
        if kind == Kind::Switch {
            self.switch = Some(start);
        }
        self.advance()?;
        let operand = self.nested(operand)?;
        Ok(self.add(kind, start, &[operand]))
    }

    fn disjunction(&mut self) -> Result<NodeId> {
        self.chain(&Token::Or, Kind::Or, |parser| {
            parser.chain(&Token::And, Kind::And, Self::comparison)
        })
    }

    fn comparison(&mut self) -> Result<NodeId> {
        if self.token == Token::Not {
            return self.prefix(Kind::Not, Self::comparison);
        }
        let start = self.span.start;
        let left = self.sides()?;
        let Token::Relation(relation) = self.token else {
            return Ok(left);
        };
        self.advance()?;
        let right = self.sides()?;
        if let Token::Relation(_) = self.token {
            return Err(Error::input("comparisons do not chain")
                .at(self.span.clone())
                .with_hint(match self.syntax[right].kind {
                    Kind::Sides => "conditions are joined by `and`, `or` and `not`",
                    _ => "write `a < b and b < c`",
                }));
        }
        Ok(self.add(Kind::Compare(relation), start, &[left, right]))
    }

    fn sides(&mut self) -> Result<NodeId> {
        let start = self.span.start;
        let onside = self.sum()?;
        if !self.eat(&Token::Ampersand)? {
            return Ok(onside);
        }
        let offside = self.sum()?;
        if self.token == Token::Ampersand {
            return Err(Error::input("a value has two sides, so `&` does not chain")
                .at(self.span.clone())
                .with_hint("conditions are joined by `and`, `or` and `not`"));
        }
        Ok(self.add(Kind::Sides, start, &[onside, offside]))
    }

    fn sum(&mut self) -> Result<NodeId> {
        let start = self.span.start;
        let first = self.ordinal_sum()?;
        let mut terms = Vec::new();
        loop {
            terms.push(match self.token {
                Token::Plus => {
                    self.advance()?;
                    self.ordinal_sum()?
                }
                Token::Minus => self.prefix(Kind::Negative, Self::ordinal_sum)?,
                Token::PlusMinus => self.prefix(Kind::Switch, Self::ordinal_sum)?,
                _ if terms.is_empty() => return Ok(first),
                _ => break,
            });
        }
        terms.insert(0, first);
        Ok(self.add(Kind::Sum, start, &terms))
    }

    fn ordinal_sum(&mut self) -> Result<NodeId> {
        let start = self.span.start;
        let base = self.unary()?;
        if !self.eat(&Token::Colon)? {
            return Ok(base);
        }
        let top = self.nested(Self::ordinal_sum)?;
        Ok(self.add(Kind::OrdinalSum, start, &[base, top]))
    }

    fn unary(&mut self) -> Result<NodeId> {
        match self.token {
            Token::PlusMinus => self.prefix(Kind::Switch, Self::unary),
            Token::Minus if !self.number_follows() => self.prefix(Kind::Negative, Self::unary),
            _ => self.dotted(),
        }
    }

    fn primary(&mut self) -> Result<NodeId> {
        let start = self.span.start;
        match self.token {
            Token::Minus => {
                self.advance()?;
                return self.atom(start, true);
            }
            Token::Atom(_) => return self.atom(start, false),
            _ => self.switch = None,
        }
        match self.token {
            Token::OpenBrace => self.nested(Self::braces),
            Token::OpenBracket => self.brackets(Kind::List),
            Token::OpenMisere => self.brackets(Kind::Misere),
            Token::OpenParenthesis => {
                self.advance()?;
                let inside = self.nested(Self::bare_form)?;
                self.close(start, &Token::CloseParenthesis, "an operator or `)`")?;
                Ok(inside)
            }
            Token::Name => self.name(),
            Token::Text => self.quoted(),
            _ => Err(self.unexpected("a value")),
        }
    }

    fn brackets(&mut self, kind: Kind) -> Result<NodeId> {
        let (start, open) = (self.span.start, self.span.end - 1);
        self.advance()?;
        let members = self.nested(Self::items)?;
        self.close(open, &Token::CloseBracket, "an operator, `,` or `]`")?;
        Ok(self.add(kind, start, &members))
    }

    /// Whether the token after the next is an atom that starts with a number.
    fn number_follows(&self) -> bool {
        matches!(lexer::token(self.text, self.span.end),
            Ok((Token::Atom(_), span)) if self.text[span.clone()].starts_with(char::is_numeric))
    }

    /// An atom, whose minus belongs to its number alone, or a number with a tiny: `-1Tiny(2)`.
    fn atom(&mut self, start: usize, negative: bool) -> Result<NodeId> {
        let Token::Atom(mut atom) = self.advance()? else {
            unreachable!("the caller saw an atom")
        };
        if negative {
            atom.number = -atom.number;
        }
        let has_tiny = atom.is_number()
            && self.span.start == self.end
            && matches!(&self.text[self.span.clone()], "Tiny" | "Miny");
        let switch = self
            .switch
            .take()
            .filter(|_| has_tiny || atom.is_compound());
        let mut node = self.add_atom(atom, start);
        if has_tiny {
            let tiny = self.name()?;
            node = self.add(Kind::Sum, start, &[node, tiny]);
        }
        match switch {
            None => Ok(node),
            Some(at) => Err(Error::input(
                "ambiguous: does the `+-` apply to all of this sum, or to its first part?",
            )
            .at(at..self.end)
            .with_hint(format!(
                "for all of it write `+-({})`; otherwise put a `+` between the parts",
                &self.text[start..self.end]
            ))),
        }
    }

    fn name(&mut self) -> Result<NodeId> {
        let span = self.span.clone();
        self.advance()?;
        let (name, start) = (&self.text[span.clone()], span.start);
        if self.token == Token::OpenBrace && self.span.start == span.end {
            return self.labelled(name, start);
        }
        Ok(match (self.arguments()?, self.labels.get(name)) {
            (Some(arguments), _) => self.add_call((name.into(), span), start, &arguments),
            (None, Some(&label)) => self.add(Kind::Label(label), start, &[]),
            (None, None) => self.add(Kind::Name, start, &[]),
        })
    }

    /// The arguments of a call, if a bracket is next.
    fn arguments(&mut self) -> Result<Option<Vec<NodeId>>> {
        let open = self.span.start;
        if !self.eat(&Token::OpenParenthesis)? {
            return Ok(None);
        }
        let arguments = self.nested(Self::items)?;
        self.close(open, &Token::CloseParenthesis, "an operator, `,` or `)`")?;
        Ok(Some(arguments))
    }

    /// Expressions with commas between them, or none.
    fn items(&mut self) -> Result<Vec<NodeId>> {
        if let Token::Bars(_)
        | Token::CloseBrace
        | Token::CloseBracket
        | Token::CloseParenthesis
        | Token::End = self.token
        {
            return Ok(Vec::new());
        }
        let first = self.disjunction()?;
        self.items_after(first)
    }

    fn items_after(&mut self, first: NodeId) -> Result<Vec<NodeId>> {
        let mut items = vec![first];
        while self.eat(&Token::Comma)? {
            items.push(self.disjunction()?);
        }
        Ok(items)
    }

    fn close(&mut self, open: usize, closing: &Token, expected: &str) -> Result<()> {
        if self.token == Token::End {
            let bracket = &self.text[open..=open];
            return Err(
                Error::input(format!("this `{bracket}` is never closed")).at(open..open + 1)
            );
        }
        if self.eat(closing)? {
            Ok(())
        } else {
            Err(self.unexpected(expected))
        }
    }

    /// The next token, for a message.
    fn found(&self) -> String {
        match &self.text[self.span.clone()] {
            "" => "the end".into(),
            long if long.len() > 40 => format!("`{}...`", &long[..long.floor_char_boundary(30)]),
            token => format!("`{token}`"),
        }
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Error {
        let error = Error::input(format!("expected {expected}, found {}", self.found()))
            .at(self.span.clone());
        let (before, rest) = self.text.split_at(self.span.start);
        let hint = match self.token {
            Token::Assign => "to compare, write `==`",
            Token::Bars(_) => "put the form in braces, as in `{1|0}`",
            Token::End => return error,
            Token::OpenBracket if before.trim_end().ends_with('*') => {
                "a misère form is written like `*[3,2]`, with nothing before the star or after it"
            }
            _ if before.ends_with('*') || rest.starts_with('*') => {
                "`*` is the game star; a multiple is `3.g` or `times(3, g)`, and a sum needs `+` or no space"
            }
            Token::Atom(_) | Token::OpenBrace => "to add, write `+` between them",
            _ => return error,
        };
        error.with_hint(hint)
    }
}
