//! A board, from rows of characters.

use cgt_core::Player;
use cgt_core::game::{self, Tile};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::{MAX_ITEMS, Object, items, too_many, wrong};

pub(super) fn read(rows: &Object<'_>, characters: [Option<&str>; 4]) -> PyResult<game::Picture> {
    let legend = Legend::new(characters)?;
    let mut board = Board::default();
    if let Ok(text) = rows.cast::<PyString>() {
        for row in text.to_cow()?.lines().flat_map(|line| line.split('|')) {
            board.add_row(row.chars().map(Ok))?;
        }
    } else {
        for row in items(rows, "rows")? {
            board.add_row(items(&row?, "cells")?.map(|cell| character(&cell?)))?;
        }
    }
    let tile = |row, column| legend.tile(board.cells[row * board.columns + column]);
    Ok(game::Picture::grid(board.rows, board.columns, tile))
}

/// The characters that were given for Left, for Right, for an empty cell and for a blocked one.
struct Legend<'a>([Option<&'a str>; 4]);

impl<'a> Legend<'a> {
    const NAMES: [&'static str; 4] = ["left", "right", "empty", "blocked"];
    const USUAL: [&'static str; 4] = ["xXlL", "oOrR", ". ", "#"];
    const MAX_CHARACTERS: usize = 256;

    fn new(given: [Option<&'a str>; 4]) -> PyResult<Self> {
        let legend = Self(given);
        for (kind, characters) in given.into_iter().enumerate() {
            let (name, characters) = (Self::NAMES[kind], characters.unwrap_or_default());
            if characters.chars().nth(Self::MAX_CHARACTERS).is_some() {
                let most = Self::MAX_CHARACTERS;
                return Err(PyValueError::new_err(format!(
                    "{name} has more than {most} characters"
                )));
            }
            for character in characters.chars() {
                if let Some(first) = legend.given_kind(character).filter(|&first| first != kind) {
                    let first = Self::NAMES[first];
                    let message = format!("{character:?} is in both {first} and {name}");
                    return Err(PyValueError::new_err(message));
                }
            }
        }
        Ok(legend)
    }

    fn given_kind(&self, character: char) -> Option<usize> {
        (self.0.iter()).position(|given| given.is_some_and(|given| given.contains(character)))
    }

    fn tile(&self, character: char) -> Tile {
        let is_usual =
            |&kind: &usize| self.0[kind].is_none() && Self::USUAL[kind].contains(character);
        match self.given_kind(character).or_else(|| (0..4).find(is_usual)) {
            Some(0) => Tile::Piece(Player::Left, character),
            Some(1) => Tile::Piece(Player::Right, character),
            Some(2) => Tile::Empty,
            Some(_) => Tile::Blocked,
            None => Tile::Neutral(character),
        }
    }
}

#[derive(Default)]
struct Board {
    rows: usize,
    columns: usize,
    cells: Vec<char>,
}

impl Board {
    fn add_row(&mut self, row: impl Iterator<Item = PyResult<char>>) -> PyResult<()> {
        let before = self.cells.len();
        for cell in row {
            if self.cells.len() == MAX_ITEMS {
                return Err(too_many("cells"));
            }
            self.cells.push(cell?);
        }
        let length = self.cells.len() - before;
        self.rows += 1;
        if self.rows > 1 && length != self.columns {
            return Err(PyValueError::new_err(format!(
                "row {} has length {length}, but the first row has length {}",
                self.rows, self.columns
            )));
        }
        self.columns = length;
        Ok(())
    }
}

fn character(cell: &Object<'_>) -> PyResult<char> {
    let digit = || char::from_digit(cell.extract().ok()?, 10);
    cell.extract().ok().or_else(digit).ok_or_else(|| {
        let rule = "a cell must be one character or an int from 0 to 9";
        match cell.is_instance_of::<PyString>() || cell.extract::<i64>().is_ok() {
            true => PyValueError::new_err(format!("{rule}, not {cell:?}")),
            false => wrong(rule, cell),
        }
    })
}
