//! Fox and Geese, a loopy game. Left steps a goose diagonally down, and Right steps the fox along any
//! diagonal. Nothing jumps.
//!
//! The board goes on upwards without end. So once no goose is above the fox, he can move for ever
//! and the position is `off`. It is played as just that: he passes, and the geese have no move.
//!
//! ```
//! use cgt_core::{Solver, Store};
//! use cgt_fox_and_geese::FoxAndGeese;
//!
//! let store = Store::new();
//! let board: FoxAndGeese = ".x.x|o...|....|....".parse()?;
//! assert_eq!(Solver::new(&store).loopy_value(&board)?.to_string(), "over");
//! # Ok::<(), cgt_core::Error>(())
//! ```

mod text;

use cgt_core::game::{Family, Measure, Picture, Tile, Workload, read_size};
use cgt_core::{Game, Player, Result, Sign};

/// A board with some geese `x` and one fox `o`, all on cells of one colour.
///
/// Cells are numbered row by row from the bottom left, so that empty rows on top change no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FoxAndGeese {
    geese: u128,
    fox: u32,
    rows: u32,
    columns: u32,
}

cgt_core::register_game!(
    FoxAndGeese,
    name = "fox-and-geese",
    summary = "Left steps a goose x diagonally down, and Right steps the fox o along any diagonal. A fox that gets past the geese can move for ever. It is loopy",
    syntax = "rows of geese x, one fox o and empty cells ., joined by |, with all pieces on cells of one colour; or a size, rows by columns, for the start",
    examples = [
        ".x.x|....|...o|....",
        "4x4",
        "x.x.x|.....|..o..",
        "..x.|...x|o..."
    ],
);

/// The cell that a piece leaves and the cell that it steps to. In a pass, both are the fox's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(u32, u32);

impl FoxAndGeese {
    /// Stands for every position in which the fox has got past.
    const PAST: Self = Self {
        geese: 0,
        fox: 0,
        rows: 1,
        columns: 2,
    };

    /// In a single column nothing can move at all.
    #[inline(always)]
    fn is_past(&self) -> bool {
        let row_above = (self.fox / self.columns + 1) * self.columns;
        self.geese.unbounded_shr(row_above) == 0 && self.columns > 1
    }

    #[inline(always)]
    fn colour(&self, cell: u32) -> u32 {
        (cell / self.columns + cell % self.columns) % 2
    }

    fn geese(&self) -> impl Iterator<Item = u32> + use<> {
        let rest = |&bits: &u128| Some(bits & bits.wrapping_sub(1));
        let all = std::iter::successors(Some(self.geese), rest).take_while(|&bits| bits != 0);
        all.map(|bits| bits.trailing_zeros())
    }

    fn mirrored(self) -> Self {
        let image =
            |cell: u32| cell - cell % self.columns + (self.columns - 1 - cell % self.columns);
        Self {
            geese: self.geese().fold(0, |all, goose| all | 1 << image(goose)),
            fox: image(self.fox),
            ..self
        }
    }

    /// The same one of this board and its mirror image, for both of them.
    #[inline(always)]
    fn or_mirrored(self) -> Self {
        // With an even width the image is on the other colour, so play never needs the comparison.
        if self.columns.is_multiple_of(2) {
            return if self.colour(self.fox) == 0 {
                self
            } else {
                self.mirrored()
            };
        }
        std::cmp::min_by_key(self, self.mirrored(), |board| (board.geese, board.fox))
    }
}

impl Game for FoxAndGeese {
    type Move = Move;

    const LOOPY: bool = true;

    fn parse(text: &str) -> Result<Self> {
        text::parse(text)
    }

    fn reading_note(&self, text: &str) -> Option<String> {
        text::LEGEND.reading_note(self, text)
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = Move> {
        let Self {
            geese,
            fox,
            columns,
            ..
        } = *self;
        let (is_past, taken) = (self.is_past(), geese | 1 << fox);
        let mut pass = (is_past && player == Player::Right).then_some(Move(fox, fox));
        // Down and to the left, down and to the right, and for the fox the same upwards.
        let (mut pieces, directions) = match player {
            _ if is_past => (0, 0),
            Player::Left => (geese, 2),
            Player::Right => (1 << fox, 4),
        };
        let mut next = 0;
        std::iter::from_fn(move || {
            while pieces != 0 {
                let (from, direction) = (pieces.trailing_zeros(), next);
                next += 1;
                if next == directions {
                    (pieces, next) = (pieces & (pieces - 1), 0);
                }
                let (up, right) = (direction / 2, direction % 2);
                if from % columns != right * (columns - 1)
                    && let Some(to) = (from + 2 * (up * columns + right)).checked_sub(columns + 1)
                    && taken >> to & 1 == 0
                {
                    return Some(Move(from, to));
                }
            }
            pass.take()
        })
    }

    #[inline(always)]
    fn play(&self, player: Player, Move(from, to): Move) -> Self {
        match player {
            Player::Left => Self {
                geese: self.geese ^ (1 << from | 1 << to),
                ..*self
            },
            Player::Right => Self { fox: to, ..*self },
        }
    }

    fn move_name(&self, _: Player, Move(from, to): Move) -> String {
        match from == to {
            true => "pass".into(),
            false => format!("{}-{}", self.cell(from), self.cell(to)),
        }
    }

    fn find_move(&self, player: Player, name: &str) -> Option<Move> {
        let named = match self.grid().cells_named(name) {
            Some(cells) => cells.map(|index| self.upside_down(index as u32)),
            None if name.eq_ignore_ascii_case("pass") => [self.fox; 2],
            None => return None,
        };
        self.moves(player).find(|mv| [mv.0, mv.1] == named)
    }

    /// No piece can reach a row above the highest goose, but for a fox that is past.
    #[inline(always)]
    fn normalize_keeping_tree(self) -> (Self, Sign) {
        if self.is_past() {
            return (Self::PAST, Sign::Same);
        }
        let highest = (self.geese | 1 << self.fox).ilog2();
        let rows = highest / self.columns + 1;
        (Self { rows, ..self }.or_mirrored(), Sign::Same)
    }

    fn picture(&self) -> Picture {
        let [x, o] = [(Player::Left, 'x'), (Player::Right, 'o')].map(|(p, c)| Tile::Piece(p, c));
        self.grid().picture(Tile::Empty, [x, o])
    }

    /// The fox stands anywhere, and any of the other cells of his colour have geese.
    fn family(size: &str) -> Result<Family<Self>> {
        let (rows, columns) = read_size(size)?;
        let empty = text::empty(rows, columns)?;
        let cells = empty.rows * empty.columns;
        // A filling is the fox's cell, and whether each cell of that colour has a goose.
        let board = move |filling: &[u64]| {
            let fox = filling[0] as u32;
            let own = (0..cells).filter(|&cell| empty.colour(cell) == empty.colour(fox));
            let geese = own.zip(&filling[1..]).filter(|&(cell, _)| cell != fox);
            let geese = geese.fold(0, |all, (cell, &goose)| all | u128::from(goose) << cell);
            Self {
                geese,
                fox,
                ..empty
            }
        };
        let geese = |filling: &[u64]| filling[1..].iter().sum();
        let is_kept = move |filling: &[u64]| {
            let board = board(filling);
            u64::from(board.geese.count_ones()) == geese(filling) && board.or_mirrored() == board
        };
        let mut choices = vec![2; 1 + cells.div_ceil(2) as usize];
        choices[0] = cells.into();
        Ok(Family::new(choices, board)
            .keeping(is_kept)
            .weighted_by(geese))
    }

    fn measures() -> Vec<Measure<Self>> {
        let geese = |board: &Self| board.geese.count_ones().into();
        vec![Measure::count("geese", "the number of geese", geese)]
    }

    fn workloads() -> Vec<Workload> {
        let start = |size: u64| {
            Workload::new(format!("{size}x{size}"))
                .family("n x n")
                .size(size * size)
        };
        vec![start(4), start(6), start(8).expect("2over")]
    }
}
