//! What a dot joins: the books' multiples, and CGSuite's calls.

use std::ops::Range;

use super::{Kind, NodeId, Parser, Token, lexer};
use crate::{Error, Result};

impl Parser<'_> {
    /// An operand, and what follows it after dots: `3.^` is a multiple, and `G.Mean` is a call.
    pub(super) fn dotted(&mut self) -> Result<NodeId> {
        let start = self.span.start;
        let mut node = self.primary()?;
        while matches!(self.token, Token::Dot | Token::Times) || self.is_times_star(start) {
            let dot = self.span.clone();
            let is_count = (self.text[start..self.end].trim_start_matches(['-', '−']))
                .bytes()
                .all(|byte| byte.is_ascii_digit());
            node = match (self.advance()?, &self.token) {
                (Token::Dot, Token::Name) if !is_count => self.method(start, node)?,
                _ => self.multiple(start, node, dot)?,
            };
        }
        Ok(node)
    }

    /// Whether this is the star of `3 * upon`, as CGSuite writes a multiple: it has a whole number
    /// before it, a name after it, and space on both sides.
    fn is_times_star(&self, start: usize) -> bool {
        let count = self.text[start..self.end].trim_start_matches('-');
        &self.text[self.span.clone()] == "*"
            && self.end < self.span.start
            && count.bytes().all(|byte| byte.is_ascii_digit())
            && matches!(lexer::token(self.text, self.span.end),
                Ok((Token::Name, name)) if name.start > self.span.end)
    }

    /// `G.LeftStop` and `G.Cool(1)`, as CGSuite writes `left_stop(G)` and `cool(G, 1)`.
    fn method(&mut self, start: usize, operand: NodeId) -> Result<NodeId> {
        let span = self.span.clone();
        let mut name = String::new();
        for letter in self.text[span.clone()].chars() {
            if letter.is_ascii_uppercase() && !name.is_empty() {
                name.push('_');
            }
            name.push(letter.to_ascii_lowercase());
        }
        self.advance()?;
        let mut arguments = vec![operand];
        arguments.extend(self.arguments()?.into_iter().flatten());
        Ok(self.add_call((name, span), start, &arguments))
    }

    /// What follows the dot of `n.g`. As in the books, `4.^*` is four ups and one star.
    fn multiple(&mut self, start: usize, count: NodeId, dot: Range<usize>) -> Result<NodeId> {
        let (times, from) = (("times".into(), dot), self.span.start);
        let parts = match &self.token {
            Token::Atom(atom) if atom.is_compound() => atom.ups_and_star(),
            _ => {
                let unit = self.nested(Self::unary)?;
                return Ok(self.add_call(times, start, &[count, unit]));
            }
        };
        let Some(parts) = parts else {
            return Err(Error::input(
                "ambiguous: is this a multiple of all of the sum, or of its first part?",
            )
            .at(start..self.span.end)
            .with_hint("put brackets round what is multiplied"));
        };
        self.advance()?;
        let [ups, star] = parts.map(|part| self.add_atom(part, from));
        let multiple = self.add_call(times, start, &[count, ups]);
        Ok(self.add(Kind::Sum, start, &[multiple, star]))
    }
}
