//! A list of rules, compiled, with all that follows from it.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use cgt_core::Player;
use cgt_core::game::RulesetId;

use crate::ending;
use crate::pattern::Pattern;
use crate::rule::{ANY, Directed, Rule, Side, Symbol, set_of};
use crate::symmetry::{self, Symmetry};

pub(crate) struct Ruleset {
    pub(crate) id: RulesetId,
    pub(crate) text: String,
    /// The patterns of Left and of Right, and where each comes from.
    patterns: [Vec<Pattern>; 2],
    sources: [Vec<Source>; 2],
    /// The patterns of both, without the changes to symbols that no rule asks for by name.
    pub(crate) enabling: Vec<Pattern>,
    /// The symbols that a rule can match. The others are walls: no move reads or changes them.
    pub(crate) in_play: Vec<Symbol>,
    pub(crate) symmetries: Vec<Symmetry>,
    pub(crate) is_impartial: bool,
    pub(crate) is_all_small: bool,
    must_end: OnceLock<bool>,
}

/// What the name of a move needs to know of the rule behind its pattern.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    /// The number of the rule, from 1.
    pub(crate) rule: usize,
    /// Whether the rule is read from the last cell of the pattern to its first.
    pub(crate) is_reversed: bool,
    /// Whether the rule is the same when it is read from its other end.
    pub(crate) is_palindrome: bool,
}

impl Ruleset {
    /// Each list of rules is compiled once and kept for good. So all its positions share the
    /// solver's tables, and threads copy a position without counting references.
    pub(crate) fn of(rules: &[Rule]) -> &'static Self {
        static KNOWN: Mutex<BTreeMap<String, &Ruleset>> = Mutex::new(BTreeMap::new());
        let text = Vec::from_iter(rules.iter().map(Rule::to_string)).join("; ");
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = |text: &String| &*Box::leak(Box::new(Self::compile(rules, text.clone())));
        known.entry(text).or_insert_with_key(compile)
    }

    fn compile(rules: &[Rule], text: String) -> Self {
        let mut standard: [Vec<Directed>; 2] = Default::default();
        let (mut patterns, mut sources): ([Vec<_>; 2], [Vec<_>; 2]) = Default::default();
        for (number, rule) in (1..).zip(rules) {
            for (player, rule) in rule.directed() {
                let own = player as usize;
                if !add_new(&mut standard[own], rule.standard()) {
                    continue;
                }
                let mut opposite = rule.clone();
                opposite.step = rule.reversed().step;
                let source = Source {
                    rule: number,
                    is_reversed: rule.runs_backwards(),
                    is_palindrome: opposite.standard() == rule.standard(),
                };
                for pattern in Pattern::all_of(&rule) {
                    if add_new(&mut patterns[own], pattern) {
                        sources[own].push(source);
                    }
                }
            }
        }

        let read = Vec::from_iter(
            rules
                .iter()
                .flat_map(Rule::directed)
                .flat_map(|(_, rule)| rule.sides[0].cells(1)),
        );
        let in_play = (0..ANY).filter(|symbol| read.contains(symbol) || read.contains(&ANY));
        let in_play = Vec::from_iter(in_play);
        let mut enabling = Vec::new();
        for mut pattern in patterns.concat() {
            let Pattern {
                head, body, tail, ..
            } = &mut pattern;
            for change in head.iter_mut().chain(body).chain(tail) {
                change.to = if read.contains(&change.to) {
                    change.to
                } else {
                    ANY
                };
            }
            add_new(&mut enabling, pattern);
        }
        let before = |rule: &Directed| Directed {
            step: rule.step,
            sides: [rule.sides[0].clone(), Side::default()],
        };
        let [left, right] = &standard;
        Self {
            id: RulesetId::unique(),
            text,
            patterns,
            sources,
            enabling,
            symmetries: symmetry::all(&standard, &in_play),
            in_play,
            is_impartial: set_of(left, &Directed::clone) == set_of(right, &Directed::clone),
            is_all_small: set_of(left, &before) == set_of(right, &before),
            must_end: OnceLock::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn patterns(&self, player: Player) -> &[Pattern] {
        &self.patterns[player as usize]
    }

    pub(crate) fn source(&self, player: Player, pattern: u32) -> Source {
        self.sources[player as usize][pattern as usize]
    }

    pub(crate) fn is_wall(&self, symbol: Symbol) -> bool {
        !self.in_play.contains(&symbol)
    }

    /// Whether play is proved to end on every board.
    pub(crate) fn must_end(&self) -> bool {
        *(self.must_end).get_or_init(|| ending::is_proved(self.patterns.concat()))
    }
}

fn add_new<T: PartialEq>(items: &mut Vec<T>, item: T) -> bool {
    let is_new = !items.contains(&item);
    items.extend(is_new.then_some(item));
    is_new
}
