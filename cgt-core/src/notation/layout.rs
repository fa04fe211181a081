//! What each node of a value's DAG is printed as, and how long that is.

use foldhash::HashMap;

use super::Notation;
use super::atom::{Atom, MAX_UPTIMAL, Ups};
use super::symbols::MAX_BARS;
use crate::{NumberUpStar, Player, Result, Value, sort};

const MANY_DIGITS: usize = 1000;

enum Shape<'s> {
    /// A number, ups and a star, with its text.
    Atom(Box<Atom>, String),
    /// `x` plus tiny-`G` (miny-`G` for Right), with the text of `x`.
    Tiny(String, Player, Value<'s>),
    /// A game that is its own negative, with its Left options.
    Switch(Vec<Value<'s>>),
    Form([Vec<Value<'s>>; 2]),
}

struct Node<'s> {
    shape: Shape<'s>,
    /// The number of slashes in the middle of a form.
    bars: usize,
    /// In characters. It saturates.
    length: u64,
}

/// A step in writing a node.
#[derive(Clone, Copy)]
pub(super) enum Piece<'a, 's> {
    Text(&'a str),
    Value(Value<'s>),
    /// A form without its braces, beside a longer row of slashes.
    Bare(Value<'s>),
}

/// The nodes that the text of one value refers to.
pub(super) struct Layout<'s> {
    notation: Notation,
    nodes: HashMap<Value<'s>, Node<'s>>,
}

impl<'s> Layout<'s> {
    /// Visits each node once, options first, on a stack of its own.
    pub(super) fn new(root: Value<'s>, notation: Notation) -> Result<Self> {
        let mut layout = Self {
            notation,
            nodes: HashMap::default(),
        };
        let mut stack = vec![(root, None)];
        while let Some((value, shape)) = stack.pop() {
            if let Some(shape) = shape {
                layout.insert(value, shape);
            } else if !layout.nodes.contains_key(&value) {
                let shape = layout.shape(value)?;
                // Finding the digits of a huge number is slow, and a small form can hold many.
                if let Shape::Atom(_, text) | Shape::Tiny(text, ..) = &shape
                    && text.len() > MANY_DIGITS
                    && value != root
                {
                    value.store().check()?;
                }
                let parts = match &shape {
                    Shape::Atom(..) => Vec::new(),
                    Shape::Tiny(_, _, subscript) => vec![*subscript],
                    Shape::Switch(left) => left.clone(),
                    Shape::Form(options) => options.concat(),
                };
                stack.push((value, Some(shape)));
                stack.extend(parts.into_iter().map(|part| (part, None)));
            }
        }
        Ok(layout)
    }

    pub(super) fn length(&self, value: Value<'s>) -> u64 {
        self.nodes[&value].length
    }

    pub(super) fn is_atom(&self, value: Value<'s>) -> bool {
        self.atom(value).is_some()
    }

    /// The pieces of a node in the order of writing, which does not depend on the store's history.
    pub(super) fn pieces(&self, value: Value<'s>) -> Vec<Piece<'_, 's>> {
        let node = &self.nodes[&value];
        self.arrange(&node.shape, node.bars)
    }

    fn shape(&self, value: Value<'s>) -> Result<Shape<'s>> {
        if let Some(atom) = value.as_number_up_star() {
            return Ok(self.atom_shape(atom.into()));
        }
        let options = [
            value.sorted_options(Player::Left)?,
            value.sorted_options(Player::Right)?,
        ];
        if self.notation == Notation::Plain {
            return Ok(Shape::Form(options));
        }
        if value == -value {
            let [left, _] = options;
            return Ok(Shape::Switch(left));
        }
        Ok(self.tiny(&options)?.unwrap_or(Shape::Form(options)))
    }

    fn atom_shape(&self, atom: Atom) -> Shape<'s> {
        let text = atom.write(self.notation);
        Shape::Atom(Box::new(atom), text)
    }

    /// Recognises `{x || x | x - G}`, where `G` exceeds some positive number, and its negative.
    fn tiny(&self, [left, right]: &[Vec<Value<'s>>; 2]) -> Result<Option<Shape<'s>>> {
        let (&[left], &[right]) = (&left[..], &right[..]) else {
            return Ok(None);
        };
        let (player, base, threat) = if left.is_number() {
            (Player::Left, left, right)
        } else {
            (Player::Right, -right, -left)
        };
        let (Some(x), None) = (base.as_number(), threat.as_number_up_star()) else {
            return Ok(None);
        };
        let &[loss] = &threat.options(Player::Right)?[..] else {
            return Ok(None);
        };
        if threat.options(Player::Left)? != [base] || loss.left_stop()? >= x {
            return Ok(None);
        }
        if x.is_zero() {
            return Ok(Some(Shape::Tiny(String::new(), player, -loss)));
        }
        // Any other `G` would have to be computed, and printing should not be long work.
        let gain = -loss;
        Ok(gain.as_number_up_star().map(|gain| {
            let subscript = NumberUpStar::new(gain.number() + &x, gain.ups(), gain.nimber());
            let x = if player == Player::Left {
                x.clone()
            } else {
                -&x
            };
            Shape::Tiny(
                self.notation.number(&x),
                player,
                base.store().number_up_star(subscript),
            )
        }))
    }

    /// Adds a node whose parts are all present.
    fn insert(&mut self, value: Value<'s>, mut shape: Shape<'s>) {
        let mut bars = 1;
        if let Shape::Form(options) = &shape
            && self.notation != Notation::Plain
        {
            let [left, right] = options;
            bars += self.bare_bars(left).max(self.bare_bars(right));
            let uptimal = self
                .uptimal(left, right, 1)
                .or_else(|| self.uptimal(right, left, -1));
            if let Some(uptimal) = uptimal {
                shape = self.atom_shape(uptimal);
            }
        }
        let symbols = self.notation.symbols();
        let braces = (symbols.open.len() + symbols.close.len()) as u64;
        let lengths = self
            .arrange(&shape, bars)
            .into_iter()
            .map(|piece| match piece {
                Piece::Text(text) => text.chars().count() as u64,
                Piece::Value(part) => self.length(part),
                Piece::Bare(part) if self.length(part) == u64::MAX => u64::MAX,
                Piece::Bare(part) => self.length(part) - braces,
            });
        let length = lengths.fold(0, u64::saturating_add);
        self.nodes.insert(
            value,
            Node {
                shape,
                bars,
                length,
            },
        );
    }

    /// The slashes of a side's only option, if it can do without braces, and otherwise zero.
    fn bare_bars(&self, options: &[Value<'s>]) -> usize {
        let [only] = options else { return 0 };
        match self.nodes[only] {
            Node {
                shape: Shape::Form(_),
                bars,
                ..
            } if bars < MAX_BARS => bars,
            _ => 0,
        }
    }

    fn atom(&self, value: Value<'s>) -> Option<&Atom> {
        match &self.nodes[&value].shape {
            Shape::Atom(atom, _) => Some(atom),
            _ => None,
        }
    }

    /// Recognises these canonical forms, moved by any number. `own` is Left's side when `sign` is 1.
    ///
    /// ```text
    /// ^[n]  = {^[n-1] | *}        ^<n>  = {0 | v[n-1]*}
    /// ^[n]* = {0, ^[n-1]* | 0}    ^<n>* = {0, * | v[n-1]}
    /// ```
    fn uptimal(&self, own: &[Value<'s>], other: &[Value<'s>], sign: i64) -> Option<Atom> {
        let (&[other], 1..=2) = (other, own.len()) else {
            return None;
        };
        let other = self.atom(other)?;
        let part = |value| {
            let atom = self
                .atom(value)
                .filter(|atom| atom.number == other.number)?;
            match atom.ups {
                Ups::Times(n @ -1..=1) | Ups::Series(n) => Some((sign * n, atom.nimber)),
                _ => None,
            }
        };
        let mut own = own
            .iter()
            .map(|&value| part(value))
            .collect::<Option<Vec<_>>>()?;
        sort::by(&mut own, Ord::cmp);
        let (Ups::Times(theirs @ -1..=1) | Ups::Series(theirs)) = other.ups else {
            return None;
        };
        let (kind, n, nimber): (fn(i64) -> Ups, _, _) =
            match (&own[..], (sign * theirs, other.nimber)) {
                (&[(n @ 1.., 0)], (0, 1)) => (Ups::Series, n + 1, 0),
                (&[(0, 0), (n @ 1.., 1)], (0, 0)) => (Ups::Series, n + 1, 1),
                (&[(0, 0)], (n @ ..0, 1)) => (Ups::Power, 1 - n, 0),
                (&[(0, 0), (0, 1)], (n @ ..0, 0)) => (Ups::Power, 1 - n, 1),
                _ => return None,
            };
        (n <= MAX_UPTIMAL).then(|| Atom {
            number: other.number.clone(),
            ups: kind(sign * n),
            nimber,
        })
    }

    fn arrange<'a>(&self, shape: &'a Shape<'s>, bars: usize) -> Vec<Piece<'a, 's>> {
        use Piece::{Bare, Text};
        let symbols = self.notation.symbols();
        let list = |options: &'a [Value<'s>]| {
            options
                .iter()
                .flat_map(|&option| [Text(","), Piece::Value(option)])
                .skip(1)
        };
        match shape {
            Shape::Atom(_, text) => vec![Text(text)],
            Shape::Tiny(number, player, subscript) => vec![
                Text(number),
                Text(symbols.tiny[usize::from(*player == Player::Right)]),
                Piece::Value(*subscript),
                Text(symbols.tiny_end),
            ],
            Shape::Switch(left) => {
                let [open, close] = match &left[..] {
                    [only] => match &self.nodes[only].shape {
                        Shape::Atom(atom, _) if !atom.is_compound() => ["", ""],
                        Shape::Form(_) => ["", ""],
                        _ => ["(", ")"],
                    },
                    _ => [symbols.open, symbols.close],
                };
                let start = [Text(symbols.plus_minus), Text(open)];
                start
                    .into_iter()
                    .chain(list(left))
                    .chain([Text(close)])
                    .collect()
            }
            Shape::Form(options) => {
                let mut pieces = vec![Text(symbols.open)];
                for (side, end) in options.iter().zip([symbols.bars[bars - 1], symbols.close]) {
                    if (1..bars).contains(&self.bare_bars(side)) {
                        pieces.push(Bare(side[0]));
                    } else {
                        pieces.extend(list(side));
                    }
                    pieces.push(Text(end));
                }
                pieces
            }
        }
    }
}
