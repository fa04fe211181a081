//! Canonical forms. Each is kept once, so equal games have one [`Form`].

use std::cmp::Ordering;

use foldhash::HashMap;
use itertools::Itertools;

use crate::limits::Clock;
use crate::{Dyadic, Error, Player, Result};

/// Indices into a pair of stops or of lists of options.
pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Form(usize);

pub(super) const ZERO: Form = Form(0);

pub(super) type Sides = [Vec<Form>; 2];

#[derive(Default)]
pub(crate) struct Facts {
    /// The x and n of an *atom*, which is a number x plus a nimber \*n.
    pub(crate) atom: Option<(Dyadic, u64)>,
    /// Those of an atom may be very many, so they are listed only when they are needed.
    pub(super) options: Sides,
    pub(super) stops: [Dyadic; 2],
    pub(super) is_all_small: bool,
    pub(super) largest_star: u64,
    pub(super) negative: Form,
}

/// The forms, and the results of the functions that are named like these maps.
#[derive(Default)]
pub(crate) struct Forms {
    pub(super) facts: Vec<Facts>,
    atom: HashMap<(Dyadic, u64), Form>,
    pub(super) canonical: HashMap<Sides, Form>,
    pub(super) le: HashMap<(Form, Form), bool>,
    pub(super) add: HashMap<(Form, Form), Form>,
    pub(super) wall: HashMap<(Form, Option<Dyadic>), Dyadic>,
    pub(super) most_ups: HashMap<(Form, u64), i64>,
    pub(super) clock: Clock,
}

impl std::ops::Index<Form> for Forms {
    type Output = Facts;

    fn index(&self, form: Form) -> &Facts {
        &self.facts[form.0]
    }
}

impl Forms {
    pub(super) fn new(clock: Clock) -> Self {
        let mut forms = Self::default();
        (forms.clock, _) = (clock, forms.atom(Dyadic::ZERO, 0));
        forms
    }

    pub(super) fn atom(&mut self, x: Dyadic, n: u64) -> Form {
        let next = Form(self.facts.len());
        let form = *self.atom.entry((x.clone(), n)).or_insert(next);
        if form == next {
            self.facts.push(Facts {
                atom: Some((x.clone(), n)),
                stops: [x.clone(), x.clone()],
                is_all_small: x.is_zero(),
                largest_star: n,
                ..Facts::default()
            });
            self.facts[form.0].negative = self.atom(-x, n);
        }
        form
    }

    /// A form with these options, which must not equal a number. It is not looked up.
    pub(super) fn form(&mut self, mut sides: Sides) -> Result<Form> {
        (sides.iter_mut()).for_each(|side| side.sort_by(|&g, &h| self.order(g, h)));
        let options = || sides.iter().flatten().map(|&option| &self[option]);
        self.facts.push(Facts {
            stops: self.stops(&sides).map(Option::unwrap_or_default),
            is_all_small: options().all(|option| option.is_all_small),
            largest_star: options().fold(0, |n, option| n.max(option.largest_star)),
            options: sides,
            ..Facts::default()
        });
        self.clock.spend(400).map(|()| Form(self.facts.len() - 1))
    }

    /// Notes that a form is canonical, and makes its negative.
    pub(super) fn keep(&mut self, form: Form) -> Result<()> {
        let sorted = |sides: Sides| sides.map(|side| Vec::from_iter(side.into_iter().sorted()));
        let negate = |side: &Vec<Form>| side.iter().map(|&g| self[g].negative).collect();
        let [left, right]: Sides = self[form].options.each_ref().map(negate);
        (self.canonical).insert(sorted(self[form].options.clone()), form);
        let negative = match self.canonical.get(&sorted([right.clone(), left.clone()])) {
            Some(&itself) => itself,
            None => self.form([right, left])?,
        };
        (self.canonical).insert(sorted(self[negative].options.clone()), negative);
        (self.facts[form.0].negative, self.facts[negative.0].negative) = (negative, form);
        Ok(())
    }

    /// The best stop that each player can move to.
    pub(super) fn stops(&self, [left, right]: &Sides) -> [Option<Dyadic>; 2] {
        let left = left.iter().map(|&g| &self[g].stops[RIGHT]).max();
        [left, right.iter().map(|&g| &self[g].stops[LEFT]).min()].map(|stop| stop.cloned())
    }

    /// A value as `player` sees it, with herself as Left.
    pub(super) fn seen_by(&self, g: Form, player: Player) -> Form {
        [g, self[g].negative][player as usize]
    }

    /// One side's options, in the order that numbers them.
    pub(crate) fn options(&mut self, g: Form, side: usize) -> Result<&[Form]> {
        if let (Some((x, n)), []) = (&self[g].atom, &self[g].options[side][..]) {
            let (x, n, sign) = (x.clone(), within_limit(*n)?, [1, -1][side]);
            self.clock.spend(8 * n as usize)?;
            self.facts[g.0].options[side] = match n {
                // In an integer, only the player whom it favours can move.
                0 if x.is_integer() && x.signum() != sign => Vec::new(),
                0 => vec![self.atom(&x - &Dyadic::new(sign, x.exponent()), 0)],
                _ => (0..n).map(|k| self.atom(x.clone(), k)).collect(),
            };
        }
        Ok(&self[g].options[side])
    }

    /// Atoms come first, by x and then by n. Other forms go by their lists of Left options, and then
    /// of Right options, as words do in a dictionary.
    fn order(&self, mut g: Form, mut h: Form) -> Ordering {
        while g != h && self[g].atom.is_none() && self[h].atom.is_none() {
            let side = usize::from(self[g].options[LEFT] == self[h].options[LEFT]);
            let (ones, others) = (&self[g].options[side], &self[h].options[side]);
            match ones.iter().zip(others).find(|(one, other)| one != other) {
                Some((&one, &other)) => (g, h) = (one, other),
                None => return ones.len().cmp(&others.len()),
            }
        }
        let rank = |form: Form| (self[form].atom.is_none(), &self[form].atom);
        rank(g).cmp(&rank(h))
    }
}

pub(super) fn within_limit(count: u64) -> Result<u64> {
    let error = || Error::too_large("a proof can play in at most 10,000 ups, or in *10000");
    (count <= 10_000).then_some(count).ok_or_else(error)
}
