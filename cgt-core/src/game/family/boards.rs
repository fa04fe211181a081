//! The families of games that are played on a board or a strip.

use super::{Family, read_size};
use crate::game::{Cell, Flip, Grid, Symmetry};
use crate::{Error, Result};

impl<const N: usize> Grid<N> {
    /// All the ways to fill a board of a size such as `4x5`, for [`Game::family`]: one of each class
    /// under the flips, and under transposition if `symmetry` says that it keeps the value.
    ///
    /// Of two boards, the one with more empty cells counts as smaller.
    ///
    /// ```
    /// use cgt_core::game::{Grid, Symmetry};
    ///
    /// assert_eq!(Grid::<2>::family("2x2", Symmetry::Colours)?.positions().count(), 21);
    /// assert_eq!(Grid::<2>::family("2x2", Symmetry::Directions)?.positions().count(), 27);
    /// # Ok::<(), cgt_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The size is not one that [`read_size`] reads.
    ///
    /// [`Game::family`]: crate::Game::family
    pub fn family(size: &str, symmetry: Symmetry) -> Result<Family<Self>> {
        let (rows, columns) = read_size(size)?;
        let flips = &Flip::ALL[..if symmetry == Symmetry::Directions {
            4
        } else {
            8
        }];
        Ok(Self::fillings(rows, columns).keeping(is_least(rows, columns, flips)))
    }

    /// As [`family`](Self::family), where each cell holds one of the `kinds`, of which the first
    /// counts as empty, and `flips` are the group that keeps the value.
    #[doc(hidden)]
    pub fn family_of(
        rows: usize,
        columns: usize,
        kinds: Vec<usize>,
        flips: &[Flip],
    ) -> Family<Self> {
        let fillings = Family::new(vec![kinds.len() as u64; rows * columns], move |cells| {
            Self::new(rows, columns, |cell| {
                Some(kinds[cells[cell.row() * columns + cell.column()] as usize])
            })
        });
        fillings.keeping(is_least(rows, columns, flips))
    }

    /// All the ways to fill a strip of a size such as `12`, for a game in which the two ends differ.
    ///
    /// # Errors
    ///
    /// The size is not one that [`read_size`] reads, or has several rows.
    pub fn strips(size: &str) -> Result<Family<Self>> {
        match read_size(size)? {
            (1, length) => Ok(Self::fillings(1, length)),
            _ => Err(Error::input("a strip has one row")
                .at(0..size.len())
                .in_text(size)
                .with_hint("give its length, such as `12`")),
        }
    }

    /// Choice 0 is an empty cell, and the kinds follow.
    fn fillings(rows: usize, columns: usize) -> Family<Self> {
        Family::new(vec![N as u64 + 1; rows * columns], move |cells| {
            if cells.len() <= 64 {
                let mut planes = [0; N];
                for (kind, plane) in planes.iter_mut().enumerate() {
                    let add =
                        |bits: u64, &cell: &u64| bits << 1 | u64::from(cell == kind as u64 + 1);
                    *plane = cells.iter().rfold(0, add).into();
                }
                return Self::from_bits(rows, columns, planes);
            }
            Self::new(rows, columns, |cell| {
                (cells[cell.row() * columns + cell.column()] as usize).checked_sub(1)
            })
        })
    }
}

/// Whether a filling has the least index among its images, and so stands for their class.
fn is_least(rows: usize, columns: usize, flips: &[Flip]) -> impl Fn(&[u64]) -> bool + use<> {
    let image = |flip: &Flip| {
        let target = |cell: usize| {
            let cell = flip.cell(Cell::new(cell / columns, cell % columns), rows, columns);
            cell.row() * columns + cell.column()
        };
        (0..rows * columns).map(target).collect::<Vec<_>>()
    };
    let fits = |flip: &&Flip| rows == columns || !flip.transposes();
    let mut images: Vec<_> = flips.iter().filter(fits).map(image).collect();
    // On a single row or column, some flips change nothing.
    images.retain(|image| !image.is_sorted());
    images.dedup();
    move |cells| {
        images.iter().all(|image| {
            let mut pairs = (cells.iter().zip(image).rev()).map(|(&own, &from)| (own, cells[from]));
            pairs
                .find(|(own, other)| own != other)
                .is_none_or(|(own, other)| own < other)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_are_as_many_as_burnside_counts() {
        let count = |size, symmetry| {
            Grid::<1>::family(size, symmetry)
                .unwrap()
                .positions()
                .count()
        };
        assert_eq!(count("3x3", Symmetry::Directions), (512 + 2 * 64 + 32) / 4);
        assert_eq!(
            count("3x3", Symmetry::Colours),
            (512 + 4 * 64 + 32 + 2 * 8) / 8
        );
        assert_eq!(count("2x3", Symmetry::Colours), (64 + 16 + 2 * 8) / 4);
        assert_eq!(count("5x1", Symmetry::Colours), (32 + 8) / 2);
        assert_eq!(count("1", Symmetry::Colours), 2);
        assert_eq!(Grid::<2>::strips("4").unwrap().positions().count(), 81);
    }
}
