//! What each node of a value's DAG is printed as, and how long that is.

use foldhash::HashMap;

use super::Notation;
use super::atom::{Atom, MAX_UPTIMAL, Ups};
use super::symbols::MAX_BARS;
use crate::{NumberUpStar, Player, Result, Value, sort};

const MANY_DIGITS: usize = 1000;

/// A short value, or a node that has been [added](Layout::add) for a loopy one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Part<'s> {
    Value(Value<'s>),
    Added(usize),
}

pub(crate) enum Shape<'s> {
    /// A number, ups and a star, with its text.
    Atom(Box<Atom>, String),
    /// `x` plus tiny-`G` (miny-`G` for Right), with the text of `x`.
    Tiny(String, Player, Part<'s>),
    /// A game that is its own negative, with its Left options.
    Switch(Vec<Part<'s>>),
    Form([Vec<Part<'s>>; 2]),
    /// A form with a label, for its followers to come back to.
    Labelled(String, [Vec<Part<'s>>; 2]),
    /// Such a label, or `pass` or `dud`.
    Word(String),
    /// An onside and an offside.
    Sides([Part<'s>; 2]),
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
    Whole(Part<'s>),
    /// A form without its braces, beside a longer row of slashes.
    Bare(Part<'s>),
}

/// The nodes that the text of one value refers to.
pub(crate) struct Layout<'s> {
    notation: Notation,
    nodes: HashMap<Part<'s>, Node<'s>>,
}

fn parts(values: Vec<Value<'_>>) -> Vec<Part<'_>> {
    values.into_iter().map(Part::Value).collect()
}

impl<'s> Layout<'s> {
    pub(crate) fn new(notation: Notation) -> Self {
        let nodes = HashMap::default();
        Self { notation, nodes }
    }

    pub(crate) fn notation(&self) -> Notation {
        self.notation
    }

    /// Visits each new node once, options first, on a stack of its own.
    pub(crate) fn add_value(&mut self, root: Value<'s>) -> Result<Part<'s>> {
        let mut stack = vec![(Part::Value(root), None)];
        while let Some((part, shape)) = stack.pop() {
            if let Some(shape) = shape {
                self.insert(part, shape);
            } else if let Part::Value(value) = part
                && !self.nodes.contains_key(&part)
            {
                let shape = self.shape(value)?;
                // Finding the digits of a huge number is slow, and a small form can hold many.
                if let Shape::Atom(_, text) | Shape::Tiny(text, ..) = &shape
                    && text.len() > MANY_DIGITS
                    && value != root
                {
                    value.store().check()?;
                }
                let parts = match &shape {
                    Shape::Tiny(_, _, subscript) => vec![*subscript],
                    Shape::Switch(left) => left.clone(),
                    Shape::Form(options) => options.concat(),
                    _ => Vec::new(),
                };
                stack.push((part, Some(shape)));
                stack.extend(parts.into_iter().map(|part| (part, None)));
            }
        }
        Ok(Part::Value(root))
    }

    /// Adds a node of a loopy value, whose parts are all present.
    pub(crate) fn add(&mut self, shape: Shape<'s>) -> Part<'s> {
        let part = Part::Added(self.nodes.len());
        self.insert(part, shape);
        part
    }

    pub(super) fn length(&self, part: Part<'s>) -> u64 {
        self.nodes[&part].length
    }

    pub(super) fn is_atom(&self, part: Part<'s>) -> bool {
        self.atom(part).is_some()
    }

    /// The pieces of a node in the order of writing, which does not depend on the store's history.
    pub(super) fn pieces(&self, part: Part<'s>) -> Vec<Piece<'_, 's>> {
        let node = &self.nodes[&part];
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
            return Ok(Shape::Form(options.map(parts)));
        }
        if value == -value {
            let [left, _] = options;
            return Ok(Shape::Switch(parts(left)));
        }
        let tiny = self.tiny(&options)?;
        Ok(tiny.unwrap_or_else(|| Shape::Form(options.map(parts))))
    }

    pub(crate) fn atom_shape(&self, atom: Atom) -> Shape<'s> {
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
            return Ok(Some(Shape::Tiny(String::new(), player, Part::Value(-loss))));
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
                Part::Value(base.store().number_up_star(subscript)),
            )
        }))
    }

    /// Adds a node whose parts are all present.
    fn insert(&mut self, whole: Part<'s>, mut shape: Shape<'s>) {
        let mut bars = 1;
        if let Shape::Form(options) | Shape::Labelled(_, options) = &shape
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
                Piece::Whole(part) => self.length(part),
                Piece::Bare(part) if self.length(part) == u64::MAX => u64::MAX,
                Piece::Bare(part) => self.length(part) - braces,
            });
        let length = lengths.fold(0, u64::saturating_add);
        self.nodes.insert(
            whole,
            Node {
                shape,
                bars,
                length,
            },
        );
    }

    /// The slashes of a side's only option, if it can do without braces, and otherwise zero.
    fn bare_bars(&self, options: &[Part<'s>]) -> usize {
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

    fn atom(&self, part: Part<'s>) -> Option<&Atom> {
        match &self.nodes[&part].shape {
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
    fn uptimal(&self, own: &[Part<'s>], other: &[Part<'s>], sign: i64) -> Option<Atom> {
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
        use Piece::{Bare, Text, Whole};
        let symbols = self.notation.symbols();
        let list = |options: &'a [Part<'s>]| {
            options
                .iter()
                .flat_map(|&option| [Text(","), Whole(option)])
                .skip(1)
        };
        match shape {
            Shape::Atom(_, text) | Shape::Word(text) => vec![Text(text)],
            Shape::Sides([onside, offside]) => {
                vec![Whole(*onside), Text(symbols.and), Whole(*offside)]
            }
            Shape::Tiny(number, player, subscript) => vec![
                Text(number),
                Text(symbols.tiny[usize::from(*player == Player::Right)]),
                Whole(*subscript),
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
            Shape::Form(options) | Shape::Labelled(_, options) => {
                let mut pieces = vec![Text(symbols.open)];
                if let Shape::Labelled(label, _) = shape {
                    pieces.insert(0, Text(label));
                }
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
