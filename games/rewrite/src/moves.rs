//! Listing, playing and naming moves.

use cgt_core::Player;
use cgt_core::game::Cell;
use cgt_core::game::bits::{CellSet, Planes};

use crate::Rewrite;
use crate::pattern::{AXES, Change, Matcher, Pattern, stride};
use crate::rule::ANY;

/// A move of [`Rewrite`]: one rule at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// A place among the player's patterns.
    pattern: u32,
    repeats: u32,
    /// The highest number of a cell of the move.
    last: u32,
}

/// The moves of some patterns: pattern by pattern, the shortest first.
struct Matches<S> {
    matcher: Matcher<S>,
    patterns: &'static [Pattern],
    pattern: usize,
    repeats: u32,
    /// Where the head and so many repeats of the body end.
    bodies: S,
    /// Where the moves end that have this pattern and length, and are yet to be listed.
    ends: S,
}

impl<S: CellSet> Matches<S> {
    #[inline(always)]
    fn new(planes: &Planes<S, 4>, patterns: &'static [Pattern]) -> Self {
        let mut matches = Self {
            matcher: Matcher::new(planes),
            patterns,
            pattern: 0,
            repeats: 0,
            bodies: planes.all().none(),
            ends: planes.all().none(),
        };
        matches.begin_pattern();
        matches
    }

    #[inline(always)]
    fn begin_pattern(&mut self) {
        if let Some(pattern) = self.patterns.get(self.pattern) {
            (self.repeats, self.bodies) = (0, self.matcher.heads(pattern));
            self.ends = (self.matcher).follow(self.bodies.clone(), pattern.axis, &pattern.tail);
        }
    }

    /// Goes on to the next length or pattern, if there is one.
    #[inline(never)]
    fn advance(&mut self) -> Option<()> {
        let Pattern {
            axis, body, tail, ..
        } = self.patterns.get(self.pattern)?;
        if body.is_empty() || self.bodies.is_empty() {
            self.pattern += 1;
            self.begin_pattern();
        } else {
            self.repeats += 1;
            self.bodies = self.matcher.follow(self.bodies.clone(), *axis, body);
            self.ends = self.matcher.follow(self.bodies.clone(), *axis, tail);
        }
        Some(())
    }
}

impl<S: CellSet> Iterator for Matches<S> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        loop {
            if let Some(last) = self.ends.pop() {
                return Some(Move {
                    pattern: self.pattern as u32,
                    repeats: self.repeats,
                    last: last as u32,
                });
            }
            self.advance()?;
        }
    }
}

/// Only the moves on a board that fits one word are worth listing without a dynamic call.
enum Moves {
    Narrow(Matches<u64>),
    Other(Box<dyn Iterator<Item = Move>>),
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        match self {
            Self::Narrow(moves) => moves.next(),
            Self::Other(moves) => moves.next(),
        }
    }
}

impl Rewrite {
    pub(crate) fn matches(&self, player: Player) -> impl Iterator<Item = Move> + use<> {
        let patterns = self.rules.patterns(player);
        if let Some(planes) = self.board.narrow_planes() {
            Moves::Narrow(Matches::new(&planes, patterns))
        } else if let Some(planes) = self.board.wide_planes() {
            Moves::Other(Box::new(Matches::new(&planes, patterns)))
        } else {
            Moves::Other(Box::new(Matches::new(&self.board.long_planes(), patterns)))
        }
    }

    /// The pattern of a move, its first cell, and the step to the next.
    #[inline(always)]
    fn place(&self, player: Player, mv: Move) -> (&'static Pattern, usize, usize) {
        let pattern = &self.rules.patterns(player)[mv.pattern as usize];
        let stride = stride(pattern.axis, self.board.columns() as u32) as usize;
        let span = stride * (pattern.length(mv.repeats as usize) - 1);
        (pattern, mv.last as usize - span, stride)
    }

    #[inline(always)]
    pub(crate) fn after(&self, player: Player, mv: Move) -> Self {
        let (pattern, mut cell, stride) = self.place(player, mv);
        let mut board = self.board.clone();
        for turn in 0..mv.repeats + 2 {
            let changes = match turn {
                0 => &pattern.head,
                _ if turn <= mv.repeats => &pattern.body,
                _ => &pattern.tail,
            };
            for change in changes {
                if change.to != ANY {
                    board = board.with(cell, Some(change.to.into()));
                }
                cell += stride;
            }
        }
        self.on(board)
    }

    /// The first and last cell of a move, as its rule is read.
    fn ends(&self, player: Player, mv: Move) -> [Cell; 2] {
        let mut ends = [self.place(player, mv).1, mv.last as usize];
        if self.rules.source(player, mv.pattern).is_reversed {
            ends.reverse();
        }
        ends.map(|end| self.board.cell(end))
    }

    /// The legal moves that are read from `from` to `to`, each with the number of its rule.
    fn moves_between(&self, player: Player, [from, to]: [Cell; 2]) -> Vec<(Move, usize)> {
        let (low, high) = (from.min(to), from.max(to));
        let down = (high.row() - low.row()) as i32;
        let right = high.column() as i32 - low.column() as i32;
        let steps = down.max(right.abs());
        let mut found = Vec::new();
        for (index, pattern) in (0..).zip(self.rules.patterns(player)) {
            let (axis, source) = (AXES[pattern.axis], self.rules.source(player, index));
            let extra = (steps as usize + 1).saturating_sub(pattern.length(0));
            let repeats = extra.checked_div(pattern.body.len()).unwrap_or(0);
            let mv = Move {
                pattern: index,
                repeats: repeats as u32,
                last: (high.row() * self.board.columns() + high.column()) as u32,
            };
            if (down, right) == (axis.0 * steps, axis.1 * steps)
                && pattern.length(repeats) == steps as usize + 1
                && (source.is_palindrome || from == to || source.is_reversed == (from > to))
                && self.is_legal(player, mv)
            {
                found.push((mv, source.rule));
            }
        }
        found
    }

    /// For a move whose cells are within the board's rectangle.
    fn is_legal(&self, player: Player, mv: Move) -> bool {
        let (pattern, first, stride) = self.place(player, mv);
        let fits = |(index, change): (usize, Change)| {
            let kind = self.board.get(first + index * stride);
            kind.is_some_and(|kind| change.from == ANY || usize::from(change.from) == kind)
        };
        (pattern.changes(mv.repeats as usize).into_iter().enumerate()).all(fits)
    }

    /// `b1-c1`, or `b1` for one cell. Where another rule fits the same cells, `b1-c1 by rule 2`.
    pub(crate) fn name(&self, player: Player, mv: Move) -> String {
        let [from, to] = self.ends(player, mv);
        let mut name = from.to_string();
        if from != to {
            name += &format!("-{to}");
        }
        if self.moves_between(player, [from, to]).len() > 1 {
            name += &format!(" by rule {}", self.rules.source(player, mv.pattern).rule);
        }
        name
    }

    pub(crate) fn named(&self, player: Player, name: &str) -> Option<Move> {
        let name = name.to_ascii_lowercase();
        let (cells, rule) = match name.split_once("by rule") {
            Some((cells, rule)) => (cells, Some(rule.trim().parse().ok()?)),
            None => (&name[..], None),
        };
        let single = || self.board.cells_named(cells).map(|[cell]| [cell, cell]);
        let ends = self.board.cells_named(cells).or_else(single)?;
        let mut moves = self.moves_between(player, ends.map(|end| self.board.cell(end)));
        moves.retain(|&(_, own)| rule.is_none_or(|rule: usize| rule == own));
        (moves.len() == 1).then(|| moves[0].0)
    }
}
