//! Forms: in braces, without them, and in quotes.

use super::{Kind, NodeId, Parser, Token};
use crate::{Error, Result};

impl<'t> Parser<'t> {
    /// The form after a label. Where the label starts will do for its number.
    pub(super) fn labelled(&mut self, name: &'t str, start: usize) -> Result<NodeId> {
        let outer = self.labels.insert(name, start as u32);
        let form = self.nested(Self::braces);
        match outer {
            Some(outer) => self.labels.insert(name, outer),
            None => self.labels.remove(name),
        };
        match form? {
            list if self.syntax[list].kind == Kind::List => {
                Err(Error::input("a label goes on a form, and this is a list")
                    .at(start..self.end)
                    .with_hint("a form has a `|` between Left's options and Right's"))
            }
            form => Ok(self.add(Kind::Labelled(start as u32), start, &[form])),
        }
    }

    /// A form or a list.
    pub(super) fn braces(&mut self) -> Result<NodeId> {
        let open = self.span.start;
        self.advance()?;
        let first = self.items()?;
        let (kind, options, _) = self.divided(open, first)?;
        self.close(open, &Token::CloseBrace, "an operator, `,`, `|` or `}`")?;
        Ok(self.add(kind, open, &options))
    }

    /// An expression, or a form without its outer braces, as the books write `2||1|0`.
    pub(super) fn bare_form(&mut self) -> Result<NodeId> {
        let start = self.span.start;
        let first = self.disjunction()?;
        if !matches!(self.token, Token::Comma | Token::Bars(_)) {
            return Ok(first);
        }
        let after_first = self.span.clone();
        let left = self.items_after(first)?;
        let (Token::Bars(bars), slashes) = (self.token.clone(), self.span.clone()) else {
            return Err(Error::input("expected an operator, found `,`")
                .at(after_first)
                .with_hint("a list is written `{0,*}`, and a number has no commas"));
        };
        let (kind, options, rows) = self.divided(start, left)?;
        if self.text[..self.end].ends_with(['|', '∣', '‖', '∥']) {
            return Err(self.unexpected("a value"));
        }
        // A double slash on its own is also the books' "confused with", and a programmer's "or".
        if bars > 1 && rows == 1 {
            return Err(Error::input("ambiguous: is this a form or a comparison?")
                .at(slashes)
                .with_hint(
                    "a form has braces, `<>` is \"confused with\", and `or` joins conditions",
                ));
        }
        Ok(self.add(kind, start, &options))
    }

    /// The kind and the children of a form or list that has `side` before any slash, and its number
    /// of rows of slashes. A row is an operator that binds more loosely than shorter rows.
    fn divided(
        &mut self,
        mut start: usize,
        mut side: Vec<NodeId>,
    ) -> Result<(Kind, Vec<NodeId>, usize)> {
        // The forms whose Right side is still being read: start, Left options, number of slashes.
        let mut pending: Vec<(usize, Vec<NodeId>, usize)> = Vec::new();
        let mut rows = 0;
        loop {
            let bars = match self.token {
                Token::Bars(bars) => bars,
                _ if pending.is_empty() => return Ok((Kind::List, side, 0)),
                _ => usize::MAX,
            };
            while let Some((from, mut options, _)) = pending.pop_if(|form| form.2 < bars) {
                let kind = Kind::Form(options.len() as u32);
                options.append(&mut side);
                if bars == usize::MAX && pending.is_empty() {
                    return Ok((kind, options, rows));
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
            rows += 1;
            self.advance()?;
            start = self.span.start;
            side = self.items()?;
        }
    }

    /// Text in quotes. CGSuite prints a form that it has not reduced in single quotes: `'{0|2}'`.
    pub(super) fn quoted(&mut self) -> Result<NodeId> {
        let (text, span) = (self.text, self.span.clone());
        let inside = text[span.clone()].strip_prefix(['\'', '‘']);
        let inside = inside.and_then(|inside| inside.strip_suffix(['\'', '’']));
        let mut form = None;
        if let Some(inside) = inside
            && inside.starts_with('{')
            && inside.ends_with('}')
        {
            let open = span.start + text[span.clone()].find('{').unwrap_or(0);
            let nodes = self.syntax.nodes.len();
            (self.text, self.span) = (&text[..open + inside.len()], open..open);
            // What is no form may be some game's position.
            form = self.advance().and_then(|_| self.nested(Self::whole)).ok();
            if form.is_none() {
                self.syntax.nodes.truncate(nodes);
            }
            (self.text, self.span, self.switch) = (text, span.clone(), None);
        }
        self.advance()?;
        Ok(self.add(Kind::Text, span.start, form.as_slice()))
    }
}
