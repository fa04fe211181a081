//! The measures of a game as variables.

use smallvec::{SmallVec, smallvec};

use super::environment::constant;
use super::{Answer, Expression};
use crate::game::Measure;
use crate::registry::{self, GameInfo, Position};

/// What some [`Measures`] give for one position, in their order.
pub(crate) type Readings = SmallVec<[u64; 4]>;

/// Those measures of a game that some expressions name. No other is ever computed.
#[derive(Debug)]
pub(crate) struct Measures(Vec<Measure<Position>>);

impl Measures {
    pub(super) const NONE: &Self = &Self(Vec::new());

    /// The measures that these expressions name. None can hide `g`, or a constant such as `P`.
    pub(crate) fn in_expressions(game: Option<&GameInfo>, expressions: &[&Expression]) -> Self {
        let mut names = Vec::new();
        for expression in expressions {
            names.extend(
                expression
                    .variables()
                    .map(|node| expression.syntax.name(node)),
            );
        }
        names.retain(|&name| name != "g" && constant(name).is_none());
        let game = game.filter(|_| !names.is_empty());
        let mut measures = game.map_or_else(Vec::new, GameInfo::measures);
        measures.retain(|measure| names.contains(&measure.name()));
        Self(measures)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(Measure::name)
    }

    #[inline]
    pub(crate) fn read(&self, position: &Position) -> Readings {
        self.0.iter().map(|measure| measure.of(position)).collect()
    }

    /// Readings to try an expression on. Its tests hold, so that what they guard is tried too.
    pub(crate) fn trial(&self) -> Readings {
        smallvec![1; self.0.len()]
    }

    /// Each name, with what it stands for.
    pub(super) fn variables<'a>(
        &'a self,
        readings: &'a [u64],
    ) -> impl Iterator<Item = (&'a str, Answer<'static>)> {
        let answer = |measure: &Measure<_>, reading: u64| match measure.is_test() {
            true => Answer::Truth(reading != 0),
            false => Answer::Count(reading.into()),
        };
        (self.0.iter().zip(readings))
            .map(move |(measure, &reading)| (measure.name(), answer(measure, reading)))
    }
}

/// The names of the measures of all the games.
pub(crate) fn measure_names() -> Vec<String> {
    let games = registry::games().unwrap_or_default();
    let measures = games.into_iter().flat_map(GameInfo::measures);
    measures.map(|measure| measure.name().into()).collect()
}
