//! The positions of a game that may loop, by number. This is all that is compiled for such a game.

use super::numbering::Numbering;
use crate::erased::AnyPosition;
use crate::game::outlined::{self, Listing};
use crate::{Game, Player, Result, Sign, Solver, Store};

/// Twice the number of a position, and one more for its negative.
pub(super) type Signed = u32;

/// The most moves that are made before their results are looked up.
const BATCH: usize = 64;

pub(crate) trait Positions: Send {
    fn count(&self) -> usize;
    fn position(&self, number: usize) -> AnyPosition;
    fn may_loop(&self, number: usize) -> bool;
    fn parts(&mut self, position: &AnyPosition, solver: &Solver<'_>) -> Result<&[Signed]>;
    /// Calls `option` with the parts that each move leaves.
    fn options(
        &mut self,
        number: usize,
        player: Player,
        solver: &Solver<'_>,
        option: &mut dyn FnMut(&[Signed]),
    ) -> Result<()>;
}

struct Of<G> {
    numbers: Numbering<G>,
    /// The parts of the positions that have been split, and where those of each end.
    parts: Vec<(G, Sign)>,
    ends: Vec<usize>,
    numbered: Vec<Signed>,
}

pub(crate) fn positions_of<G: Game>(solver: &Solver<'_>) -> Box<dyn Positions> {
    Box::new(Of::<G> {
        numbers: Numbering::new(solver.store()),
        parts: Vec::new(),
        ends: Vec::new(),
        numbered: Vec::new(),
    })
}

impl<G: Game> Of<G> {
    /// Only shortcuts that keep the game tree will do. A position may be equal to another and still lie
    /// on a cycle that the other does not.
    #[inline(never)]
    fn split(&mut self, position: &G, shortcuts: bool) {
        match shortcuts {
            true => position.split_keeping_tree(|it| self.parts.push(it.normalize_keeping_tree())),
            false => self.parts.push((position.clone(), Sign::Same)),
        }
        self.ends.push(self.parts.len());
    }

    /// Gives `each` the numbers of the parts of each position that has been split. They are looked up
    /// together, so that the waits for memory overlap.
    #[inline(never)]
    fn number(&mut self, store: &Store, each: &mut dyn FnMut(&[Signed])) -> Result<()> {
        self.numbered.clear();
        for (part, sign) in self.parts.drain(..) {
            let number = self.numbers.number(part, store)?;
            self.numbered
                .push(2 * number + u32::from(sign == Sign::Negated));
        }
        let mut start = 0;
        for end in self.ends.drain(..) {
            each(&self.numbered[std::mem::replace(&mut start, end)..end]);
        }
        Ok(())
    }
}

impl<G: Game> Positions for Of<G> {
    fn count(&self) -> usize {
        self.numbers.keys().len()
    }

    fn position(&self, number: usize) -> AnyPosition {
        AnyPosition::new(self.numbers.keys()[number].clone())
    }

    fn may_loop(&self, number: usize) -> bool {
        self.numbers.keys()[number].may_loop()
    }

    fn parts(&mut self, position: &AnyPosition, solver: &Solver<'_>) -> Result<&[Signed]> {
        self.split(position.typed(), solver.uses_shortcuts());
        self.number(solver.store(), &mut |_| {})?;
        Ok(&self.numbered)
    }

    fn options(
        &mut self,
        number: usize,
        player: Player,
        solver: &Solver<'_>,
        option: &mut dyn FnMut(&[Signed]),
    ) -> Result<()> {
        let position = self.numbers.keys()[number].clone();
        let mut next = outlined::moves(&position, player, Listing::All)?;
        let (store, shortcuts) = (solver.store(), solver.uses_shortcuts());
        while let Some(mv) = next() {
            self.split(&position.play(player, mv), shortcuts);
            if self.ends.len() == BATCH {
                store.check()?;
                self.number(store, option)?;
            }
        }
        self.number(store, option)
    }
}
