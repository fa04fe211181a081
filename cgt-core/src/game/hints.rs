//! What a game can tell the searches for winners and for values.

use foldhash::HashSet;

use super::outlined::{self, Listing};
use super::{Game, Method, Sealed};
use crate::{Player, Result};

/// Knowledge that makes the [winner search](crate::winner) and the [search for a value](Method::Search)
/// fast for the game `G`.
///
/// Every method has a default. It is usually asked of a part that [`Game::split`] gave, but must
/// be right for any position. Each thread of a search has hints of its own, so they may keep a cache.
///
/// [`is_own_negative`](Self::is_own_negative), [`lower_bound`](Self::lower_bound) and
/// [`bound_after`](Self::bound_after) are claims, which the conformance kit tests.
/// The others are guesses, which change the time and never the answer.
pub trait SearchHints<G: Game> {
    /// Tells the hints of a position that a search for the winner starts from, before they are asked
    /// anything. Its size says how much effort will pay. By default this does nothing.
    fn start(&mut self, position: &G) {
        let _ = position;
    }

    /// Whether the exact value of `part` is cheap, so that the search should take it instead of
    /// playing the part out.
    ///
    /// By default that holds for impartial games, and where moves are few and one sample of play
    /// is short.
    fn is_small(&mut self, part: &G) -> bool {
        const MAX_MOVES: usize = 24;
        const MAX_LENGTH: usize = 10;
        if part.has_impartial_rules() {
            return true;
        }
        let mut position = part.clone();
        for turn in 0..MAX_LENGTH {
            let counts = Player::BOTH.map(|player| count_moves(&position, player, MAX_MOVES + 1));
            if counts[0] + counts[1] > MAX_MOVES {
                return false;
            }
            let player = Player::BOTH[(turn + usize::from(counts[turn % 2] == 0)) % 2];
            let first = position.moves(player).next();
            match first.map(|mv| position.play(player, mv)) {
                Some(next) => position = next,
                None => return true,
            }
        }
        false
    }

    /// Whether the exact value of `part`, which is not small, takes at most a fraction of a second.
    /// Playing out a sum costs the product of what its parts cost, so the search takes such values
    /// once, at the start, where a sum has several terms.
    ///
    /// By default this holds if all the followers of `part` have few moves in total.
    fn is_affordable(&mut self, part: &G) -> bool {
        const MAX_MOVES: usize = 100_000;
        const MAX_MOVES_IN_ONE: usize = 256;
        // A position with a long text is slow to copy, and probably far too large.
        if part.to_string().len() > 256 {
            return false;
        }
        let mut seen = HashSet::default();
        let mut waiting = vec![part.clone()];
        let (mut moves, mut parts) = (0, Vec::new());
        while let Some(position) = waiting.pop() {
            for player in Player::BOTH {
                let Ok(next) = outlined::moves(&position, player, Listing::All) else {
                    return false;
                };
                for (index, mv) in std::iter::from_fn(next).enumerate() {
                    moves += 1;
                    if moves > MAX_MOVES || index == MAX_MOVES_IN_ONE {
                        return false;
                    }
                    outlined::split(&position.play(player, mv), &mut parts);
                    while let Some(part) = parts.pop() {
                        let (follower, _) = outlined::normalize(part);
                        if seen.insert(follower.clone()) {
                            waiting.push(follower);
                        }
                    }
                }
            }
        }
        true
    }

    /// Whether a search of `part` may take more than a few dozen nodes. The search then looks ahead,
    /// to try first the move whose proof looks smallest.
    ///
    /// That pays where [`promise`](Self::promise) is good and play is long. The default is false.
    fn is_hard(&mut self, part: &G) -> bool {
        let _ = part;
        false
    }

    /// A number by which the same move can be known in positions that differ a little from `part`,
    /// such as that of its cell. A move that has won in one of them is then tried sooner in the others.
    ///
    /// Two moves may share a number. By default a move has none.
    fn move_key(&mut self, part: &G, mv: G::Move) -> Option<u32> {
        let _ = (part, mv);
        None
    }

    /// How glad `player` is to leave `part` to the opponent. The search tries first the moves whose
    /// parts have the greatest total.
    ///
    /// The unit is one free move, or one up in an all-small game, because the total includes the
    /// values of the small parts. By default this compares the numbers of moves of the players.
    fn promise(&mut self, part: &G, player: Player) -> f32 {
        let count = |player| (count_moves(part, player, 1024) as f32).sqrt();
        count(player) - 1.25 * count(player.opponent())
    }

    /// The quicker way to the value of `part`. [`Method::Auto`] says that this is not known. The
    /// solver then searches for as long as the value looks simple, and lets the methods take turns.
    ///
    /// That is the default, except where the moves are so few that a search could skip little.
    fn method(&mut self, part: &G) -> Method {
        const FEW_MOVES: usize = 8;
        let count = |player| count_moves(part, player, FEW_MOVES + 1);
        let left = count(Player::Left);
        match left > FEW_MOVES || left + count(Player::Right) > FEW_MOVES {
            true => Method::Auto,
            false => Method::Exhaustive,
        }
    }

    /// How hard the nimber of a normalised `part` of an impartial game is to find. The search for a
    /// nimber tries the easiest options first.
    ///
    /// It should grow like the logarithm of the work, by about one for each further move that the
    /// part offers. By default it is the number of moves.
    fn difficulty(&mut self, part: &G) -> f32 {
        count_moves(part, Player::Left, 1024) as f32
    }

    /// Whether `part + part` is known to be zero, as it is when swapping the players gives a mirror
    /// image. The search then drops such a pair. False is always safe, and is the default.
    fn is_own_negative(&mut self, part: &G) -> bool {
        let _ = part;
        false
    }

    /// Appends `pieces` whose sum is at most `part` (for Left) or at most `-part` (for Right), and
    /// returns true. The default returns false, which claims nothing.
    ///
    /// The usual source of such a bound is the one-hand-tied principle: a player who gives up some
    /// moves is no better off, and the position may then fall apart into small pieces. The search
    /// knows that `player` wins the real sum if she wins with the pieces in place of `part`.
    fn lower_bound(
        &mut self,
        part: &G,
        player: Player,
        scale: &mut impl Scale<G>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        let _ = (part, player, scale, pieces);
        Ok(false)
    }

    /// As [`lower_bound`](Self::lower_bound), for an `option` of `part` that either player has moved
    /// to, and that has not been split.
    ///
    /// It is asked of all the options of a part in turn, before any of them is looked at more
    /// closely. So it should be far cheaper, as it is if it keeps the pieces of `part` that the move
    /// did not touch. The default returns false.
    fn bound_after(
        &mut self,
        part: &G,
        option: &G,
        player: Player,
        scale: &mut impl Scale<G>,
        pieces: &mut Vec<Piece>,
    ) -> Result<bool> {
        let _ = (part, option, player, scale, pieces);
        Ok(false)
    }

    /// The numbers from which [`Game::bound`] finds the [`lower_bound`](Self::lower_bound) again, for a
    /// proof. By default there are none, and a proof then plays the part out.
    fn witness(
        &mut self,
        part: &G,
        player: Player,
        scale: &mut impl Scale<G>,
    ) -> Result<Option<Vec<u32>>> {
        let _ = (part, player, scale);
        Ok(None)
    }

    /// Witnesses of [bounds](Game::bound) that are far easier to search than `part`, the easiest first.
    ///
    /// Their largest terms are played out instead of evaluated. The search tries them
    /// briefly after the most promising first move, if that leaves a [hard](Self::is_hard) part.
    /// By default there are none.
    fn restrictions(&mut self, part: &G, player: Player) -> Vec<Vec<u32>> {
        let _ = (part, player);
        Vec::new()
    }
}

#[inline(never)]
fn count_moves<G: Game>(position: &G, player: Player, at_most: usize) -> usize {
    position.moves(player).take(at_most).count()
}

/// The hints of a game that gives none: every method of [`SearchHints`] has its default.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoHints;

impl<G: Game> SearchHints<G> for NoHints {}

/// The hints of a game whose values a search would find no sooner: [`SearchHints::method`] is always
/// [`Method::Exhaustive`], and the rest have their defaults.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExhaustiveHints;

impl<G: Game> SearchHints<G> for ExhaustiveHints {
    fn method(&mut self, _: &G) -> Method {
        Method::Exhaustive
    }
}

/// The exact engine, as [`SearchHints::lower_bound`] sees it.
///
/// Only this library implements it.
pub trait Scale<G: Game>: Sealed {
    /// Finds the exact value of `position`, which should be small.
    fn weigh(&mut self, position: &G) -> Result<Piece>;

    /// A piece that is worth `moves` free moves, for a bound that comes from counting.
    fn integer(&mut self, moves: i32) -> Result<Piece>;
}

/// A position whose value a [`Scale`] has found. The hints that were given it may keep it for as
/// long as they live, but must not pass it to other hints.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub(crate) index: u32,
    pub(crate) mean: f32,
}

impl Piece {
    /// The mean of the value, near enough to choose between one set of pieces and another.
    pub fn mean(self) -> f32 {
        self.mean
    }
}
