//! Runs the laws in order, and shrinks a failure.

use std::any::Any;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use super::families::small_families;
use super::laws::Laws;
use super::{Check, Failure, Law, Report, loopy, sample};
use crate::erased::AnyPosition;
use crate::game::Family;
use crate::registry::{GameInfo, Position};
use crate::{Error, ErrorKind, Result, Store, sort};

/// The laws whose tests are slow take one in this many of the sampled positions.
const THINNING: usize = 4;

/// The laws that guard values and trees take about this many times as many positions as the sample has.
const MANY: usize = 8;

/// Every position of a family with at most this many fillings is played from.
const TINY: u64 = 32;

type Test<'s, Case> = fn(&mut Laws<'s>, &Case) -> Result<bool>;

/// Why the test of a law ended early.
enum Stop {
    Broken { position: String, detail: String },
    Failed(Error),
}

type Tested<T> = Result<T, Stop>;

pub(super) fn run(check: &Check, info: &GameInfo, store: &Store) -> Result<Report> {
    let (game, info) = (info.name(), info.lasting());
    let starts = check.starts.iter().map(|start| {
        let foreign = || Error::input(format!("`{start:?}` is not a position of {game}"));
        let own = std::ptr::eq(start.game(), info).then(|| start.any().clone());
        own.ok_or_else(foreign)
    });
    let mut run = Run {
        check,
        laws: Laws::new(info, store),
        starts: starts.collect::<Result<_>>()?,
        families: Vec::new(),
        sample: Vec::new(),
        reached: 0,
        loopy: Vec::new(),
        loopy_reached: HashSet::new(),
    };
    let (mut held, mut failure) = (Vec::new(), None);
    for &law in Law::ALL.iter().filter(|law| !check.skipped.contains(law)) {
        match run.test(law) {
            Ok(cases) => held.push((law, cases)),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Broken { position, detail }) => {
                failure = Some(Failure {
                    game,
                    law,
                    position,
                    detail,
                });
                break;
            }
        }
    }
    Ok(Report {
        game,
        seed: check.seed,
        skipped: check.skipped.clone(),
        positions: run.reached + run.loopy_reached.len(),
        held,
        failure,
    })
}

struct Run<'a, 's> {
    check: &'a Check,
    laws: Laws<'s>,
    starts: Vec<AnyPosition>,
    families: Vec<(&'static str, Family<Position>)>,
    /// The oracle's indices of the positions to test.
    sample: Vec<usize>,
    /// How many of the oracle's positions play reached. Later ones are parts and normal forms.
    reached: usize,
    /// The positions to test that may loop, smallest first, and all their followers.
    loopy: loopy::Sample,
    loopy_reached: HashSet<AnyPosition>,
}

impl<'s> Run<'_, 's> {
    /// Tests one law, and gives the number of cases.
    fn test(&mut self, law: Law) -> Tested<usize> {
        Ok(self.test_short(law)? + self.test_loopy(law)?)
    }

    /// The other laws are about methods that are not used where play may loop.
    fn test_loopy(&mut self, law: Law) -> Tested<usize> {
        let test: Test<'s, AnyPosition> = match law {
            Law::Hash => Laws::hash,
            Law::Text => Laws::text,
            Law::MoveNames => Laws::move_names,
            Law::Impartial => Laws::impartial,
            Law::AllSmall => Laws::all_small,
            Law::Explain => Laws::explain,
            Law::SplitKeepingTree => Laws::split_keeping_graph,
            Law::NormalizeKeepingTree => Laws::normalize_keeping_graph,
            Law::Loopy => Laws::loopy,
            _ => return Ok(0),
        };
        let mut cases = 0;
        for (_, position) in &self.loopy {
            cases += usize::from(test_one(&mut self.laws, test, position)?);
        }
        Ok(cases)
    }

    fn test_short(&mut self, law: Law) -> Tested<usize> {
        let all = || (0..self.reached).collect();
        let sample = || self.sample.clone();
        let many = || {
            let spread = (0..self.reached).step_by(
                self.reached
                    .div_ceil(MANY * self.sample.len().max(1))
                    .max(1),
            );
            distinct(spread.chain(sample()).collect())
        };
        let few = || self.sample.iter().copied().step_by(THINNING).collect();
        let (test, cases): (Test<'s, AnyPosition>, Vec<usize>) = match law {
            Law::Examples => return self.read_examples(),
            Law::Ending => return self.play(),
            Law::Hash => (Laws::hash, all()),
            Law::Text => (Laws::text, sample()),
            Law::MoveNames => (Laws::move_names, sample()),
            Law::Impartial => (Laws::impartial, sample()),
            Law::AllSmall => (Laws::all_small, all()),
            Law::Split => (Laws::split, many()),
            Law::Normalize => (Laws::normalize, many()),
            Law::Key => (Laws::key, all()),
            Law::UsefulMoves => (Laws::useful_moves, many()),
            Law::ClosedForm => (Laws::closed_form, many()),
            Law::MovesToNimber => (Laws::moves_to_nimber, sample()),
            Law::Solver => (Laws::solver, many()),
            Law::WinningMoves => (Laws::winning_moves, few()),
            Law::SearchHints => (Laws::search_hints, few()),
            Law::Explain => (Laws::explain, few()),
            Law::Family => return self.test_families(Laws::family),
            Law::Period => return self.test_families(Laws::period),
            Law::SplitKeepingTree => (Laws::split_keeping_tree, many()),
            Law::NormalizeKeepingTree => (Laws::normalize_keeping_tree, many()),
            Law::AsNimHeap => (Laws::nim_heap, many()),
            Law::HeapSizes => (Laws::heap_sizes, sample()),
            Law::Loopy => return Ok(0),
        };
        match self.test_positions(test, &cases) {
            Err(broken @ Stop::Broken { .. }) => {
                // Trying every position, smallest first, is the best shrinking there can be.
                let solved = self.laws.oracle.solved()[..self.reached].iter();
                let sizes = solved.map(|solved| (solved.height, solved.position.to_string().len()));
                let (sizes, mut by_size) = (Vec::from_iter(sizes), Vec::from_iter(0..self.reached));
                sort::by_key(&mut by_size, |&index| sizes[index]);
                self.test_positions(test, &by_size).and(Err(broken))
            }
            result => result,
        }
    }

    fn read_examples(&mut self) -> Tested<usize> {
        let game = self.laws.game;
        let parse = |text: &str| game.parse(text).map(|position| position.any().clone());
        let read = |text: &str| guarded(|| text.to_owned(), || Ok(parse(text)));
        let refused = |text: &str, error: Error| Stop::Broken {
            position: text.to_owned(),
            detail: error.message().to_owned(),
        };
        let (examples, workloads) = (game.examples(), game.declared_workloads());
        for text in examples {
            self.starts.extend(
                read(text)?
                    .transpose()
                    .map_err(|error| refused(text, error))?,
            );
        }
        for text in workloads.iter().map(|workload| workload.position()) {
            read(text)?
                .transpose()
                .map_err(|error| refused(text, error))?;
        }
        Ok(examples.len() + workloads.len())
    }

    /// Plays from all of the tiny families, then from the examples in turn, and every other time
    /// from a random member of a family.
    fn play(&mut self) -> Tested<usize> {
        let mut random = Pcg64::seed_from_u64(self.check.seed);
        self.families = small_families(self.laws.game);
        let families = || self.families.iter().map(|(_, family)| family);
        let is_tiny =
            |family: &&Family<Position>| family.fillings().is_some_and(|count| count <= TINY);
        let tiny: Vec<AnyPosition> = families()
            .filter(is_tiny)
            .flat_map(Family::positions)
            .map(|position| position.any().clone())
            .collect();
        let playouts = tiny
            .len()
            .saturating_add(self.check.playouts.max(2 * self.starts.len()));
        let (mut tiny, mut examples, mut families) = (
            tiny.into_iter(),
            self.starts.iter().cycle(),
            families().cycle(),
        );

        let (mut sample, mut played, mut ended) = (Vec::new(), 0, 0);
        for turn in 0..playouts {
            let mut member = || sample::member(families.next()?, &mut random);
            let start = tiny
                .next()
                .or_else(|| if turn % 2 == 1 { member() } else { None });
            let start = start.or_else(|| examples.next().cloned());
            let Some(start) = start.or_else(member) else {
                continue;
            };
            played += 1;
            let mut start = start;
            if start.may_loop() {
                let play = || {
                    self.laws
                        .solver
                        .store()
                        .check()
                        .and_then(|()| loopy::play_out(&start, &mut random))
                };
                let (all, sample) = guarded(|| start.to_string(), play)?.unwrap_or_default();
                let short = Vec::from_iter(all.iter().filter(|it| !it.may_loop()).cloned());
                let is_new =
                    |it: &(usize, AnyPosition)| it.1.may_loop() && !self.loopy.contains(it);
                let sample = Vec::from_iter(sample.into_iter().filter(is_new));
                self.loopy.extend(sample);
                self.loopy_reached
                    .extend(all.into_iter().filter(|it| it.may_loop()));
                match short.choose(&mut random) {
                    Some(follower) => start = follower.clone(),
                    None => continue,
                }
            }
            ended += 1;
            let oracle = &mut self.laws.oracle;
            oracle.refill();
            let met = guarded(
                || start.to_string(),
                || sample::play_out(&start, oracle, &mut random),
            );
            self.reached = oracle.solved().len();
            sample.extend(met?.into_iter().flatten());
        }
        if played == 0 {
            let message = format!(
                "{} has no example, so the check needs a position to play from",
                self.laws.game.name()
            );
            return Err(Stop::Failed(Error::input(message).with_hint(
                "give it a few small positions, or give the game examples",
            )));
        }
        if sample.is_empty() && self.loopy.is_empty() {
            let message = "every example has too many moves to play from";
            return Err(Stop::Failed(
                Error::too_large(message).with_hint("add a small example"),
            ));
        }
        self.sample = distinct(sample);
        sort::by_key(&mut self.loopy, |(size, _)| *size);
        Ok(ended)
    }

    fn test_positions(&mut self, test: Test<'s, AnyPosition>, indices: &[usize]) -> Tested<usize> {
        let mut cases = 0;
        for &index in indices {
            let position = self.laws.oracle.solved()[index].position.clone();
            cases += usize::from(test_one(&mut self.laws, test, &position)?);
        }
        Ok(cases)
    }

    fn test_families(&mut self, test: Test<'s, Family<Position>>) -> Tested<usize> {
        let mut cases = 0;
        for (size, family) in &self.families {
            let used = guarded(|| (*size).to_owned(), || test(&mut self.laws, family))?;
            cases += usize::from(used == Some(true));
        }
        Ok(cases)
    }
}

/// Whether the game made use of the law's method in this position.
fn test_one<'s>(
    laws: &mut Laws<'s>,
    test: Test<'s, AnyPosition>,
    position: &AnyPosition,
) -> Tested<bool> {
    laws.oracle.refill();
    let run = || {
        laws.solver
            .store()
            .check()
            .and_then(|()| test(laws, position))
    };
    Ok(guarded(|| position.to_string(), run)? == Some(true))
}

fn distinct(mut indices: Vec<usize>) -> Vec<usize> {
    indices.sort_unstable();
    indices.dedup();
    indices
}

/// Runs a game's code, which may fail or panic. `None` means that the case was too large to judge.
fn guarded<T>(
    position: impl FnOnce() -> String,
    test: impl FnOnce() -> Result<T>,
) -> Tested<Option<T>> {
    let detail = match catch_unwind(AssertUnwindSafe(test)) {
        Ok(Ok(result)) => return Ok(Some(result)),
        Ok(Err(error)) => match error.kind() {
            ErrorKind::SizeLimit => return Ok(None),
            ErrorKind::TimeLimit | ErrorKind::MemoryLimit | ErrorKind::Interrupted => {
                return Err(Stop::Failed(error));
            }
            _ => error.message().to_owned(),
        },
        Err(panic) => format!("the game panics: {}", panic_message(&*panic)),
    };
    Err(Stop::Broken {
        position: position(),
        detail,
    })
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted
        .or_else(|| panic.downcast_ref::<&str>().copied())
        .unwrap_or("no message")
}
