//! Thermographs, and the mean and temperature that are read off them.

use std::sync::Arc;

use serde::Serialize;

use super::wall::Wall;
use crate::notation::Notation;
use crate::{Dyadic, Player, Result, Value};

/// The stops of a value cooled by `t`, for every `t` from zero up: two walls that meet in a mast.
///
/// ```
/// use cgt_core::{Dyadic, Player, Store};
///
/// let store = Store::new();
/// let threat = store.form(&[store.number(4)], &[store.number(2)])?;
/// let graph = store.form(&[threat], &[store.number(-1)])?.thermograph()?;
/// assert_eq!((graph.mean(), graph.temperature()), (&1.into(), &2.into()));
///
/// // Left's wall is upright while his threat is worth answering, and leans after that.
/// let corners = [(0, 2), (1, 2), (2, 1)].map(|(t, stop)| (Dyadic::from(t), Dyadic::from(stop)));
/// assert_eq!(graph.wall(Player::Left), corners);
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph(Arc<Shape>);

#[derive(Debug, PartialEq, Eq)]
struct Shape {
    left: Wall,
    right: Wall,
    mean: Dyadic,
    temperature: Dyadic,
}

impl Thermograph {
    fn mast(mean: Dyadic, temperature: Dyadic) -> Self {
        Self(Arc::new(Shape {
            left: Wall::level(mean.clone()),
            right: Wall::level(-&mean),
            mean,
            temperature,
        }))
    }

    /// The value at the mast.
    pub fn mean(&self) -> &Dyadic {
        &self.0.mean
    }

    /// The height of the foot of the mast. It is negative for a number: see [`Value::temperature`].
    pub fn temperature(&self) -> &Dyadic {
        &self.0.temperature
    }

    /// The corners `(t, stop)` of a player's wall, from `t = 0` up to the foot of the mast.
    ///
    /// A thermograph that is only a mast has one corner.
    pub fn wall(&self, player: Player) -> Vec<(Dyadic, Dyadic)> {
        let turns = self.side(player).corners().iter().map(|(t, _)| t);
        let foot = self.temperature().max(&Dyadic::ZERO);
        let turns = turns.take_while(|&t| t < foot).chain([foot]);
        turns.map(|t| (t.clone(), self.at(player, t))).collect()
    }

    /// A player's stop in the value cooled by `t`. The walls begin at zero, and a lower `t` counts as zero.
    pub fn at(&self, player: Player, t: &Dyadic) -> Dyadic {
        stop(player, self.side(player).at(t.max(&Dyadic::ZERO)))
    }

    /// The scaffold that this option of `player` gives: the opponent's wall, less the tax `t` on the
    /// move. It is the corners `(t, stop)` below a positive `ceiling`, and the point at that height.
    pub(crate) fn scaffold(&self, player: Player, ceiling: &Dyadic) -> Vec<(Dyadic, Dyadic)> {
        let scaffold = self.side(player.opponent()).scaffold_up_to(ceiling);
        let turns = scaffold.corners().iter().map(|(t, _)| t);
        let turns = turns.take_while(|&t| t < ceiling).chain([ceiling]);
        turns
            .map(|t| (t.clone(), stop(player, scaffold.at(t))))
            .collect()
    }

    fn side(&self, player: Player) -> &Wall {
        match player {
            Player::Left => &self.0.left,
            Player::Right => &self.0.right,
        }
    }
}

/// A score in a player's own favour, as a value.
fn stop(player: Player, score: Dyadic) -> Dyadic {
    match player {
        Player::Left => score,
        Player::Right => -score,
    }
}

/// The corners `[t, stop]` of each [wall](Thermograph::wall), as exact text for JSON.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct WrittenWalls {
    left: Vec<[String; 2]>,
    right: Vec<[String; 2]>,
}

impl WrittenWalls {
    pub(crate) fn new(value: Value<'_>, notation: Notation) -> Result<Self> {
        let thermograph = value.thermograph()?;
        let corner = |(t, stop)| [t, stop].map(|number| notation.number(&number));
        let wall = |player| thermograph.wall(player).into_iter().map(corner).collect();
        let [left, right] = Player::BOTH.map(wall);
        Ok(Self { left, right })
    }
}

impl Value<'_> {
    /// The exact thermograph.
    pub fn thermograph(self) -> Result<Thermograph> {
        if let Some(number) = self.as_number() {
            let temperature = Dyadic::new(-1, number.exponent());
            return Ok(Thermograph::mast(number, temperature));
        }
        if let Some(number) = self.nearby_number()? {
            return Ok(Thermograph::mast(number, Dyadic::ZERO));
        }
        self.store().memo::<Thermograph, _, _>(self.id(), || {
            let after_left = self.best_reply(Player::Left)?;
            let after_right = self.best_reply(Player::Right)?;
            let temperature = after_left.meeting(&after_right);
            let left = after_left.scaffold_up_to(&temperature);
            Ok(Thermograph(Arc::new(Shape {
                mean: left.at(&temperature),
                right: after_right.scaffold_up_to(&temperature),
                left,
                temperature,
            })))
        })
    }

    /// The opponent's score at each temperature, after the player's best move at that temperature.
    fn best_reply(self, player: Player) -> Result<Wall> {
        let graphs = self.map_options(player, Value::thermograph)?;
        let mut walls = graphs.iter().map(|graph| graph.side(player.opponent()));
        let first = walls.next().expect("both players can move in a hot game");
        Ok(walls.fold(first.clone(), |best, wall| best.lower(wall)))
    }

    /// The mean: the number `m` such that `n` copies of this value stay within a constant of `n * m`.
    pub fn mean(self) -> Result<Dyadic> {
        Ok(self.thermograph()?.mean().clone())
    }

    /// The temperature: the least tax on moves that leaves this value infinitesimally close to a number.
    ///
    /// It is -1 for an integer, and `-1/2^k` for a number with denominator `2^k`.
    pub fn temperature(self) -> Result<Dyadic> {
        Ok(self.thermograph()?.temperature().clone())
    }
}

#[cfg(test)]
mod tests {
    use crate::analysis::tests::Dice;
    use crate::{Dyadic, Player, Store, Value};

    #[test]
    fn a_wall_is_the_best_of_its_players_scaffolds() {
        let store = Store::new();
        let (mut dice, mut hot) = (Dice::new(&store, 1), 0);
        for _ in 0..600 {
            let value = dice.value(3);
            let graph = value.thermograph().unwrap();
            hot += usize::from(graph.temperature().signum() > 0);
            for player in Player::BOTH {
                for (t, stop) in graph.wall(player).into_iter().skip(1) {
                    let reach = |option: Value<'_>| -> Dyadic {
                        let line = option.thermograph().unwrap().scaffold(player, &t);
                        assert!(line[0].0.is_zero() && line[line.len() - 1].0 == t);
                        super::stop(player, line[line.len() - 1].1.clone())
                    };
                    let best = value.options(player).unwrap().into_iter().map(reach).max();
                    assert_eq!(best, Some(super::stop(player, stop)), "{value}");
                }
            }
        }
        assert!(hot > 100);
    }
}
