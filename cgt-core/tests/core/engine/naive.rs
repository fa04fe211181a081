//! Games straight from the definitions, with no closed form, bound or theorem.

use std::collections::HashMap;

use cgt_core::{Player, Value};

/// A form, as an index into [`Naive`]. Identical forms have the same index.
pub type Form = usize;

#[derive(Default)]
pub struct Naive {
    forms: Vec<[Vec<Form>; 2]>,
    indices: HashMap<[Vec<Form>; 2], Form>,
    order: HashMap<(Form, Form), bool>,
    results: HashMap<(&'static str, Form, Form), Form>,
}

impl Naive {
    pub fn form(&mut self, mut sides: [Vec<Form>; 2]) -> Form {
        for side in &mut sides {
            side.sort_unstable();
            side.dedup();
        }
        *self.indices.entry(sides.clone()).or_insert_with(|| {
            self.forms.push(sides);
            self.forms.len() - 1
        })
    }

    pub fn sides(&self, g: Form) -> [Vec<Form>; 2] {
        self.forms[g].clone()
    }

    fn remembered(
        &mut self,
        key: (&'static str, Form, Form),
        compute: impl FnOnce(&mut Self) -> Form,
    ) -> Form {
        if let Some(&known) = self.results.get(&key) {
            return known;
        }
        let result = compute(self);
        self.results.insert(key, result);
        result
    }

    /// The form that the engine holds for a value.
    pub fn of_value<'s>(&mut self, value: Value<'s>, seen: &mut HashMap<Value<'s>, Form>) -> Form {
        if let Some(&form) = seen.get(&value) {
            return form;
        }
        let sides = Player::BOTH.map(|player| {
            value
                .options(player)
                .unwrap()
                .into_iter()
                .map(|option| self.of_value(option, seen))
                .collect()
        });
        let form = self.form(sides);
        seen.insert(value, form);
        form
    }

    pub fn le(&mut self, g: Form, h: Form) -> bool {
        if let Some(&holds) = self.order.get(&(g, h)) {
            return holds;
        }
        let ([lefts, _], [_, rights]) = (self.sides(g), self.sides(h));
        let holds = !lefts.iter().any(|&left| self.le(h, left))
            && !rights.iter().any(|&right| self.le(right, g));
        self.order.insert((g, h), holds);
        holds
    }

    /// Whether the player of `side` likes `g` at least as much as `h`.
    fn prefers(&mut self, side: usize, g: Form, h: Form) -> bool {
        if side == 0 {
            self.le(h, g)
        } else {
            self.le(g, h)
        }
    }

    pub fn negative(&mut self, g: Form) -> Form {
        self.remembered(("negative", g, g), |this| {
            let [lefts, rights] = this.sides(g);
            let sides = [rights, lefts].map(|side| {
                side.into_iter()
                    .map(|option| this.negative(option))
                    .collect()
            });
            this.form(sides)
        })
    }

    /// The canonical form of a sum.
    pub fn add(&mut self, g: Form, h: Form) -> Form {
        self.remembered(("add", g, h), |this| {
            let sides = [0, 1].map(|side| {
                let in_g = this.sides(g)[side]
                    .clone()
                    .into_iter()
                    .map(|option| (option, h));
                let in_h = this.sides(h)[side]
                    .clone()
                    .into_iter()
                    .map(|option| (g, option));
                in_g.chain(in_h).map(|(g, h)| this.add(g, h)).collect()
            });
            let sum = this.form(sides);
            this.canonical(sum)
        })
    }

    pub fn ordinal_sum(&mut self, base: Form, top: Form) -> Form {
        self.remembered(("ordinal sum", base, top), |this| {
            let mut sides = this.sides(base);
            for (side, options) in sides.iter_mut().zip(this.sides(top)) {
                side.extend(
                    options
                        .into_iter()
                        .map(|option| this.ordinal_sum(base, option)),
                );
            }
            this.form(sides)
        })
    }

    pub fn canonical(&mut self, g: Form) -> Form {
        self.remembered(("canonical", g, g), |this| {
            let sides = this.sides(g).map(|side| {
                side.into_iter()
                    .map(|option| this.canonical(option))
                    .collect()
            });
            let mut form = this.form(sides);
            while let Some(simpler) = this.simplified(form) {
                form = simpler;
            }
            form
        })
    }

    /// The form with one dominated option deleted, or one reversible option bypassed.
    fn simplified(&mut self, g: Form) -> Option<Form> {
        for side in 0..2 {
            for index in 0..self.forms[g][side].len() {
                let mut sides = self.sides(g);
                let option = sides[side].remove(index);
                if sides[side]
                    .iter()
                    .any(|&other| self.prefers(side, other, option))
                {
                    return Some(self.form(sides));
                }
                let replies = self.sides(option)[side ^ 1].clone();
                if let Some(reply) = replies
                    .into_iter()
                    .find(|&reply| self.prefers(side, g, reply))
                {
                    sides[side].extend(&self.forms[reply][side]);
                    return Some(self.form(sides));
                }
            }
        }
        None
    }

    pub fn height(&mut self, g: Form) -> usize {
        self.remembered(("height", g, g), |this| {
            this.sides(g)
                .concat()
                .into_iter()
                .map(|option| this.height(option) + 1)
                .max()
                .unwrap_or(0)
        })
    }

    /// Conway's definition: every option is a number, and no Left option is at least a Right one.
    pub fn is_number(&mut self, g: Form) -> bool {
        let [lefts, rights] = self.sides(g);
        let crossing = lefts
            .iter()
            .any(|&left| rights.iter().any(|&right| self.le(right, left)));
        !crossing
            && lefts
                .iter()
                .chain(&rights)
                .all(|&option| self.is_number(option))
    }

    pub fn is_all_small(&mut self, g: Form) -> bool {
        1 == self.remembered(("all-small", g, g), |this| {
            let sides = this.sides(g);
            let both = sides[0].is_empty() == sides[1].is_empty();
            usize::from(
                both && sides
                    .concat()
                    .into_iter()
                    .all(|option| this.is_all_small(option)),
            )
        })
    }

    pub fn stop_count(&mut self, g: Form) -> usize {
        self.remembered(("stop count", g, g), |this| match this.is_number(g) {
            true => 1,
            false => this
                .sides(g)
                .concat()
                .into_iter()
                .map(|option| this.stop_count(option))
                .sum(),
        })
    }

    /// The Left (side 0) or Right stop of a canonical form.
    pub fn stop(&mut self, g: Form, side: usize) -> Form {
        self.remembered(("stop", g, side), |this| {
            if this.is_number(g) {
                return g;
            }
            let stops: Vec<Form> = this.sides(g)[side]
                .iter()
                .map(|&option| this.stop(option, side ^ 1))
                .collect();
            stops
                .into_iter()
                .reduce(|best, stop| {
                    if this.prefers(side, stop, best) {
                        stop
                    } else {
                        best
                    }
                })
                .unwrap()
        })
    }
}
