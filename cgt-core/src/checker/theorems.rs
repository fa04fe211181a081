//! The theorems that end a line of play. They are stated for Left, and applied to -G for Right.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::forms::{Form, Forms, LEFT, RIGHT, ZERO};
use super::require;
use super::sum::Sum;
use crate::machine::with_stack;
use crate::{Dyadic, Player, Result};

impl Forms {
    /// Fails unless the theorem with this number shows that `winner` wins, with `mover` to move.
    pub(super) fn decide(
        &mut self,
        number: usize,
        sum: &Sum,
        winner: Player,
        mover: Player,
    ) -> Result<()> {
        let values = &Vec::from_iter(sum.values.iter().map(|&g| self.seen_by(g, winner)));
        // All-small games are infinitesimal, so they leave the stops as they are.
        let is_ready = (sum.parts.iter()).all(|part| number == 1 && part.is_all_small());
        require(is_ready, "its theorem does not apply to these parts")?;
        let (starts, term) = (mover == winner, |i| values.get(i).copied().unwrap_or(ZERO));
        let wins = match number {
            0 => values.len() <= 2 && self.wins(term(0), term(1), starts)?,
            1 => self.by_stops(values, starts)?,
            2 => self.by_weights(values, starts)?,
            _ => number == 3 && self.by_brackets(values, starts)?,
        };
        require(wins, "its theorem does not show that the winner wins")
    }

    /// Left wins G + H by moving second if -G ≤ H, and by moving first unless H ≤ -G.
    fn wins(&mut self, g: Form, h: Form, starts: bool) -> Result<bool> {
        let negative = self[g].negative;
        Ok(starts && !self.le(h, negative)? || !starts && self.le(negative, h)?)
    }

    /// A positive stop wins. Left's stop is at least the mean, and means add. For any t ≥ 0, Right's
    /// stop is at least the total of the Right stops of the terms cooled by t, less t. The best t is
    /// just under the mean, where the terms are likeliest to be frozen.
    fn by_stops(&mut self, values: &[Form], starts: bool) -> Result<bool> {
        let mut total = |t: Option<&Dyadic>| -> Result<Dyadic> {
            let add = |total, &value| Ok(total + self.wall(value, t)?);
            values.iter().try_fold(Dyadic::ZERO, add)
        };
        let mean = total(None)?;
        let t = (&mean - &Dyadic::new(1, 32)).max(Dyadic::ZERO);
        Ok(mean > Dyadic::ZERO && (starts || total(Some(&t))? > t))
    }

    /// The Right stop of G cooled by t, or with no t the mean of G.
    fn wall(&mut self, g: Form, t: Option<&Dyadic>) -> Result<Dyadic> {
        if self[g].stops[LEFT] == self[g].stops[RIGHT] {
            return Ok(self[g].stops[LEFT].clone());
        } else if let Some(wall) = self.wall.get(&(g, t.cloned())) {
            return Ok(wall.clone());
        }
        let wall = with_stack(|| match t {
            Some(t) => Ok(self.wall(g, None)?.min(self.scaffold(g, t)?)),
            None => self.mast(g),
        })?;
        self.wall.insert((g, t.cloned()), wall.clone());
        self.clock.spend(100).map(|()| wall)
    }

    /// The least Left stop of a Right option cooled by t, plus t. The Left stop of a game is the
    /// negative of the Right stop of its negative.
    fn scaffold(&mut self, g: Form, t: &Dyadic) -> Result<Dyadic> {
        let mut stops = Vec::new();
        for option in self[g].options[RIGHT].clone() {
            stops.push(t - &self.wall(self[option].negative, Some(t))?);
        }
        Ok(stops.into_iter().min().unwrap_or_default())
    }

    /// The mean of a hot game is where its scaffolds meet. They do so at a dyadic t, which doubling and
    /// then bisection reach exactly.
    fn mast(&mut self, g: Form) -> Result<Dyadic> {
        let (mut low, mut high, mut t) = (Dyadic::ZERO, None, Dyadic::from(1));
        loop {
            self.clock.spend(0)?;
            let left = -self.scaffold(self[g].negative, &t)?;
            match left.cmp(&self.scaffold(g, &t)?) {
                Equal => return Ok(left),
                Greater => low = t,
                Less => high = Some(t),
            }
            t = (high.as_ref()).map_or(&low + &low, |high| (&low + high).half());
        }
    }

    /// Atomic weights of all-small games add. Left wins at weight 2 or more, and with the move at 1.
    /// A weight is at least n + 1 just if G exceeds n↑ plus a remote star. A nimber weighs nothing.
    /// Taking ups away changes a star only in its last bit, so the one chosen here is remote enough.
    fn by_weights(&mut self, values: &[Form], starts: bool) -> Result<bool> {
        let is_all_small = values.iter().all(|&g| self[g].is_all_small);
        require(is_all_small, "not every value is all-small")?;
        let mut weight = 0;
        for &g in values {
            if self[g].atom.is_none() {
                weight += 1 + self.most_ups(g, (self[g].largest_star | 1).saturating_add(1))?;
            }
        }
        Ok(weight >= 2 - i64::from(starts))
    }

    /// Lower bounds of the form n↑ + \*m add, and a win in a lesser game is a win.
    fn by_brackets(&mut self, values: &[Form], starts: bool) -> Result<bool> {
        // Entry m is an n for which n↑ + *m is at most the terms so far.
        let mut total = [Some(0), None, None, None];
        for &g in values {
            let is_infinitesimal = self[g].stops == [Dyadic::ZERO; 2];
            require(is_infinitesimal, "not every value is infinitesimal")?;
            let before = std::mem::take(&mut total);
            for (m, star) in (0..16).map(|pair| (pair / 4, pair % 4)) {
                let ups = self.most_ups(g, star as u64)?;
                total[m ^ star] = total[m ^ star].max(before[m].map(|n| n + ups));
            }
        }
        // The fewest ups that win beside 0, *, *2 and *3.
        let needed = if starts { [1, -1, 0, 0] } else { [0, 2, 1, 1] };
        Ok((0..4).any(|m| total[m] >= Some(needed[m])))
    }

    /// The greatest n for which n↑ + \*m is at most G, which must be infinitesimal.
    fn most_ups(&mut self, g: Form, m: u64) -> Result<i64> {
        if let Some(&n) = self.most_ups.get(&(g, m)) {
            return Ok(n);
        }
        let mut fits = |n| self.ups_and_star(n, m).and_then(|bound| self.le(bound, g));
        let mut n = 0;
        while !fits(n)? {
            n -= 1;
        }
        while fits(n + 1)? {
            n += 1;
        }
        self.most_ups.insert((g, m), n);
        self.clock.spend(50).map(|()| n)
    }
}
