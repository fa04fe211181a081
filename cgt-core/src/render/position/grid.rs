//! Boards.

use super::piece;
use crate::Player;
use crate::game::picture::{Board, Place};
use crate::game::{Cell, Tile};
use crate::render::layout::{Point, at};
use crate::render::scene::{Align, Area, Detail, Ink, Pen, Scene};
use crate::render::words::grid_note;

const CELL: f64 = 32.0;
const MAX_ROWS: usize = 32;
const MAX_COLUMNS: usize = 52;

pub(super) fn draw(board: &Board, detail: Detail) -> (Scene, Option<String>) {
    let mut scene = Scene::default();
    if board.tiles.is_empty() {
        return (scene, None);
    }
    let (rows, columns) = (board.rows.min(MAX_ROWS), board.columns.min(MAX_COLUMNS));
    let corner = |row: usize, column: usize| at(column as f64, row as f64) * CELL;
    let centre = |row, column| corner(row, column) + at(CELL, CELL) * 0.5;
    let (rule, font) = (Ink::Silver.pen(1.0), Ink::Grey.font(11.0));

    scene.panel([corner(0, 0), corner(rows, columns)], 0.0, Ink::Paper, None);
    for row in 0..rows {
        if detail == Detail::Full {
            let place = at(-7.0, centre(row, 0).y);
            scene.text(place, (row + 1).to_string(), font.align(Align::End));
        }
        if row > 0 {
            scene.line([corner(row, 0), corner(row, columns)], rule);
        }
    }
    for column in 0..columns {
        if detail == Detail::Full {
            let place = at(centre(0, column).x, -11.0);
            scene.text(place, Cell::column_name(column), font);
        }
        if column > 0 {
            scene.line([corner(0, column), corner(rows, column)], rule);
        }
    }
    let frame = [(0, 0), (0, columns), (rows, columns), (rows, 0), (0, 0)];
    scene.line(
        frame.map(|(row, column)| corner(row, column)),
        Ink::Grey.pen(1.4),
    );
    let mut covered = Vec::new();
    for (ends, owner) in board.dominoes_within(rows, columns) {
        domino(
            &mut scene,
            ends.map(|(row, column)| centre(row, column)),
            owner,
        );
        covered.extend(ends);
    }
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let square = [corner(row, column), corner(row + 1, column + 1)];
        scene.target(Place::Cell(row, column), Area::Panel(square, 4.0));
        let (owner, letter) = match board.tile(row, column) {
            Tile::Empty => continue,
            Tile::Blocked if covered.contains(&(row, column)) => continue,
            Tile::Blocked => {
                let inset = at(2.0, 2.0);
                let corners = [square[0] + inset, square[1] - inset];
                scene.panel(corners, 3.0, Ink::Grey, None);
                continue;
            }
            Tile::Piece(owner, letter) => (Some(owner), letter),
            Tile::Neutral(letter) => (None, letter),
        };
        piece(
            &mut scene,
            centre(row, column),
            11.0,
            owner,
            &letter.to_string(),
        );
    }
    // Balance the row numbers, so that a caption is centred under the board itself.
    scene.include(at(corner(0, columns).x - scene.bounds()[0].x, 0.0), 0.0);
    (scene, grid_note(board, rows, columns))
}

/// As with pieces and lines, Left's is solid, Right's is hollow, and one that is either's is dashed.
fn domino(scene: &mut Scene, [first, second]: [Point; 2], owner: Option<Player>) {
    let (fill, outline) = match owner {
        Some(Player::Left) => (Ink::Blue, Ink::Blue.pen(2.6)),
        Some(Player::Right) => (Ink::Paper, Ink::Red.pen(2.6)),
        None => (Ink::Mist, Pen::of(None, 2.6)),
    };
    let half = at(11.5, 11.5);
    scene.panel([first - half, second + half], 5.0, fill, Some(outline));
}
