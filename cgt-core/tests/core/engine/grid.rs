//! Grids of every representation, against plain tables of cells.

use cgt_core::Sign;
use cgt_core::game::bits::{CellSet, Images, Planes, closure};
use cgt_core::game::{Adjacency, Cell, Direction, Flip, Grid, Legend, Symmetry};
use rand::RngExt;

use super::random;

const LEGEND: Legend<2> = Legend::new(".", ["x", "o"]);

/// Random boards on both sides of 64 and of 128 cells.
fn boards() -> impl Iterator<Item = Grid<2>> {
    let mut random = random(5);
    let sizes = [
        (1, 1),
        (3, 4),
        (5, 5),
        (8, 8),
        (1, 64),
        (64, 1),
        (9, 7),
        (5, 13),
        (11, 11),
        (1, 128),
        (128, 1),
        (16, 8),
        (13, 10),
    ];
    sizes
        .into_iter()
        .cycle()
        .take(520)
        .map(move |(rows, columns)| {
            let fill = random.random_range(0.3..1.0);
            Grid::new(rows, columns, |_| {
                random.random_bool(fill).then(|| random.random_range(0..2))
            })
        })
}

fn at(grid: &Grid<2>, cell: Cell) -> Option<usize> {
    grid.get(grid.index(cell)?)
}

fn all_cells(grid: &Grid<2>) -> impl Iterator<Item = Cell> {
    (0..grid.rows() * grid.columns()).map(|index| grid.cell(index))
}

#[test]
fn pairs_are_the_neighbours() {
    for grid in boards() {
        for (direction, (down, right)) in
            Direction::SIDES
                .into_iter()
                .zip([(-1, 0), (0, -1), (0, 1), (1, 0)])
        {
            let expected = all_cells(&grid)
                .filter_map(|cell| {
                    Some((grid.index(cell)?, grid.index(cell.offset(down, right)?)?))
                })
                .filter(|&(from, to)| (grid.get(from), grid.get(to)) == (Some(0), Some(1)));
            assert!(
                grid.pairs(0, 1, direction).eq(expected),
                "{}",
                grid.to_text(&LEGEND)
            );
        }
    }
}

#[test]
fn regions_are_the_connected_groups() {
    for grid in boards() {
        for (adjacency, reach) in [(Adjacency::Sides, 1), (Adjacency::SidesAndCorners, 2)] {
            let mut rest: Vec<Cell> = all_cells(&grid)
                .filter(|&cell| at(&grid, cell).is_some())
                .collect();
            let mut expected = Vec::new();
            while !rest.is_empty() {
                let (mut group, mut next) = (vec![rest.remove(0)], 0);
                while let Some(&cell) = group.get(next) {
                    let distance = |other: &Cell| {
                        other.row().abs_diff(cell.row()).pow(2)
                            + other.column().abs_diff(cell.column()).pow(2)
                    };
                    group.extend(rest.extract_if(.., |other| distance(other) <= reach));
                    next += 1;
                }
                let range = |of: fn(Cell) -> usize| {
                    (
                        group.iter().copied().map(of).min().unwrap(),
                        group.iter().copied().map(of).max().unwrap(),
                    )
                };
                let ((top, bottom), (left, right)) = (range(Cell::row), range(Cell::column));
                expected.extend((group.len() > 1).then(|| {
                    Grid::<2>::new(bottom + 1 - top, right + 1 - left, |cell| {
                        let cell = Cell::new(cell.row() + top, cell.column() + left);
                        at(&grid, cell).filter(|_| group.contains(&cell))
                    })
                }));
            }
            let mut regions = Vec::new();
            grid.regions(adjacency, |region| regions.push(region));
            assert_eq!(regions, expected, "{}", grid.to_text(&LEGEND));
        }
    }
}

#[test]
fn all_images_have_one_normal_form_which_is_among_them() {
    for grid in boards().filter(|grid| grid.bits().is_some()) {
        for (symmetry, count) in [(Symmetry::Directions, 8), (Symmetry::Colours, 16)] {
            let image = |bits: usize| {
                let (rows, columns) = if bits & 4 == 0 {
                    (grid.rows(), grid.columns())
                } else {
                    (grid.columns(), grid.rows())
                };
                let image = Grid::<2>::new(rows, columns, |cell| {
                    let row = if bits & 1 == 0 {
                        cell.row()
                    } else {
                        rows - 1 - cell.row()
                    };
                    let column = if bits & 2 == 0 {
                        cell.column()
                    } else {
                        columns - 1 - cell.column()
                    };
                    at(
                        &grid,
                        if bits & 4 == 0 {
                            Cell::new(row, column)
                        } else {
                            Cell::new(column, row)
                        },
                    )
                    .map(|kind| kind ^ bits >> 3)
                });
                (image, Sign::negated_if(bits >= count / 2))
            };
            let images: Vec<_> = (0..count).map(image).collect();
            let normal = grid.clone().normal_form(symmetry);
            assert!(images.contains(&normal), "{}", grid.to_text(&LEGEND));
            assert!(
                images
                    .into_iter()
                    .all(|(image, _)| image.normal_form(symmetry).0 == normal.0)
            );
        }
    }
}

#[test]
fn text_reads_back_however_it_is_saved() {
    for grid in boards() {
        let text = grid.to_text(&LEGEND);
        let spaced: String = text
            .replace('|', " \r\n\r\n")
            .chars()
            .flat_map(|character| [character, ' '])
            .collect();
        for variant in [text.replace('|', "/").to_uppercase(), spaced, text] {
            assert_eq!(Grid::parse(&variant, &LEGEND).as_ref(), Ok(&grid));
        }
    }
    for (text, fault) in [
        ("xo|x", "x"),
        ("xo||xo", "||"),
        ("x\u{e9}", "\u{e9}"),
        ("4x", "4x"),
    ] {
        let error = Grid::parse_or_size(text, &LEGEND, |_| None).unwrap_err();
        assert_eq!(&text[error.span().unwrap()], fault);
    }
}

#[test]
fn sets_of_cells_step_and_crop_as_the_cells_do() {
    fn check<S: CellSet>(grid: &Grid<2>, planes: &Planes<S, 2>) {
        let listed = |mut set: S| Vec::from_iter(std::iter::from_fn(move || set.pop()));
        for (down, right) in (0..9).map(|step| (step / 3 - 1, step % 3 - 1)) {
            let moved = |cell| grid.index(grid.cell(cell).offset(down as isize, right as isize)?);
            let expected = Vec::from_iter(grid.cells(0).filter_map(moved));
            assert_eq!(
                listed(planes.step(planes.kinds[0].clone(), down, right)),
                expected
            );
        }
        for adjacency in [Adjacency::Sides, Adjacency::SidesAndCorners] {
            let (mut expected, mut found) = (Vec::new(), Vec::new());
            grid.regions(adjacency, |region| expected.push(region));
            let mut rest = planes.occupied();
            while let Some(first) = rest.first() {
                let grow = |cells: &S| planes.touching(cells, adjacency).and(&rest);
                let region = closure(rest.only(first), grow);
                found.extend((region.count() > 1).then(|| planes.cropped(&region)));
                rest = rest.without(&region);
            }
            assert_eq!(found, expected);
            let cells = planes.occupied().count();
            let is_one = cells == 1
                || found
                    .iter()
                    .any(|own| own.cells(0).chain(own.cells(1)).count() == cells);
            let measures = Grid::measures(adjacency, Grid::clone);
            let measured = Vec::from_iter(measures.iter().map(|measure| measure.of(grid)));
            assert_eq!(measured, [cells as u64, is_one.into()]);
        }
    }
    for grid in boards() {
        cgt_core::on_planes!(grid, |planes| check(&grid, &planes));
        check(&grid, &grid.long_planes());
    }
}

#[test]
fn flips_of_sets_are_the_flips_of_their_cells() {
    for grid in boards() {
        let Some([plane, _]) = grid.bits() else {
            continue;
        };
        let (rows, columns) = (grid.rows(), grid.columns());
        for flip in Flip::ALL {
            let width = if flip.transposes() { rows } else { columns };
            let cells = grid
                .cells(0)
                .map(|cell| flip.cell(grid.cell(cell), rows, columns));
            let expected: u128 = cells
                .map(|cell| 1 << (cell.row() * width + cell.column()))
                .sum();
            let images = plane.images(rows as u32, columns as u32, flip.transposes());
            assert_eq!(images[flip.index() % 4], expected);
        }
    }
}

#[test]
fn different_boards_have_different_keys() {
    fn check<const N: usize>(most_cells: usize) {
        let mut keys = std::collections::HashSet::new();
        for (rows, columns) in [(1, 1), (1, 2), (2, 1), (1, 4), (2, 2), (4, 1)] {
            for code in 0..(N + 1).pow((rows * columns) as u32) {
                let digit =
                    |cell: Cell| code / (N + 1).pow((cell.row() * columns + cell.column()) as u32);
                let grid =
                    Grid::<N>::new(rows, columns, |cell| (digit(cell) % (N + 1)).checked_sub(1));
                assert!(keys.insert(grid.key().unwrap()), "{grid:?}");
            }
        }
        let has_key = |cells| Grid::<N>::new(1, cells, |_| Some(N - 1)).key().is_some();
        assert!(has_key(most_cells) && !has_key(most_cells + 1));
    }
    check::<1>(57);
    check::<2>(28);
    check::<3>(28);
    check::<4>(19);
}
