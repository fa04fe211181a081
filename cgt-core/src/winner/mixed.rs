//! Positions whose game is known only at run time.

use std::any::{Any, TypeId};
use std::fmt::Display;
use std::sync::Arc;

use super::crew::Crew;
use super::ledger::Ledger;
use super::node::Node;
use super::rules::{self, Holds, Rules};
use super::technique::Technique;
use super::trial::{self, Candidate};
use crate::game::{Game, Piece};
use crate::{Player, Result};

/// A position that can be a term of a sum that is [searched](super::Search). Every [`Game`] is.
pub trait Searchable: Any + Send + Sync {
    #[doc(hidden)]
    fn to_term(&self) -> Term;
}

impl<G: Game> Searchable for G {
    fn to_term(&self) -> Term {
        Term::hold(self.clone())
    }
}

/// A position of any game. Other crates cannot name or make one, which seals [`Searchable`].
#[derive(Clone)]
pub struct Term(pub(super) Arc<dyn Dynamic>);

impl Term {
    pub(super) fn game(&self) -> TypeId {
        self.as_any().type_id()
    }

    pub(super) fn as_any(&self) -> &dyn Any {
        &*self.0
    }
}

impl<G: Game> Holds<G> for Term {
    fn hold(position: G) -> Self {
        Self(Arc::new(position))
    }

    fn held(&self) -> &G {
        self.as_any()
            .downcast_ref()
            .expect("a term goes to the rules of its own game")
    }
}

/// The name of a move, and the position that it leaves.
pub(super) type Moves<'a> = Box<dyn Iterator<Item = (String, Term)> + 'a>;

pub(super) trait Dynamic: Any + Display + Send + Sync {
    fn new_rules(&self) -> Box<dyn Rules<Term>>;

    /// The moves that need to be tried. If the game can go straight to given nimbers, they are just
    /// the moves to `nimbers`.
    fn first_moves(
        &self,
        player: Player,
        nimbers: &[u64],
        ledger: &Ledger<'_, '_>,
    ) -> Result<Moves<'_>>;

    /// [`trial::run`] with no dynamic calls, for candidates whose parts are all of this game.
    fn run_alone<'s>(
        &self,
        crew: &Crew<'_, 's>,
        candidates: Vec<Candidate<'s, Term>>,
        mover: Player,
    ) -> Result<Option<usize>>;
}

impl<G: Game> Dynamic for G {
    fn new_rules(&self) -> Box<dyn Rules<Term>> {
        Box::new(rules::of_game::<G, Term>())
    }

    fn first_moves(
        &self,
        player: Player,
        nimbers: &[u64],
        ledger: &Ledger<'_, '_>,
    ) -> Result<Moves<'_>> {
        let play = move |mv| {
            (
                self.move_name(player, mv),
                Term::hold(self.play(player, mv)),
            )
        };
        let mut direct = Vec::new();
        let mut complete = G::IMPARTIAL && !nimbers.is_empty();
        for &nimber in nimbers {
            match complete
                .then(|| ledger.solver.moves_to_nimber(self, nimber, 1))
                .transpose()?
            {
                Some(Some(moves)) => direct.extend(moves),
                _ => complete = false,
            }
        }
        if complete {
            return Ok(Box::new(direct.into_iter().map(play)));
        }
        let only_useful = ledger.techniques.has(Technique::Dominance);
        Ok(Box::new(rules::moves(self, player, only_useful).map(play)))
    }

    fn run_alone<'s>(
        &self,
        crew: &Crew<'_, 's>,
        candidates: Vec<Candidate<'s, Term>>,
        mover: Player,
    ) -> Result<Option<usize>> {
        let concrete = |term: Term| Holds::<G>::held(&term).clone();
        let candidates: Vec<_> = candidates.into_iter().map(|c| c.map(concrete)).collect();
        trial::run(crew, &candidates, mover, rules::of_game::<G, G>)
    }
}

/// The number of a candidate that `mover` wins by moving to.
pub(super) fn run<'s>(
    crew: &Crew<'_, 's>,
    candidates: Vec<Candidate<'s, Term>>,
    mover: Player,
) -> Result<Option<usize>> {
    let terms = || {
        candidates
            .iter()
            .flat_map(|c| &c.parts)
            .map(|part| &part.position)
    };
    match terms().next().cloned() {
        Some(first) if terms().all(|term| term.game() == first.game()) => {
            first.0.run_alone(crew, candidates, mover)
        }
        _ => trial::run(crew, &candidates, mover, AnyGame::default),
    }
}

/// The rules of each game that has been met.
#[derive(Default)]
pub(super) struct AnyGame(Vec<(TypeId, Box<dyn Rules<Term>>)>);

impl AnyGame {
    fn of(&mut self, term: &Term) -> &mut dyn Rules<Term> {
        let index = self
            .0
            .iter()
            .position(|(game, _)| *game == term.game())
            .unwrap_or_else(|| {
                self.0.push((term.game(), term.0.new_rules()));
                self.0.len() - 1
            });
        &mut *self.0[index].1
    }
}

impl Rules<Term> for AnyGame {
    fn options(
        &mut self,
        part: &Term,
        player: Player,
        ledger: &Ledger<'_, '_>,
        options: &mut Vec<Term>,
    ) -> Result<()> {
        self.of(part).options(part, player, ledger, options)
    }

    fn insert(
        &mut self,
        position: &Term,
        node: &mut Node<Term>,
        ledger: &mut Ledger<'_, '_>,
    ) -> Result<()> {
        self.of(position).insert(position, node, ledger)
    }

    fn promise(&mut self, part: &Term, player: Player) -> f32 {
        self.of(part).promise(part, player)
    }

    fn lower_bound(
        &mut self,
        part: &Term,
        player: Player,
        ledger: &mut Ledger<'_, '_>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        self.of(part).lower_bound(part, player, ledger, pieces)
    }
}
