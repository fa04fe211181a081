//! The positions of a game that may loop, by number. This is all that is compiled for such a game.

use super::numbering::Numbering;
use crate::erased::AnyPosition;
use crate::game::outlined::{self, Listing};
use crate::{Game, Player, Result, Sign, Solver};

/// Twice the number of a position, and one more for its negative.
pub(super) type Signed = u32;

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
    /// The parts of the position that was last split.
    parts: Vec<Signed>,
}

pub(crate) fn positions_of<G: Game>(solver: &Solver<'_>) -> Box<dyn Positions> {
    Box::new(Of::<G> {
        numbers: Numbering::new(solver.store()),
        parts: Vec::new(),
    })
}

impl<G: Game> Of<G> {
    /// Only shortcuts that keep the game tree will do. A position may be equal to another and still lie
    /// on a cycle that the other does not.
    #[inline(never)]
    fn split(&mut self, position: &G, solver: &Solver<'_>) -> Result<&[Signed]> {
        let (Self { numbers, parts }, mut ending) = (self, Ok(()));
        parts.clear();
        let mut add = |(part, sign)| match numbers.number(part, solver.store()) {
            Ok(number) => parts.push(2 * number + u32::from(sign == Sign::Negated)),
            Err(error) => ending = Err(error),
        };
        match solver.uses_shortcuts() {
            true => position.split_keeping_tree(|part| add(part.normalize_keeping_tree())),
            false => add((position.clone(), Sign::Same)),
        }
        ending.map(|()| &parts[..])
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
        self.split(position.typed(), solver)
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
        while let Some(mv) = next() {
            option(self.split(&position.play(player, mv), solver)?);
        }
        Ok(())
    }
}
