//! The grammar of expressions, by recursive descent from the loosest operator to the tightest.

use std::ops::Range;

use foldhash::HashMap;

use super::atom::Atom;
use super::lexer::{self, Token};
use super::syntax::{Kind, Node, NodeId, Syntax};
use crate::limits::with_stack;
use crate::{Error, Result};

/// The longest expression, in MiB. Every index into one fits in 32 bits.
const MAX_MIB: usize = 32;

/// How deep brackets, prefix operators and ordinal sums may nest.
const MAX_DEPTH: usize = 100_000;

impl Syntax {
    /// Parses one expression.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        Parser::new(text)
            .and_then(Parser::finish)
            .map_err(|error| error.in_text(text))
    }

    /// Parses a line that may be blank, which gives nothing, or start with `name =`, whose place it gives.
    pub(crate) fn parse_line(text: &str) -> Result<Option<(Option<Range<usize>>, Self)>> {
        let line = || {
            let mut parser = Parser::new(text)?;
            if parser.token == Token::End {
                return Ok(None);
            }
            Ok(Some((parser.target()?, parser.finish()?)))
        };
        line().map_err(|error: Error| error.in_text(text))
    }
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
    syntax: Syntax,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str) -> Result<Self> {
        if text.len() > MAX_MIB << 20 {
            return Err(Error::too_large(format!(
                "an expression is at most {MAX_MIB} MiB long"
            )));
        }
        let (token, span) = lexer::token(text, 0)?;
        let (atoms, syntax) = Default::default();
        Ok(Self {
            text,
            token,
            span,
            end: 0,
            depth: 0,
            switch: None,
            atoms,
            syntax,
        })
    }

    fn finish(mut self) -> Result<Syntax> {
        self.disjunction()?;
        if self.token != Token::End {
            return Err(self.unexpected("an operator"));
        }
        self.syntax.text = self.text.into();
        Ok(self.syntax)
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
    fn target(&mut self) -> Result<Option<Range<usize>>> {
        let span = self.span.clone();
        if !matches!(lexer::token(self.text, span.end), Ok((Token::Assign, _))) {
            return Ok(None);
        }
        match self.token {
            Token::Name => {
                self.advance()?;
                self.advance()?;
                Ok(Some(span))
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
        let left = self.sum()?;
        let Token::Relation(relation) = self.token else {
            return Ok(left);
        };
        self.advance()?;
        let right = self.sum()?;
        if let Token::Relation(_) = self.token {
            return Err(Error::input("comparisons do not chain")
                .at(self.span.clone())
                .with_hint("write `a < b and b < c`"));
        }
        Ok(self.add(Kind::Compare(relation), start, &[left, right]))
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
        let start = self.span.start;
        match self.token {
            Token::PlusMinus => return self.prefix(Kind::Switch, Self::unary),
            Token::Minus if self.number_follows() => {
                self.advance()?;
                return self.atom(start, true);
            }
            Token::Minus => return self.prefix(Kind::Negative, Self::unary),
            Token::Atom(_) => return self.atom(start, false),
            _ => self.switch = None,
        }
        match self.token {
            Token::OpenBrace => self.nested(Self::braces),
            Token::OpenParenthesis => {
                self.advance()?;
                let inside = self.nested(Self::disjunction)?;
                self.close(start, &Token::CloseParenthesis, "an operator or `)`")?;
                Ok(inside)
            }
            Token::Name => self.name(),
            Token::Text => {
                self.advance()?;
                Ok(self.add(Kind::Text, start, &[]))
            }
            _ => Err(self.unexpected("a value")),
        }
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
        let index = *self.atoms.entry(atom).or_insert_with_key(|atom| {
            self.syntax.atoms.push(atom.clone());
            self.syntax.atoms.len() as u32 - 1
        });
        let mut node = self.add(Kind::Atom(index), start, &[]);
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
        let name = self.span.clone();
        self.advance()?;
        let open = self.span.start;
        if !self.eat(&Token::OpenParenthesis)? {
            return Ok(self.add(Kind::Name, name.start, &[]));
        }
        let arguments = self.nested(Self::items)?;
        self.close(open, &Token::CloseParenthesis, "an operator, `,` or `)`")?;
        Ok(self.add(Kind::Call(name.len() as u32), name.start, &arguments))
    }

    /// Expressions with commas between them, or none.
    fn items(&mut self) -> Result<Vec<NodeId>> {
        let mut items = Vec::new();
        if !matches!(
            self.token,
            Token::Bars(_) | Token::CloseBrace | Token::CloseParenthesis | Token::End
        ) {
            items.push(self.disjunction()?);
            while self.eat(&Token::Comma)? {
                items.push(self.disjunction()?);
            }
        }
        Ok(items)
    }

    /// A form or a list. A row of slashes is an operator that binds more loosely than shorter rows.
    fn braces(&mut self) -> Result<NodeId> {
        let open = self.span.start;
        self.advance()?;
        // The forms whose Right side is still being read: start, Left options, number of slashes.
        let mut pending: Vec<(usize, Vec<NodeId>, usize)> = Vec::new();
        loop {
            let mut start = self.span.start;
            let mut side = self.items()?;
            let bars = if let Token::Bars(bars) = self.token {
                bars
            } else {
                usize::MAX
            };
            if bars == usize::MAX {
                self.close(open, &Token::CloseBrace, "an operator, `,`, `|` or `}`")?;
                if pending.is_empty() {
                    return Ok(self.add(Kind::List, open, &side));
                }
            }
            while let Some((from, mut options, _)) = pending.pop_if(|form| form.2 < bars) {
                let kind = Kind::Form(options.len() as u32);
                options.append(&mut side);
                if bars == usize::MAX && pending.is_empty() {
                    return Ok(self.add(kind, open, &options));
                }
                start = from;
                side.push(self.add(kind, from, &options));
            }
            if pending.last().is_some_and(|form| form.2 == bars) {
                return Err(
                    Error::input("ambiguous: two equal slashes divide this form")
                        .at(self.span.clone())
                        .with_hint("give the main division more slashes: `{3||2|1}` or `{3|2||1}`"),
                );
            }
            pending.push((start, side, bars));
            self.advance()?;
        }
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
            Token::Bars(_) => "a slash stands only inside the braces of a form, as in `{1|0}`",
            Token::End => return error,
            _ if before.ends_with('*') || rest.starts_with('*') => {
                "`*` is the game star; a multiple is `times(n, g)`, and a sum needs `+` or no space"
            }
            Token::Atom(_) | Token::OpenBrace => "to add, write `+` between them",
            _ => return error,
        };
        error.with_hint(hint)
    }
}
