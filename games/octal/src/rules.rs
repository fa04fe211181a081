//! The rules, and the shortcuts that the solvers may take.

use cgt_core::game::{Family, Heaps, Periodicity, Picture, Workload};
use cgt_core::{Evaluate, Game, Player, Result, Sign, Value};

use crate::code::{Code, Takes};
use crate::position::{Octal, Take};
use crate::sequence::{Period, Sequence, Sequences};

impl Game for Octal {
    type Move = Take;
    const IMPARTIAL: bool = true;
    const ALL_SMALL: bool = true;

    fn parse(text: &str) -> Result<Self> {
        let (code, start) = Code::parse_prefix(text)?;
        let heaps = Heaps::parse_from(text, start)?;
        Ok(Self { code, heaps })
    }

    fn reading_note(&self, text: &str) -> Option<String> {
        Heaps::reading_note(text.split_once(':')?.1)
    }

    fn moves(&self, _: Player) -> impl Iterator<Item = Take> {
        self.takes().flat_map(|(heap, takes)| {
            takes
                .smaller()
                .map(move |smaller| take(heap, takes, smaller))
        })
    }

    fn play(&self, _: Player, Take { heap, pieces, .. }: Take) -> Self {
        let is_whole = pieces[0] == 0;
        self.with_heaps(self.heaps.replace(heap, &pieces[usize::from(is_whole)..]))
    }

    fn move_name(&self, _: Player, take: Take) -> String {
        take.to_string()
    }

    fn find_move(&self, _: Player, name: &str) -> Option<Take> {
        let name = name.to_ascii_lowercase();
        // The pieces of a split may come in either order.
        let (smaller, name) = match name.split_once(" and split ") {
            Some((start, pieces)) => {
                let (one, other) = pieces.split_once('+')?;
                let [one, other] = [one, other].map(|size| size.trim().parse::<u64>().ok());
                let (smaller, larger) = (one?.min(other?), one?.max(other?));
                (smaller, format!("{start} and split {smaller}+{larger}"))
            }
            None => (0, name),
        };
        let allowed = self
            .takes()
            .filter(|(_, takes)| takes.smaller().contains(&smaller));
        let mut moves = allowed.map(|(heap, takes)| take(heap, takes, smaller));
        moves.find(|take| take.to_string() == name)
    }

    fn split(&self, part: impl FnMut(Self)) {
        self.heaps
            .parts()
            .map(|heap| self.with_heaps(heap))
            .for_each(part);
    }

    fn normalize(self) -> (Self, Sign) {
        (self.with_heaps(self.heaps.sorted()), Sign::Same)
    }

    fn closed_form<'s>(&self, solver: &mut impl Evaluate<'s, Self>) -> Result<Option<Value<'s>>> {
        let nimber = Sequences::read(solver, &self.code, self.largest(), |sequence| {
            self.nimber(sequence)
        })?;
        Ok(Some(solver.store().nimber(nimber)))
    }

    fn moves_to_nimber<'s>(
        &self,
        nimber: u64,
        at_most: usize,
        solver: &mut impl Evaluate<'s, Self>,
    ) -> Result<Option<Vec<Take>>> {
        let store = solver.store();
        Sequences::read(solver, &self.code, self.largest(), |sequence| {
            let change = self.nimber(sequence) ^ nimber;
            let mut moves = Vec::new();
            for (heap, takes) in self.takes() {
                store.check()?;
                let target = sequence.nimber(self.heaps()[heap]) ^ change;
                let found = sequence
                    .splits_to(takes, target)
                    .take(at_most - moves.len());
                moves.extend(found.map(|smaller| take(heap, takes, smaller)));
            }
            Ok(Some(moves))
        })?
    }

    fn explain<'s>(&self, solver: &mut impl Evaluate<'s, Self>) -> Result<Vec<String>> {
        const MAX_HEAPS: usize = 16;
        let store = solver.store();
        Sequences::read(solver, &self.code, self.largest(), |sequence| {
            let mut lines = vec![
                "A heap is worth the least nimber that no move reaches (Sprague and Grundy)."
                    .to_owned(),
            ];
            // The solver may know the period from other work. It is told only for heaps that are
            // sure to have found it, so that the text depends on the position alone.
            let largest = self.largest();
            if let Some(Period { start, length }) = sequence.period()
                && let Some(proof) = self
                    .code
                    .heaps_to_prove(start, length)
                    .filter(|&proof| proof <= largest / 2)
            {
                lines.push(format!(
                    "From heap {start} on, the nimbers of {} have period {length}: by the \
                     periodicity theorem, the heaps below {proof} prove it.",
                    self.code
                ));
            }
            for &size in self.heaps().iter().take(MAX_HEAPS) {
                lines.push(format!(
                    "A heap of {size} is worth {}.",
                    store.nimber(sequence.nimber(size))
                ));
            }
            if let count @ 2.. = self.heaps().len() {
                let sum = store.nimber(self.nimber(sequence));
                lines.push(format!(
                    "The nimbers of the {count} heaps add in binary without carrying: {sum}."
                ));
            }
            lines
        })
    }

    fn picture(&self) -> Picture {
        Picture::heaps(self.heaps().iter().copied()).with_caption(format!("code {}", self.code))
    }

    fn family(size: &str) -> Result<Family<Self>> {
        let hint = "`0.77:20` is one heap of Kayles of up to 20 counters, and `0.77:3x20` is three";
        let with_hint = |error: cgt_core::Error| error.in_text(size).with_hint(hint);
        let (code, start) = Code::parse_prefix(size).map_err(with_hint)?;
        let heaps = Heaps::family(&size[start..]).map_err(with_hint)?;
        Ok(heaps.map(move |heaps| Self {
            code: code.clone(),
            heaps,
        }))
    }

    fn prove_period(run: &[Self], period: usize) -> Option<Periodicity> {
        let first = run.first()?;
        let start = first.heaps()[0];
        let follows = |(offset, next): (u64, &Self)| {
            next.code == first.code
                && start
                    .checked_add(offset)
                    .is_some_and(|size| next.heaps() == [size])
        };
        let heaps = first.code.heaps_to_prove(start, period as u64)?;
        let theorem = || Periodicity::new("the periodicity theorem for octal games", heaps - start);
        (0..).zip(run).all(follows).then(theorem)
    }

    fn workloads() -> Vec<Workload> {
        // Kayles has a period. The other two show none, so every smaller heap is worked out.
        let ladder = [
            ("0.007", 1000, "*18"),
            ("0.007", 10_000, "*33"),
            ("0.007", 30_000, "*120"),
            ("0.77", 40_000, "*"),
            ("0.6", 100_000, "*38"),
            ("0.6", 200_000, "*81"),
        ];
        let rung = |(code, heap, value)| {
            Workload::new(format!("{code}:{heap}"))
                .size(heap)
                .expect(value)
        };
        ladder.map(rung).into()
    }
}

fn take(heap: usize, takes: Takes, smaller: u64) -> Take {
    Take {
        heap,
        count: takes.count,
        pieces: [smaller, takes.rest - smaller],
    }
}

impl Octal {
    fn takes(&self) -> impl Iterator<Item = (usize, Takes)> {
        let heaps = self.heaps().iter().enumerate();
        heaps.flat_map(|(heap, &size)| self.code.takes(size).map(move |takes| (heap, takes)))
    }

    fn largest(&self) -> u64 {
        self.heaps().iter().copied().max().unwrap_or(0)
    }

    fn nimber(&self, sequence: &Sequence) -> u64 {
        self.heaps()
            .iter()
            .fold(0, |sum, &size| sum ^ sequence.nimber(size))
    }
}
