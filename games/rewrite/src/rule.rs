//! Rules as they are written.

use std::collections::BTreeSet;
use std::fmt;

use cgt_core::Player;

/// What a cell holds, as its place in [`SYMBOLS`]. The first four are the kinds on the grid.
pub(crate) type Symbol = u8;

pub(crate) const SYMBOLS: [char; 5] = ['x', 'o', '.', '#', '?'];
pub(crate) const EMPTY: Symbol = 2;
pub(crate) const BLOCKED: Symbol = 3;
/// Before a move it is any cell, and after one it is whatever was there.
pub(crate) const ANY: Symbol = 4;

/// Rows down and columns to the right.
pub(crate) type Step = (i32, i32);

/// The name of each direction, with its steps.
pub(crate) const DIRECTIONS: [(&str, &[Step]); 5] = [
    ("east", &[(0, 1)]),
    ("south", &[(1, 0)]),
    ("west", &[(0, -1)]),
    ("north", &[(-1, 0)]),
    ("diagonal", &[(1, 1), (1, -1), (-1, -1), (-1, 1)]),
];

/// The name of each choice of players, with those players.
pub(crate) const PLAYERS: [(&str, &[Player]); 3] = [
    ("left", &[Player::Left]),
    ("right", &[Player::Right]),
    ("either", &Player::BOTH),
];

/// `[PLAYER] BEFORE>AFTER [DIRECTION...]`.
pub(crate) struct Rule {
    /// A place in [`PLAYERS`].
    pub(crate) player: Option<usize>,
    pub(crate) sides: [Side; 2],
    /// Places in [`DIRECTIONS`].
    pub(crate) directions: Vec<usize>,
}

impl Rule {
    /// The rule for each player who has it, in each of its directions.
    pub(crate) fn directed(&self) -> Vec<(Player, Directed)> {
        let directions = match &self.directions[..] {
            [] => &[0, 1, 2, 3],
            given => given,
        };
        let mut all = Vec::new();
        for &step in directions.iter().flat_map(|&index| DIRECTIONS[index].1) {
            let rule = Directed {
                step,
                sides: self.sides.clone(),
            };
            match self.player {
                Some(index) => all.extend(PLAYERS[index].1.iter().map(|&own| (own, rule.clone()))),
                None => {
                    let opposite = rule.map(other_colour).opposite();
                    all.extend([(Player::Left, rule), (Player::Right, opposite)]);
                }
            }
        }
        all
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(index) = self.player {
            write!(f, "{} ", PLAYERS[index].0)?;
        }
        write!(f, "{}>{}", self.sides[0], self.sides[1])?;
        (self.directions.iter()).try_for_each(|&index| write!(f, " {}", DIRECTIONS[index].0))
    }
}

/// Exchanges `x` and `o`.
pub(crate) fn other_colour(symbol: Symbol) -> Symbol {
    if symbol < EMPTY { 1 - symbol } else { symbol }
}

/// BEFORE or AFTER, which is `head(body)*tail`. With no repeat, all its cells are the head.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side {
    pub(crate) head: Vec<Symbol>,
    pub(crate) body: Vec<Symbol>,
    pub(crate) tail: Vec<Symbol>,
}

impl Side {
    /// The cells, with the body written out so many times.
    pub(crate) fn cells(&self, repeats: usize) -> Vec<Symbol> {
        [&self.head[..], &self.body.repeat(repeats), &self.tail].concat()
    }

    fn reverse(&mut self) {
        for cells in [&mut self.head, &mut self.body, &mut self.tail] {
            cells.reverse();
        }
        if !self.body.is_empty() {
            std::mem::swap(&mut self.head, &mut self.tail);
        }
    }

    /// Starts the repeat as early as it can, so that `x(ox)*` becomes `(xo)*x`.
    fn rotate_body(&mut self) {
        while let Some(last) = self.head.pop_if(|last| self.body.last() == Some(last)) {
            self.body.rotate_right(1);
            self.tail.insert(0, last);
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [head, body, tail] = [&self.head, &self.body, &self.tail]
            .map(|cells| String::from_iter(cells.iter().map(|&cell| SYMBOLS[usize::from(cell)])));
        match body.is_empty() {
            true => f.write_str(&head),
            false => write!(f, "{head}({body})*{tail}"),
        }
    }
}

/// A rule in one direction.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Directed {
    pub(crate) step: Step,
    pub(crate) sides: [Side; 2],
}

impl Directed {
    /// The same rule with each symbol replaced.
    pub(crate) fn map(&self, replace: impl Fn(Symbol) -> Symbol) -> Self {
        let mut rule = self.clone();
        for Side { head, body, tail } in &mut rule.sides {
            for cell in head.iter_mut().chain(body).chain(tail) {
                *cell = replace(*cell);
            }
        }
        rule
    }

    /// The same rule in the opposite direction.
    pub(crate) fn opposite(&self) -> Self {
        Self {
            step: (-self.step.0, -self.step.1),
            sides: self.sides.clone(),
        }
    }

    /// The same moves, read from their other end.
    pub(crate) fn reversed(&self) -> Self {
        let mut rule = self.opposite();
        rule.sides.iter_mut().for_each(Side::reverse);
        rule
    }

    /// Whether the numbers of the cells fall as the rule is read.
    pub(crate) fn runs_backwards(&self) -> bool {
        self.step < (0, 0)
    }

    /// The same moves, in a spelling that the usual ways to write them share.
    pub(crate) fn standard(&self) -> Self {
        let mut rule = match self.runs_backwards() {
            true => self.reversed(),
            false => self.clone(),
        };
        if rule.sides[0].cells(1).len() == 1 {
            rule.step = (0, 1);
        }
        rule.sides.iter_mut().for_each(Side::rotate_body);
        rule
    }
}

/// The images of some rules. Two lists that give the same set have the same moves.
pub(crate) fn set_of(
    rules: &BTreeSet<Directed>,
    image: &dyn Fn(&Directed) -> Directed,
) -> BTreeSet<Directed> {
    let mut set = BTreeSet::new();
    for rule in rules {
        set.insert(image(rule).standard());
    }
    set
}
