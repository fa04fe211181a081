//! The symmetries of a ruleset, and the one image of a board that stands for all.
//!
//! Flipping a board, and perhaps exchanging its colours, does the same to the moves on it. So if
//! that turns each player's rules into themselves, it keeps the value, and if it turns them into the
//! opponent's, it negates the value.

use std::collections::BTreeSet;

use cgt_core::Sign;
use cgt_core::game::bits::{Images, Planes};
use cgt_core::game::{Flip, Grid};

use crate::rule::{ANY, Directed, Symbol, other_colour, set_of};

/// Stands for every wall, since it does not matter which one a move leaves.
const WALL: Symbol = ANY + 1;

#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    pub(crate) flip: Flip,
    pub(crate) exchanges_colours: bool,
    /// Both of these hold where every position is its own negative.
    pub(crate) keeps: bool,
    pub(crate) negates: bool,
}

/// The symmetries of the rules of Left and Right. Those that do not transpose come first.
pub(crate) fn all(rules: &[BTreeSet<Directed>; 2], in_play: &[Symbol]) -> Vec<Symmetry> {
    let images = |flip: Flip, exchanges_colours: bool| {
        let symbol = |symbol| match symbol == ANY || in_play.contains(&symbol) {
            true if exchanges_colours => other_colour(symbol),
            true => symbol,
            false => WALL,
        };
        let image = |rule: &Directed| Directed {
            step: flip.step(rule.step),
            ..rule.map(symbol)
        };
        [set_of(&rules[0], &image), set_of(&rules[1], &image)]
    };
    let [left, right] = images(Flip::ALL[0], false);
    let has_colours = in_play.iter().any(|&own| other_colour(own) != own);
    let mut symmetries = Vec::new();
    for flip in Flip::ALL {
        for &exchanges_colours in &[false, true][..1 + usize::from(has_colours)] {
            let [of_left, of_right] = images(flip, exchanges_colours);
            let symmetry = Symmetry {
                flip,
                exchanges_colours,
                keeps: of_left == left && of_right == right,
                negates: of_left == right && of_right == left,
            };
            symmetries.extend((symmetry.keeps || symmetry.negates).then_some(symmetry));
        }
    }
    symmetries
}

/// The least image of a board, which is no higher than wide if the rules allow that. A board of
/// more than 128 cells stands for itself.
#[inline(always)]
pub(crate) fn normal_form(board: Grid<4>, symmetries: &[Symmetry]) -> (Grid<4>, Sign) {
    if let Some(planes) = board.narrow_planes() {
        least_image(&planes, symmetries)
    } else if let Some(planes) = board.wide_planes() {
        least_image(&planes, symmetries)
    } else {
        (board, Sign::Same)
    }
}

#[inline(never)]
fn least_image<S: Images>(planes: &Planes<S, 4>, symmetries: &[Symmetry]) -> (Grid<4>, Sign) {
    let (rows, columns) = (planes.rows(), planes.columns());
    let (upright, transposed) =
        symmetries.split_at(symmetries.partition_point(|own| !own.flip.transposes()));
    let must_transpose = rows > columns && !transposed.is_empty();
    let mut least = ([planes.all().none(); 4], None);
    for (transposes, symmetries) in [(false, upright), (true, transposed)] {
        if transposes != must_transpose && rows != columns || symmetries.is_empty() {
            continue;
        }
        let flips = flips(planes, transposes);
        for symmetry in symmetries {
            let image @ [a, b, c, d] = image(&flips, symmetry);
            let [e, f, g, h] = least.0;
            if least.1.is_none() || (a, b, c, d) < (e, f, g, h) {
                least = (image, Some(symmetry.keeps));
            }
        }
    }
    let ([a, b, c, d], keeps) = least;
    let (rows, columns) = match must_transpose {
        true => (columns as usize, rows as usize),
        false => (rows as usize, columns as usize),
    };
    let board = Grid::from_bits(rows, columns, [a.into(), b.into(), c.into(), d.into()]);
    (board, Sign::negated_if(keeps == Some(false)))
}

/// Whether a symmetry that negates the value leaves the board as it is.
pub(crate) fn is_own_negative(board: &Grid<4>, symmetries: &[Symmetry]) -> bool {
    board.wide_planes().is_some_and(|planes| {
        symmetries.iter().any(|symmetry| {
            let transposes = symmetry.flip.transposes();
            symmetry.negates
                && (!transposes || planes.rows() == planes.columns())
                && image(&flips(&planes, transposes), symmetry) == planes.kinds
        })
    })
}

/// The four images of each plane.
#[inline(always)]
fn flips<S: Images>(planes: &Planes<S, 4>, transposed: bool) -> [[S; 4]; 4] {
    let mut flips = [[planes.all().none(); 4]; 4];
    for (images, plane) in flips.iter_mut().zip(&planes.kinds) {
        if !plane.is_empty() {
            *images = plane.images(planes.rows(), planes.columns(), transposed);
        }
    }
    flips
}

#[inline(always)]
fn image<S: Copy>(flips: &[[S; 4]; 4], symmetry: &Symmetry) -> [S; 4] {
    let (flip, x) = (
        symmetry.flip.index() % 4,
        usize::from(symmetry.exchanges_colours),
    );
    [
        flips[x][flip],
        flips[1 - x][flip],
        flips[2][flip],
        flips[3][flip],
    ]
}
