//! Comparing, reducing and adding forms, by the definitions and the theorems that the comments name.

use std::ops::Bound::{Excluded, Included, Unbounded};

use super::forms::{Form, Forms, LEFT, RIGHT, Sides, ZERO, within_limit};
use crate::machine::with_stack;
use crate::{Dyadic, Result};

/// The comparisons that are remembered.
const MAX_COMPARISONS: usize = 1 << 24;

impl Forms {
    /// How many of a side's options matter beside a game that is not a number. By number avoidance
    /// and number translation, those of a number do not.
    fn count_options(&mut self, g: Form, side: usize) -> Result<usize> {
        match self[g].atom {
            Some((_, 0)) => Ok(0),
            _ => Ok(self.options(g, side)?.len()),
        }
    }

    /// G ≤ H unless H ≤ some Left option of G, or some Right option of H ≤ G.
    pub(super) fn le(&mut self, g: Form, h: Form) -> Result<bool> {
        let (ones, others) = (&self[g].stops, &self[h].stops);
        if g == h || ones[LEFT] < others[RIGHT] {
            return Ok(true);
        } else if self[g].atom.is_some() && self[h].atom.is_some() || ones[RIGHT] > others[LEFT] {
            return Ok(false);
        } else if let Some(&holds) = self.le.get(&(g, h)) {
            return Ok(holds);
        }
        let mut holds = true;
        for (own, other, side) in [(g, h, LEFT), (h, g, RIGHT)] {
            for index in 0..self.count_options(own, side)? {
                let option = self[own].options[side][index];
                holds = holds && !with_stack(|| self.is_no_better(other, option, side))?;
            }
        }
        if self.le.len() == MAX_COMPARISONS {
            self.le.clear();
        }
        self.le.insert((g, h), holds);
        self.clock.spend(0).map(|()| holds)
    }

    /// G ≤ H for Left, and H ≤ G for Right.
    fn is_no_better(&mut self, g: Form, h: Form, side: usize) -> Result<bool> {
        self.le([g, h][side], [h, g][side])
    }

    /// Whether G is no better for `side` than one of the `others`.
    fn is_dominated(&mut self, g: Form, others: &[Form], side: usize) -> Result<bool> {
        let is_better = |found, &h| Ok(found || self.is_no_better(g, h, side)?);
        others.iter().try_fold(false, is_better)
    }

    /// The canonical form of the game with these options.
    pub(super) fn canonical(&mut self, mut sides: Sides) -> Result<Form> {
        for (side, options) in sides.iter_mut().enumerate() {
            options.sort_unstable();
            options.dedup();
            // Nimbers are confused with each other, and there may be very many.
            let is_nimber = |&g: &Form| self[g].is_all_small && self[g].atom.is_some();
            if options.iter().all(is_nimber) {
                continue;
            }
            for index in (0..options.len()).rev() {
                let option = options.remove(index);
                if !self.is_dominated(option, options, side)? {
                    options.insert(index, option);
                }
            }
        }
        if let Some(&form) = self.canonical.get(&sides) {
            return Ok(form);
        }
        let form = match self.as_atom(&sides)? {
            Some(atom) => atom,
            None => with_stack(|| self.bypass_reversible(&sides))?,
        };
        self.canonical.insert(sides, form);
        self.clock.spend(200).map(|()| form)
    }

    /// The game's value, if the simplicity theorem or the mex rule gives it.
    fn as_atom(&mut self, sides: &Sides) -> Result<Option<Form>> {
        // The numbers that are at most no Left option start at the best stop that Left can move to.
        let mut ends = [Unbounded, Unbounded];
        for (side, stop) in self.stops(sides).into_iter().enumerate() {
            let Some(stop) = stop else { continue };
            let number = self.atom(stop.clone(), 0);
            let is_reached = self.is_dominated(number, &sides[side], side)?;
            ends[side] = [Included, Excluded][usize::from(is_reached)](stop);
        }
        if let Some(number) = Dyadic::simplest(ends[LEFT].as_ref(), ends[RIGHT].as_ref()) {
            return Ok(Some(self.atom(number, 0)));
        }
        // The mex rule needs both sides to have the same atoms. These have one x, as none is dominated.
        let atoms: Option<Vec<_>> = sides[LEFT].iter().map(|&g| self[g].atom.clone()).collect();
        let mut atoms = (atoms.filter(|_| sides[LEFT] == sides[RIGHT])).unwrap_or_default();
        atoms.sort();
        let mex = (0..).zip(&atoms).take_while(|(k, (_, n))| k == n).count();
        Ok(atoms.pop().map(|(x, _)| self.atom(x, mex as u64)))
    }

    /// The canonical form of a game that has no dominated options, and is not a number.
    fn bypass_reversible(&mut self, sides: &Sides) -> Result<Form> {
        let (game, mut simpler) = (self.form(sides.clone())?, Sides::default());
        for side in [LEFT, RIGHT] {
            'options: for &option in &sides[side] {
                for reply in self.options(option, 1 - side)?.to_vec() {
                    if self.is_no_better(reply, game, side)? {
                        simpler[side].extend(self.options(reply, side)?);
                        continue 'options;
                    }
                }
                simpler[side].push(option);
            }
        }
        match simpler == *sides {
            true => self.keep(game).map(|()| game),
            false => self.canonical(simpler),
        }
    }

    /// G + H = {Gᴸ + H, G + Hᴸ | Gᴿ + H, G + Hᴿ}.
    pub(super) fn add(&mut self, g: Form, h: Form) -> Result<Form> {
        let (g, h, mut sides) = (g.min(h), g.max(h), Sides::default());
        if g == ZERO || self[g].negative == h {
            return Ok(if g == ZERO { h } else { ZERO });
        } else if let (Some((x, m)), Some((y, n))) = (&self[g].atom, &self[h].atom) {
            return Ok(self.atom(x + y, m ^ n));
        } else if let Some(&sum) = self.add.get(&(g, h)) {
            return Ok(sum);
        }
        for (own, other, side) in [(g, h, LEFT), (h, g, LEFT), (g, h, RIGHT), (h, g, RIGHT)] {
            for index in 0..self.count_options(own, side)? {
                let option = self[own].options[side][index];
                sides[side].push(with_stack(|| self.add(option, other))?);
            }
        }
        let sum = self.canonical(sides)?;
        self.add.insert((g, h), sum);
        self.clock.spend(50).map(|()| sum)
    }

    /// n↑ + \*m, which is {0 | (n - 1)↑ + \*(m xor 1)} for n > 0, except that ↑\* is {0, \* | 0}.
    pub(super) fn ups_and_star(&mut self, n: i64, m: u64) -> Result<Form> {
        // Each further up changes the last bit of the star, so that of the start depends on n.
        let mut form = self.atom(Dyadic::ZERO, m ^ (n & 1) as u64);
        let star = self.atom(Dyadic::ZERO, 1);
        for _ in 0..within_limit(n.unsigned_abs())? {
            let left = vec![ZERO, if form == ZERO { star } else { ZERO }];
            form = self.canonical([left, vec![form]])?;
        }
        Ok(if n < 0 { self[form].negative } else { form })
    }
}
