//! Laying a loopy form out for printing: the names of the common ones, and labels for other cycles.

use std::sync::Arc;

use foldhash::HashMap;

use super::form::{Form, Graph};
use crate::notation::{Atom, Layout, Notation, Part, Printed, Shape, Ups};
use crate::{Dyadic, Error, Player, Result, Store};

/// A text spells out every path through a cycle, and these can be too many even to measure.
const MAX_PATHS: usize = 1 << 18;

impl Form {
    pub(crate) fn printed<'s>(&self, notation: Notation, store: &'s Store) -> Result<Printed<'s>> {
        let mut layout = Layout::new(notation);
        let root = self.lay_out(&mut layout, store)?;
        Ok(Printed::new(layout, root, store))
    }

    /// Adds this form to a layout.
    pub(super) fn lay_out<'s>(
        &self,
        layout: &mut Layout<'s>,
        store: &'s Store,
    ) -> Result<Part<'s>> {
        match self {
            Self::Short(value) => layout.add_value(value.in_store(store)?),
            Self::Vertex(graph, vertex) => Unfolding::new(graph, layout, store).enter(*vertex),
        }
    }
}

struct Unfolding<'a, 's> {
    graph: &'a Arc<Graph>,
    layout: &'a mut Layout<'s>,
    store: &'s Store,
    /// The part for each vertex at which a component has been entered.
    entered: HashMap<u32, Part<'s>>,
    /// Each vertex whose braces are open: the number of its label, and whether that has been used.
    open: HashMap<u32, (usize, bool)>,
    /// The first label of each component, which is above all those of its followers.
    first_labels: Vec<usize>,
    paths: usize,
}

impl<'a, 's> Unfolding<'a, 's> {
    fn new(graph: &'a Arc<Graph>, layout: &'a mut Layout<'s>, store: &'s Store) -> Self {
        let count = graph.vertices.len();
        let (mut sizes, mut first_labels) = (vec![0; count], vec![0; count]);
        let (mut is_labelled, has_pass) =
            (vec![false; count], layout.notation() != Notation::Plain);
        for (index, vertex) in (0..).zip(&graph.vertices) {
            let own = vertex.component as usize;
            sizes[own] += 1;
            for &option in vertex.options.iter().flatten() {
                let other = graph.vertices[option as usize].component as usize;
                if other == own {
                    is_labelled[own] |= option != index || !has_pass;
                } else {
                    let labels = if is_labelled[other] { sizes[other] } else { 0 };
                    first_labels[own] = first_labels[own].max(first_labels[other] + labels);
                }
            }
        }
        Self {
            graph,
            layout,
            store,
            entered: HashMap::default(),
            open: HashMap::default(),
            first_labels,
            paths: 0,
        }
    }

    fn enter(&mut self, vertex: u32) -> Result<Part<'s>> {
        if let Some(&part) = self.entered.get(&vertex) {
            return Ok(part);
        }
        let (own, store) = (&self.graph.vertices[vertex as usize], self.store);
        let has_names = self.layout.notation() != Notation::Plain;
        let part = match (&own.short, has_names.then(|| self.name(vertex)).flatten()) {
            (Some(value), _) => self.layout.add_value(value.in_store(store)?)?,
            (_, Some(shape)) => self.layout.add(shape),
            _ => store.deeper(|| self.unfold(vertex, self.first_labels[own.component as usize]))?,
        };
        self.entered.insert(vertex, part);
        Ok(part)
    }

    fn unfold(&mut self, vertex: u32, label: usize) -> Result<Part<'s>> {
        let (graph, store) = (self.graph, self.store);
        let own = &graph.vertices[vertex as usize];
        let has_names = self.layout.notation() != Notation::Plain;
        let is_inner = |&option: &u32| graph.vertices[option as usize].component == own.component;
        let is_switch =
            has_names && own.is_own_negative && !own.options.iter().flatten().any(is_inner);
        self.open.insert(vertex, (label, false));
        let mut options = [Vec::new(), Vec::new()];
        for (player, parts) in options
            .iter_mut()
            .enumerate()
            .take(2 - usize::from(is_switch))
        {
            for &option in &own.options[player] {
                parts.push(match self.open.get_mut(&option) {
                    Some(_) if option == vertex && has_names => self.word("pass"),
                    Some((label, is_used)) => {
                        *is_used = true;
                        self.layout.add(Shape::Word(label_text(*label)))
                    }
                    None if is_inner(&option) => {
                        self.count_path()?;
                        store.deeper(|| self.unfold(option, label + 1))?
                    }
                    None => self.enter(option)?,
                });
            }
        }
        let shape = match self.open.remove(&vertex) {
            Some((_, true)) => Shape::Labelled(label_text(label), options),
            _ if is_switch => Shape::Switch(std::mem::take(&mut options[0])),
            _ => Shape::Form(options),
        };
        Ok(self.layout.add(shape))
    }

    fn count_path(&mut self) -> Result<()> {
        self.paths += 1;
        match self.paths <= MAX_PATHS.max(2 * self.graph.vertices.len()) {
            true => Ok(()),
            false => Err(Error::too_large(
                "the value has too many cycles to write as text",
            )),
        }
    }

    fn word(&mut self, word: &str) -> Part<'s> {
        let text = self.layout.notation().word(word);
        self.layout.add(Shape::Word(text))
    }

    fn name(&mut self, vertex: u32) -> Option<Shape<'s>> {
        if self.options(vertex, Player::Left) == [[vertex]; 2] {
            return Some(Shape::Word(self.layout.notation().word("dud")));
        }
        if let Some(atom) = self.atom(vertex).or_else(|| self.power(vertex)) {
            return Some(self.layout.atom_shape(atom));
        }
        Player::BOTH
            .into_iter()
            .find_map(|it| self.tiny(vertex, it))
    }

    /// The options of `player`, and those of the other.
    fn options(&self, vertex: u32, player: Player) -> [&'a [u32]; 2] {
        let options = &self.graph.vertices[vertex as usize].options;
        [player, player.opponent()].map(|player| &options[player as usize][..])
    }

    /// The `x` and the `n` of a leaf `x + *n`.
    fn starred(&self, vertex: u32) -> Option<(Dyadic, u64)> {
        self.graph.vertices[vertex as usize]
            .short
            .as_ref()?
            .with(|value| {
                let atom = value.as_number_up_star().filter(|atom| atom.ups() == 0)?;
                Some((atom.number().clone(), atom.nimber()))
            })
    }

    fn number(&self, vertex: u32) -> Option<Dyadic> {
        self.starred(vertex).filter(|it| it.1 == 0).map(|it| it.0)
    }

    /// Recognises these canonical forms and their negatives, moved by any number.
    ///
    /// ```text
    /// on = {pass |}    under = {pass | 0}    ^[on] = {pass | *}    ^[on]* = {0, pass | 0}
    /// ```
    fn atom(&self, vertex: u32) -> Option<Atom> {
        let found = |(player, sign)| {
            let (number, ups, nimber) = match self.options(vertex, player) {
                [&[pass], []] if pass == vertex => (Dyadic::ZERO, Ups::On(sign), 0),
                [&[pass], &[other]] if pass == vertex => match self.starred(other)? {
                    (number, 0) => (number, Ups::Over(-sign), 0),
                    (number, 1) => (number, Ups::SeriesOn(sign), 0),
                    _ => return None,
                },
                [&[own, pass], &[other]] if pass == vertex && own == other => {
                    (self.number(other)?, Ups::SeriesOn(sign), 1)
                }
                _ => return None,
            };
            Some(Atom {
                number,
                ups,
                nimber,
            })
        };
        SIGNS.into_iter().find_map(found)
    }

    /// Likewise `^<on> = {0 | v[on]*}` and `^<on>* = {0, * | v[on]}`.
    fn power(&self, vertex: u32) -> Option<Atom> {
        let found = |(player, sign): (Player, i64)| {
            let [own, &[other]] = self.options(vertex, player) else {
                return None;
            };
            let other = self
                .atom(other)
                .filter(|it| it.ups == Ups::SeriesOn(-sign))?;
            let (number, nimber) = (other.number, other.nimber ^ 1);
            let wanted = (0..=nimber).map(|nimber| Some((number.clone(), nimber)));
            let ups = Ups::PowerOn(sign);
            (own.iter().map(|&it| self.starred(it)).eq(wanted)).then_some(Atom {
                number,
                ups,
                nimber,
            })
        };
        SIGNS.into_iter().find_map(found)
    }

    /// Recognises `{x || x | x - G}` for Left, where `G` is `on` or a number with `over` or `under`.
    fn tiny(&mut self, vertex: u32, player: Player) -> Option<Shape<'s>> {
        let [&[base], &[threat]] = self.options(vertex, player) else {
            return None;
        };
        let ([&[reply], &[loss]], x) = (self.options(threat, player), self.number(base)?) else {
            return None;
        };
        let (loss, (_, sign)) = (self.atom(loss)?, SIGNS[player as usize]);
        let gain = (&x - &loss.number) * Dyadic::from(sign);
        let (number, ups) = match loss.ups {
            _ if reply != base => return None,
            Ups::On(own) => (Dyadic::ZERO, Ups::On(-sign * own)),
            Ups::Over(own) if gain.signum() >= 0 => (gain, Ups::Over(-sign * own)),
            _ => return None,
        };
        let subscript = self.layout.atom_shape(Atom {
            number,
            ups,
            nimber: 0,
        });
        let x = (!x.is_zero()).then(|| self.layout.notation().number(&x));
        Some(Shape::Tiny(
            x.unwrap_or_default(),
            player,
            self.layout.add(subscript),
        ))
    }
}

const SIGNS: [(Player, i64); 2] = [(Player::Left, 1), (Player::Right, -1)];

/// `a` to `u`, since `v` is down, and then `a1` and so on.
fn label_text(label: usize) -> String {
    let letter = char::from(b'a' + (label % 21) as u8);
    match label / 21 {
        0 => letter.into(),
        round => format!("{letter}{round}"),
    }
}
