//! The laws of [`SearchHints`](crate::game::SearchHints).

use super::laws::{Laws, ensure};
use super::oracle::options;
use crate::erased::AnyPosition;
use crate::game::Bound;
use crate::winner::{self, Search, Technique, Techniques, ValueTable};
use crate::{Player, Result, Sign, Solver};

impl Laws<'_> {
    pub(super) fn search_hints(&mut self, position: &AnyPosition) -> Result<bool> {
        let solver = Solver::new(self.oracle.store()).threads(1);
        for part in [position.clone()].into_iter().chain(position.split()) {
            self.claims(&part, &solver)?;
        }
        self.search(position, &Search::new(&solver))?;
        // A position that the bare rules can solve is small, and would seldom be played out.
        self.search(position, &Search::new(&solver).without(Technique::Values))?;
        Ok(true)
    }

    fn claims(&self, part: &AnyPosition, solver: &Solver<'_>) -> Result<()> {
        let value = part.value(&self.bare_solver)?;
        let mut rules = part.rules(0);
        let index = rules.push(part);
        ensure!(
            !part.is_own_negative() || value == -value,
            "`is_own_negative` holds for {part}, whose value is {value}"
        );
        for (player, own) in [(Player::Left, value), (Player::Right, -value)] {
            if let Some(bound) = winner::lower_bound(part, None, player, solver)? {
                ensure!(
                    bound.try_le(own)?,
                    "`lower_bound` gives {bound} for {player} in {part}, which is worth {own} to {player}"
                );
            }
            for mover in Player::BOTH {
                for option in options(part, mover)? {
                    let Some(bound) = winner::lower_bound(part, Some(&option), player, solver)?
                    else {
                        continue;
                    };
                    let own = Sign::of(player).apply(option.value(&self.bare_solver)?);
                    ensure!(
                        bound.try_le(own)?,
                        "`bound_after` gives {bound} for {player} after {part} becomes {option}, which is worth {own} to {player}"
                    );
                }
            }
            let table = &mut ValueTable::new(solver, Techniques::ALL);
            let found = rules.witness(index, player, table)?;
            for witness in found.into_iter().chain(rules.restrictions(index, player)) {
                self.witness(part, player, &witness)?;
            }
        }
        Ok(())
    }

    /// A forged proof may have any witness, so some that differ from the game's own are tried too.
    fn witness(&self, part: &AnyPosition, player: Player, witness: &[u32]) -> Result<()> {
        const FORGERIES: usize = 8;
        ensure!(
            part.bound(player, witness).is_some(),
            "`bound` refuses the hints' own witness {witness:?} for {player} in {part}"
        );
        let forge = |index: usize| {
            let mut forged = witness.to_vec();
            forged[index] ^= 1;
            forged
        };
        let indices = (0..witness.len()).step_by(witness.len() / FORGERIES + 1);
        let (store, sign) = (self.oracle.store(), Sign::of(player));
        let own = sign.apply(part.value(&self.bare_solver)?);
        for witness in [witness.to_vec()].into_iter().chain(indices.map(forge)) {
            let Some(Bound { pieces, moves }) = part.bound(player, &witness) else {
                continue;
            };
            let mut sum = store.number(i64::from(moves));
            for piece in pieces {
                sum = sum.try_add(sign.apply(piece.value(&self.bare_solver)?))?;
            }
            ensure!(
                sum.try_le(own)?,
                "`bound` gives {sum} from {witness:?} for {player} in {part}, which is worth {own} to {player}"
            );
        }
        Ok(())
    }

    fn search(&self, position: &AnyPosition, search: &Search<'_, '_>) -> Result<()> {
        let outcome_of = |position: &AnyPosition| position.value(&self.bare_solver)?.outcome();
        let outcome = outcome_of(position)?;
        for player in Player::BOTH {
            let verdict = search.first(&[position.searchable()], player)?;
            ensure!(
                verdict.wins() == outcome.wins_first(player),
                "the search says that {player} {} by moving first, but the outcome is {outcome}",
                if verdict.wins() { "wins" } else { "loses" }
            );
            if let Some(mv) = verdict.winning_move() {
                let legal = options(position, player)?.contains(&mv.after);
                ensure!(
                    legal && !outcome_of(&mv.after)?.wins_first(player.opponent()),
                    "the search names {} for {player}, which {}",
                    mv.name(),
                    if legal { "loses" } else { "is not legal" }
                );
            }
        }
        Ok(())
    }
}
