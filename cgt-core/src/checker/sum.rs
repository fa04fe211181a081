//! A sum of parts and values, its moves, and the lemmas that simplify it.

use foldhash::HashMap;
use itertools::Itertools;

use super::format::{Header, Lemma, Node, Term};
use super::forms::{Form, Forms, Sides, ZERO};
use super::require;
use super::rules::Position;
use crate::limits::Clock;
use crate::machine::with_stack;
use crate::{Dyadic, Error, Player, Result};

/// New terms go to the ends of the lists, and a value of zero is left out.
#[derive(Clone, Default)]
pub(crate) struct Sum {
    pub(crate) parts: Vec<Position>,
    pub(crate) values: Vec<Form>,
}

impl Sum {
    fn push(&mut self, value: Form) {
        self.values.extend((value != ZERO).then_some(value));
    }
}

/// The index of a part or of a value, and what a move leaves of it.
pub(crate) enum Move {
    InPart(usize, Position),
    InValue(usize, Form),
}

/// A sum as the winner sees it, with herself as Left.
pub(crate) struct Key {
    /// Whole positions in normal form, each with whether it is negated.
    parts: Vec<(Position, bool)>,
    sorted_values: Vec<Form>,
}

impl Key {
    pub(super) fn is(&self, other: &Self) -> bool {
        let mut balance = HashMap::<_, i64>::default();
        for (key, sign) in [(self, 1), (other, -1)] {
            (key.parts.iter()).for_each(|part| *balance.entry(part).or_default() += sign);
        }
        self.sorted_values == other.sorted_values && balance.values().all(|&count| count == 0)
    }
}

pub(crate) struct Algebra {
    pub(crate) forms: Forms,
    splitting: bool,
    symmetry: bool,
    /// The values of parts in normal form.
    values: HashMap<Position, Form>,
}

impl Algebra {
    pub(crate) fn new(header: &Header, clock: Clock) -> Self {
        Self {
            forms: Forms::new(clock),
            splitting: header.splitting,
            symmetry: header.symmetry,
            values: HashMap::default(),
        }
    }

    /// The sum that the claims are about.
    pub(crate) fn start(&mut self, header: &Header) -> Result<Sum> {
        let mut sum = Sum::default();
        for term in &header.position.parts {
            match term {
                Term::Value { position } => sum.push(self.read_value(&position.nodes)?),
                Term::Position { game, position } => {
                    (sum.parts).extend(self.split(Position::read(game, position)?));
                }
            }
        }
        Ok(sum)
    }

    fn read_value(&mut self, nodes: &[Node]) -> Result<Form> {
        let (mut values, damaged) = (Vec::new(), || Error::input("a value is damaged"));
        for node in nodes {
            let earlier = |&index: &usize| values.get(index).copied().ok_or_else(damaged);
            let side = |indices: &[usize]| indices.iter().map(earlier).collect::<Result<_>>();
            values.push(match node {
                Node::Form { left, right } => self.forms.canonical([side(left)?, side(right)?])?,
                Node::NumberUpStar {
                    number,
                    ups,
                    nimber,
                } => {
                    let counts = ups.parse().ok().zip(nimber.parse().ok());
                    let (ups, nimber) = counts.ok_or_else(damaged)?;
                    let number = self.forms.atom(number.clone(), 0);
                    let rest = self.forms.ups_and_star(ups, nimber)?;
                    self.forms.add(number, rest)?
                }
            });
        }
        values.pop().ok_or_else(damaged)
    }

    fn split(&self, position: Position) -> Vec<Position> {
        match self.splitting {
            true => position.split(),
            false => vec![position],
        }
    }

    fn normalize(&self, part: &Position) -> (Position, bool) {
        match self.symmetry {
            true => part.normalize(),
            false => (part.clone(), false),
        }
    }

    /// The normal form of a part or, if it is `negated`, of its negative. The flag is never set on one
    /// that is its own negative.
    fn signed(&self, part: &Position, negated: bool) -> (Position, bool) {
        let (normal, flag) = self.normalize(part);
        let is_negated = flag != negated && !(self.symmetry && normal.is_own_negative());
        (normal, is_negated)
    }

    /// Every move of `player`: those in the parts, and then those in the values.
    pub(crate) fn moves(&mut self, sum: &Sum, player: Player) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for (index, part) in sum.parts.iter().enumerate() {
            let options = part.options(player, true)?.into_iter();
            moves.extend(options.map(|option| Move::InPart(index, option)));
        }
        for (index, &value) in sum.values.iter().enumerate() {
            let options = self.forms.options(value, player as usize)?.iter();
            moves.extend(options.map(|&option| Move::InValue(index, option)));
        }
        Ok(moves)
    }

    pub(crate) fn play(&self, sum: &Sum, mv: Move) -> Sum {
        let mut after = sum.clone();
        match mv {
            Move::InPart(index, option) => {
                after.parts.remove(index);
                after.parts.extend(self.split(option));
            }
            Move::InValue(index, option) => {
                after.values.remove(index);
                after.push(option);
            }
        }
        after
    }

    /// Checks a lemma, and applies it.
    pub(crate) fn apply(&mut self, lemma: &Lemma, sum: &mut Sum, winner: Player) -> Result<()> {
        match *lemma {
            Lemma::Evaluate(index) => {
                let value = self.value(&take(&mut sum.parts, index)?)?;
                sum.push(value);
            }
            Lemma::Add(one, other) => {
                let (g, h) = (take(&mut sum.values, one)?, take(&mut sum.values, other)?);
                sum.push(self.forms.add(g, h)?);
            }
            Lemma::Cancel(one, other) => {
                let (g, h) = (take(&mut sum.parts, one)?, take(&mut sum.parts, other)?);
                let cancels = self.signed(&g, false) == self.signed(&h, true);
                require(cancels, "its two parts do not cancel")?;
            }
            Lemma::Bound(index, ref witness) => {
                let bound = take(&mut sum.parts, index)?.bound(winner, witness);
                let (pieces, moves) = bound.ok_or_else(|| Error::domain("its bound is refused"))?;
                (pieces.into_iter()).for_each(|piece| sum.parts.extend(self.split(piece)));
                let moves = self.forms.atom(Dyadic::from(moves), 0);
                sum.push(self.forms.seen_by(moves, winner));
            }
        }
        Ok(())
    }

    /// The canonical form of a part, from its moves alone.
    fn value(&mut self, part: &Position) -> Result<Form> {
        let (normal, is_negated) = self.normalize(part);
        let known = self.values.get(&normal).copied();
        let value = known.map_or_else(|| with_stack(|| self.new_value(normal)), Ok)?;
        Ok([value, self.forms[value].negative][usize::from(is_negated)])
    }

    fn new_value(&mut self, normal: Position) -> Result<Form> {
        let mut sides = Sides::default();
        for player in Player::BOTH {
            for option in normal.options(player, false)? {
                let mut total = self.forms.clock.spend(0).map(|()| ZERO)?;
                for part in self.split(option) {
                    let value = self.value(&part)?;
                    total = self.forms.add(total, value)?;
                }
                sides[player as usize].push(total);
            }
        }
        let value = self.forms.canonical(sides)?;
        self.values.insert(normal, value);
        self.forms.clock.spend(150).map(|()| value)
    }

    pub(super) fn key(&self, sum: &Sum, winner: Player) -> Key {
        let part = |part| self.signed(part, winner == Player::Right);
        let values = sum.values.iter().map(|&g| self.forms.seen_by(g, winner));
        Key {
            parts: sum.parts.iter().map(part).collect(),
            sorted_values: values.sorted().collect(),
        }
    }
}

fn take<T>(terms: &mut Vec<T>, index: usize) -> Result<T> {
    require(index < terms.len(), "it names a term that is not there")?;
    Ok(terms.remove(index))
}
