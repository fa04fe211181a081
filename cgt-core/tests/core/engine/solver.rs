//! The solver on games that misbehave, and the text that all games share.

use std::fmt;

use cgt_core::game::read;
use cgt_core::{Error, ErrorKind, Game, Player, Result, Solver, Store};

/// Left counts down, and from 0 jumps back up to `WRAP`, if that is not 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Counter<const WRAP: usize>(usize);

impl<const WRAP: usize> Game for Counter<WRAP> {
    type Move = ();

    fn parse(text: &str) -> Result<Self> {
        match text.find(|character| character != 'i') {
            Some(at) => Err(Error::input("not a stroke").at(at..at + 1)),
            None => Ok(Self(text.len())),
        }
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = ()> {
        (player == Player::Left && self.0 + WRAP > 0)
            .then_some(())
            .into_iter()
    }

    fn play(&self, _: Player, (): ()) -> Self {
        Self(self.0.checked_sub(1).unwrap_or(WRAP))
    }
}

impl<const WRAP: usize> fmt::Display for Counter<WRAP> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&"i".repeat(self.0))
    }
}

#[test]
fn a_long_game_is_solved_and_a_loop_is_an_error() {
    for threads in [1, 3] {
        let store = Store::new();
        let solver = Solver::new(&store).threads(threads);
        assert_eq!(
            solver.value(&Counter::<1>(0)).unwrap_err().kind(),
            ErrorKind::Rules
        );
        assert_eq!(
            solver.value(&Counter::<5000>(7)).unwrap_err().kind(),
            ErrorKind::Rules
        );
        assert_eq!(
            solver.value(&Counter::<0>(50_000)).unwrap(),
            store.number(50_000)
        );
    }
}

#[test]
fn repeats_are_written_out() {
    for (text, strokes) in [
        ("(ii)^3i", 7),
        ("ii^3", 4),
        ("\u{feff} ((i)^2i)^4\r\n", 12),
        ("(i)^0", 0),
        ("()^99999999999999999999", 0),
    ] {
        assert_eq!(read::<Counter<0>>(text), Ok(Counter(strokes)), "{text}");
    }
}

#[test]
fn errors_point_into_the_text_as_typed() {
    for (text, fault) in [
        (" (ii)^30q", "q"),
        ("i(iq)^3", "q"),
        ("i(i", "("),
        ("^3", "^"),
        ("(i)^", "^"),
        ("(i)^99999999999", "^99999999999"),
    ] {
        let error = read::<Counter<0>>(text).unwrap_err();
        assert_eq!(
            &error.text().unwrap()[error.span().unwrap()],
            fault,
            "{text}"
        );
    }
}

/// Grundy's game: a move breaks a heap into two of different sizes.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Grundy(Vec<usize>);

impl Game for Grundy {
    type Move = (usize, usize);
    const IMPARTIAL: bool = true;

    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.split(',').map(str::len).collect()))
    }

    fn moves(&self, _: Player) -> impl Iterator<Item = Self::Move> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(heap, size)| (1..size.div_ceil(2)).map(move |piece| (heap, piece)))
    }

    fn play(&self, _: Player, (heap, piece): Self::Move) -> Self {
        let mut heaps = [&self.0[..], &[piece]].concat();
        heaps[heap] -= piece;
        heaps.sort_unstable();
        Self(heaps)
    }

    fn split(&self, part: impl FnMut(Self)) {
        self.0.iter().map(|&size| Self(vec![size])).for_each(part);
    }
}

impl fmt::Display for Grundy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .0
                .iter()
                .map(|&size| "i".repeat(size))
                .collect::<Vec<_>>()
                .join(","),
        )
    }
}

#[test]
fn plain_nimbers_agree_with_canonical_forms_and_with_the_recurrence() {
    let store = Store::new();
    let (quick, bare) = (
        Solver::new(&store).threads(2),
        Solver::new(&store).shortcuts(false),
    );
    let mut nimbers: Vec<u64> = Vec::new();
    for size in 0..200_usize {
        let is_option = |nimber| {
            (1..size.div_ceil(2)).any(|piece| nimbers[piece] ^ nimbers[size - piece] == nimber)
        };
        nimbers.extend((0..=200).find(|&nimber| !is_option(nimber)));
    }
    for (size, &nimber) in nimbers.iter().enumerate().rev() {
        let heap = Grundy(vec![size]);
        assert_eq!(quick.value(&heap).unwrap(), store.nimber(nimber));
        assert!(size > 24 || bare.value(&heap).unwrap() == store.nimber(nimber));
    }
}
