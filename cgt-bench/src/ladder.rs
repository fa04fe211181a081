//! The workloads of the registered games, and one timed and checked run of a workload.

use std::fmt;
use std::time::{Duration, Instant};

use cgt_core::expression::{self, Expression, Scope};
use cgt_core::game::Workload;
use cgt_core::loopy::LoopyValue;
use cgt_core::notation::Notation;
use cgt_core::registry::{self, GameInfo, Position};
use cgt_core::winner::Search;
use cgt_core::{Error, Limits, Method, Player, Result, Solver, Stats, Store};
use serde::{Deserialize, Serialize};

/// The most characters of a position that a label shows.
const LABEL_WIDTH: usize = 24;

/// What a ladder asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Task {
    /// The exact value
    Value,
    /// Who wins, by search
    Winner,
}

impl Task {
    /// The heading of its part of a report.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Value => "Values",
            Self::Winner => "Who wins",
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Value => "value",
            Self::Winner => "winner",
        })
    }
}

/// One workload of a game. It prints as `game/task/rung position`.
#[derive(Debug)]
pub struct Rung {
    pub(crate) game: &'static GameInfo,
    pub(crate) task: Task,
    /// The place among the game's workloads of this task, from 0.
    pub(crate) index: usize,
    workload: Workload,
}

/// Every game's ladders of values, followed by its ladders of winners. None is empty.
///
/// A ladder holds the workloads of one game and task that name the same family, or that name none.
pub fn ladders() -> Result<Vec<Vec<Rung>>> {
    let games = registry::games()?;
    Ok(games
        .iter()
        .flat_map(|&game| grouped(game, &game.workloads()))
        .collect())
}

fn grouped(game: &'static GameInfo, workloads: &[Workload]) -> Vec<Vec<Rung>> {
    let mut ladders: Vec<Vec<Rung>> = Vec::new();
    for task in [Task::Value, Task::Winner] {
        let has_task =
            |workload: &&Workload| workload.expected_winner().is_some() == (task == Task::Winner);
        for (index, workload) in workloads.iter().filter(has_task).cloned().enumerate() {
            let rung = Rung {
                game,
                task,
                index,
                workload,
            };
            let is_own = |first: &Rung| first.task == task && first.family() == rung.family();
            match ladders.iter().position(|ladder| is_own(&ladder[0])) {
                Some(own) => ladders[own].push(rung),
                None => ladders.push(vec![rung]),
            }
        }
    }
    ladders
}

/// What one run of a [`Rung`] cost.
#[derive(Debug)]
pub struct Run {
    pub(crate) time: Duration,
    pub(crate) stats: Stats,
    pub(crate) peak_bytes: u64,
    /// Whether there was anything to check the answer against.
    pub(crate) checked: bool,
}

impl Run {
    /// The time from the position's text and no store to the answer. Checking it is not counted.
    pub fn time(&self) -> Duration {
        self.time
    }
}

enum Answer {
    Value(LoopyValue),
    Wins {
        first: Player,
        found: bool,
        expected: bool,
    },
}

impl Rung {
    /// Solves the position from a cold store and checks the answer. `threads` defaults to all cores.
    ///
    /// # Errors
    ///
    /// The run takes longer than `budget` or reaches another limit, or its answer is wrong.
    pub fn run(&self, budget: Duration, threads: Option<usize>) -> Result<Run> {
        self.run_by(Method::Auto, budget, threads)
    }

    pub(crate) fn run_by(
        &self,
        method: Method,
        budget: Duration,
        threads: Option<usize>,
    ) -> Result<Run> {
        let start = Instant::now();
        let store = Store::with_limits(Limits::new().timeout(budget));
        let mut solver = Solver::new(&store).method(method);
        if let Some(threads) = threads {
            solver = solver.threads(threads);
        }
        let position = self.game.parse(self.workload.position())?;
        let answer = match self.workload.expected_winner() {
            None => Answer::Value(position.loopy_value(&solver)?),
            Some((first, expected)) => {
                let found = match position.may_loop() {
                    true => {
                        position
                            .loopy_value(&solver)?
                            .outcome(&store)?
                            .winner(first)
                            == Some(first)
                    }
                    false => Search::new(&solver)
                        .first(&[position.searchable()], first)?
                        .wins(),
                };
                Answer::Wins {
                    first,
                    found,
                    expected,
                }
            }
        };
        let (time, stats, peak_bytes) = (start.elapsed(), store.stats(), peak_bytes(&store));

        // The check has a budget of its own.
        store.set_limits(Limits::new().timeout(budget));
        let checked = match answer {
            Answer::Value(value) => self.check_value(&position, &value, &solver)?,
            Answer::Wins {
                first,
                found,
                expected,
            } if found != expected => {
                let result = if found { "wins" } else { "loses" };
                return Err(Error::rules(format!(
                    "wrong answer: {first} {result} moving first"
                )));
            }
            Answer::Wins { .. } => true,
        };
        Ok(Run {
            time,
            stats,
            peak_bytes,
            checked,
        })
    }

    /// A workload that expects nothing is held to the bare rules, if they finish within the limits.
    fn check_value(
        &self,
        position: &Position,
        value: &LoopyValue,
        solver: &Solver<'_>,
    ) -> Result<bool> {
        let (right, expected) = match self.workload.expected() {
            Some(expected) => (meets(value, expected, solver)?, expected.to_owned()),
            None => match position.loopy_value(&Solver::new(solver.store()).shortcuts(false)) {
                Ok(by_rules) => (*value == by_rules, by_rules.to_string()),
                Err(error) if is_limit(&error) => return Ok(false),
                Err(error) => return Err(error),
            },
        };
        if !right {
            let value = value
                .printed(Notation::Ascii, solver.store())?
                .abbreviated(80)?;
            return Err(Error::rules(format!(
                "wrong answer: expected {expected}, found {value}"
            )));
        }
        Ok(true)
    }

    /// The position's text on one line, cut short if it is long.
    pub(crate) fn label(&self) -> String {
        cut(&self.workload.position().replace('\n', " "), LABEL_WIDTH)
    }

    pub(crate) fn family(&self) -> Option<&str> {
        self.workload.declared_family()
    }

    /// The size in the game's own unit, or else the length of the text.
    pub(crate) fn size(&self) -> u64 {
        self.workload
            .declared_size()
            .unwrap_or(self.workload.position().len() as u64)
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}/{}/{} {}",
            self.game.name(),
            self.task,
            self.index + 1,
            self.label()
        )
    }
}

/// `text` in at most `width` characters, the last of which is `~` if any are left out.
pub(crate) fn cut(text: &str, width: usize) -> String {
    if text.chars().count() <= width {
        return text.to_owned();
    }
    text.chars().take(width - 1).chain(['~']).collect()
}

/// Whether `value` is the value `expected`, or satisfies it as a condition on `g`.
fn meets(value: &LoopyValue, expected: &str, solver: &Solver<'_>) -> Result<bool> {
    let (mut scope, expected) = (Scope::new(solver), Expression::parse(expected)?);
    if !expected.uses("g") {
        return Ok(scope.loopy_value(&expected)? == *value);
    }
    scope.set(
        "g",
        expression::Answer::of_loopy(value.clone(), solver.store())?,
    );
    match scope.evaluate(&expected)? {
        expression::Answer::Truth(holds) => Ok(holds),
        _ => Err(Error::input(format!("`{expected}` is not a condition"))),
    }
}

/// Whether `error` says that a workload was too large, and not that something is wrong.
pub(crate) fn is_limit(error: &Error) -> bool {
    use cgt_core::ErrorKind::{MemoryLimit, SizeLimit, TimeLimit};
    matches!(error.kind(), TimeLimit | MemoryLimit | SizeLimit)
}

/// The highest resident size of the process so far. Only Linux tells; elsewhere the
/// present size stands in for it.
fn peak_bytes(store: &Store) -> u64 {
    let high_water_mark = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))?;
        line.trim().strip_suffix(" kB")?.parse::<u64>().ok()
    };
    high_water_mark().map_or_else(|| store.memory_used(), |kibibytes| kibibytes << 10)
}

#[cfg(test)]
mod tests {
    use cgt_core::{ErrorKind, Value};

    use super::*;

    fn run(workload: impl FnOnce(Workload, Value<'_>) -> Workload) -> Result<Run> {
        let game = registry::games()?[0];
        let (store, example) = (Store::new(), game.examples()[0]);
        let value = game.parse(example)?.value(&Solver::new(&store))?;
        let workload = workload(Workload::new(example), value);
        Rung {
            game,
            task: Task::Value,
            index: 0,
            workload,
        }
        .run(Duration::from_secs(100), Some(1))
    }

    fn is_wrong(run: Result<Run>) -> bool {
        run.is_err_and(|error| error.kind() == ErrorKind::Rules)
    }

    #[test]
    fn a_ladder_is_one_task_and_one_family_wherever_they_are_listed() {
        let of = |family: &str, position: &str| Workload::new(position).family(family);
        let workloads = [
            of("a", "1").winner(Player::Left, true),
            of("a", "2"),
            Workload::new("3"),
            of("b", "4"),
            of("a", "5"),
            Workload::new("6"),
        ];
        let ladders = grouped(registry::games().unwrap()[0], &workloads);
        let labels = |ladder: &Vec<Rung>| ladder.iter().map(Rung::label).collect::<String>();
        assert_eq!(
            ladders.iter().map(labels).collect::<Vec<_>>(),
            ["25", "36", "4", "1"]
        );
    }

    #[test]
    fn every_family_rises_in_size() {
        let mut families = ladders().unwrap();
        families.retain(|ladder| ladder[0].family().is_some());
        assert!(!families.is_empty());
        for pair in families.iter().flat_map(|ladder| ladder.windows(2)) {
            assert!(pair[0].size() < pair[1].size(), "{}", pair[1]);
        }
    }

    #[test]
    fn a_wrong_value_fails() {
        assert!(run(|w, value| w.expect(value.to_string())).unwrap().checked);
        assert!(is_wrong(run(|w, value| w.expect(format!("{value} + 1")))));
    }

    #[test]
    fn a_condition_is_asked_of_the_value() {
        assert!(run(|w, _| w.expect("g == g")).unwrap().checked);
        assert!(is_wrong(run(|w, _| w.expect("g > g"))));
    }

    #[test]
    fn a_wrong_winner_fails() {
        let wins = |value: Value<'_>| value.outcome().unwrap().wins_first(Player::Left);
        assert!(
            run(|w, value| w.winner(Player::Left, wins(value)))
                .unwrap()
                .checked
        );
        assert!(is_wrong(run(
            |w, value| w.winner(Player::Left, !wins(value))
        )));
    }

    #[test]
    fn without_an_expected_value_the_rules_check_it() {
        assert!(run(|workload, _| workload).unwrap().checked);
    }
}
