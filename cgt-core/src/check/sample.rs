//! Seeded random play, which finds the positions that the laws are tested on.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::oracle::{self, LONGEST_PLAY, Oracle};
use crate::erased::AnyPosition;
use crate::game::Family;
use crate::registry::Position;
use crate::{ErrorKind, Player, Result};

/// How many fillings are drawn in the hope of one that a family keeps.
const DRAWS: usize = 1_000;

/// The chances with which a place of a filling gets the favourite choice outright.
const BIASES: [f64; 3] = [0.0, 0.5, 0.8];

/// How many of the positions that are solved along the way join the sample, for each playout.
const FOLLOWERS: usize = 8;

/// A random position of `family`, if one turns up.
pub(super) fn member(family: &Family<Position>, random: &mut Pcg64) -> Option<AnyPosition> {
    if family.fillings() == Some(0) {
        return None;
    }
    // Boards that are nearly all alike, such as open ones, would hardly ever come up evenly.
    let (favourite, bias) = (random.random_range(0..4), *BIASES.choose(random)?);
    let mut choose = |&choices: &u64| {
        if random.random_bool(bias) {
            favourite % choices
        } else {
            random.random_range(0..choices)
        }
    };
    let draw = |_| family.choices().iter().map(&mut choose).collect();
    let filling: Vec<u64> = (0..DRAWS)
        .map(draw)
        .find(|filling: &Vec<u64>| family.keeps(filling))?;
    Some(family.position(&filling).any().clone())
}

/// Plays from `start` to the end, and solves the positions of that game from the last backwards, as
/// far as the oracle's budget goes. Gives the oracle's indices of them and of a few of their
/// followers.
pub(super) fn play_out(
    start: &AnyPosition,
    oracle: &mut Oracle<'_>,
    random: &mut Pcg64,
) -> Result<Vec<usize>> {
    oracle.store().check()?;
    let known = oracle.solved().len();
    let mut sample = Vec::new();
    for position in random_line(start, random)?.iter().rev() {
        match oracle.solve(position) {
            Ok(index) => sample.push(index),
            Err(error) if error.kind() == ErrorKind::SizeLimit => break,
            Err(error) => return Err(error),
        }
    }
    let new = known..oracle.solved().len();
    if !new.is_empty() {
        sample.extend((0..FOLLOWERS).map(|_| random.random_range(new.clone())));
    }
    Ok(sample)
}

/// The players do not take turns, because in a sum either may move twice running in one part.
fn random_line(start: &AnyPosition, random: &mut Pcg64) -> Result<Vec<AnyPosition>> {
    let mut line = vec![start.clone()];
    while line.len() <= LONGEST_PLAY {
        let last = &line[line.len() - 1];
        let mut options = oracle::options(last, Player::Left)?;
        options.extend(oracle::options(last, Player::Right)?);
        match options.choose(random) {
            None => return Ok(line),
            Some(next) if line.contains(next) => return Err(oracle::repeats(next)),
            Some(next) => line.push(next.clone()),
        }
    }
    Err(oracle::endless())
}
