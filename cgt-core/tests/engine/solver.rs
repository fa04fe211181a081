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
        ("i^3", "^"),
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
