//! A list of rules, compiled, with all that follows from it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Mutex, OnceLock, PoisonError};

use cgt_core::Player;
use cgt_core::game::RulesetId;

use crate::pattern::Pattern;
use crate::rule::{ANY, Directed, Rule, Side, Symbol, set_of};
use crate::symmetry::{self, Symmetry};
use crate::{ending, split};

pub(crate) struct Ruleset {
    pub(crate) id: RulesetId,
    pub(crate) text: String,
    /// The patterns of Left and of Right, and where each comes from.
    patterns: [Vec<Pattern>; 2],
    sources: [Vec<Source>; 2],
    /// See [`split::enabling`].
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
        let mut standard: [BTreeSet<Directed>; 2] = Default::default();
        let (mut patterns, mut sources): ([Vec<_>; 2], [Vec<_>; 2]) = Default::default();
        let (mut read, mut listed) = ([false; 5], HashSet::new());
        for (number, rule) in (1..).zip(rules) {
            for (player, rule) in rule.directed() {
                let own = player as usize;
                if !standard[own].insert(rule.standard()) {
                    continue;
                }
                for symbol in rule.sides[0].cells(1) {
                    read[usize::from(symbol)] = true;
                }
                let source = Source {
                    rule: number,
                    is_reversed: rule.runs_backwards(),
                    is_palindrome: rule.opposite().standard() == rule.standard(),
                };
                for pattern in Pattern::all_of(&rule) {
                    if listed.insert((player, pattern.clone())) {
                        patterns[own].push(pattern);
                        sources[own].push(source);
                    }
                }
            }
        }
        let is_read = |symbol| read[usize::from(symbol)];
        let in_play = Vec::from_iter((0..ANY).filter(|&symbol| is_read(symbol) || is_read(ANY)));
        let before = |rule: &Directed| Directed {
            step: rule.step,
            sides: [rule.sides[0].clone(), Side::default()],
        };
        let [left, right] = &standard;
        Self {
            id: RulesetId::unique(),
            text,
            enabling: split::enabling(patterns.concat(), read),
            patterns,
            sources,
            symmetries: symmetry::all(&standard, &in_play),
            in_play,
            is_impartial: left == right,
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
