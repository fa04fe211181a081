//! The rules straight from their definition, on tables of characters.

use std::collections::{BTreeSet, HashMap};

use cgt_core::{Player, Store, Value};

pub type Board = Vec<Vec<char>>;

pub fn text(board: &Board) -> String {
    Vec::from_iter(board.iter().map(String::from_iter)).join("|")
}

pub struct Rule {
    /// `left`, `right`, `either` or nothing.
    pub player: &'static str,
    /// The text of each side before its repeat, in it and after it.
    pub sides: [[String; 3]; 2],
    pub directions: Vec<&'static str>,
}

impl Rule {
    pub fn text(&self) -> String {
        let [before, after] = self
            .sides
            .each_ref()
            .map(|[head, body, tail]| match &body[..] {
                "" => format!("{head}{tail}"),
                _ => format!("{head}({body})*{tail}"),
            });
        format!(
            "{} {before}>{after} {}",
            self.player,
            self.directions.join(" ")
        )
    }

    fn steps(&self) -> Vec<(isize, isize)> {
        let steps = |name: &&str| match *name {
            "east" => vec![(0, 1)],
            "south" => vec![(1, 0)],
            "west" => vec![(0, -1)],
            "north" => vec![(-1, 0)],
            _ => vec![(1, 1), (1, -1), (-1, 1), (-1, -1)],
        };
        match self.directions.is_empty() {
            true => ["east", "south", "west", "north"]
                .iter()
                .flat_map(steps)
                .collect(),
            false => self.directions.iter().flat_map(steps).collect(),
        }
    }

    fn add_options(&self, board: &Board, player: Player, options: &mut BTreeSet<Board>) {
        let exchanged = match (self.player, player) {
            ("left", Player::Right) | ("right", Player::Left) => return,
            (named, player) => named.is_empty() && player == Player::Right,
        };
        let colour = |symbol| match symbol {
            'x' if exchanged => 'o',
            'o' if exchanged => 'x',
            other => other,
        };
        let (rows, columns, sign) = (board.len(), board[0].len(), if exchanged { -1 } else { 1 });
        let most = if self.sides[0][1].is_empty() {
            0
        } else {
            rows.max(columns)
        };
        for repeats in 0..=most {
            let [before, after] = self.sides.each_ref().map(|[head, body, tail]| {
                Vec::from_iter(
                    format!("{head}{}{tail}", body.repeat(repeats))
                        .chars()
                        .map(colour),
                )
            });
            for (down, right) in self.steps() {
                for start in 0..rows * columns {
                    let cells = (0..before.len()).map(|place| {
                        let row =
                            (start / columns).checked_add_signed(sign * down * place as isize)?;
                        let column =
                            (start % columns).checked_add_signed(sign * right * place as isize)?;
                        let cell = *board.get(row)?.get(column)?;
                        (cell != '~' && ['?', cell].contains(&before[place]))
                            .then_some((row, column))
                    });
                    if let Some(cells) = cells.collect::<Option<Vec<_>>>() {
                        let mut option = board.clone();
                        for ((row, column), &symbol) in cells.into_iter().zip(&after) {
                            if symbol != '?' {
                                option[row][column] = symbol;
                            }
                        }
                        options.insert(option);
                    }
                }
            }
        }
    }
}

pub fn options(rules: &[Rule], board: &Board, player: Player) -> BTreeSet<Board> {
    let mut options = BTreeSet::new();
    for rule in rules {
        rule.add_options(board, player, &mut options);
    }
    options
}

pub fn has_few_followers(rules: &[Rule], board: &Board) -> bool {
    let (mut met, mut open) = (BTreeSet::from([board.clone()]), vec![board.clone()]);
    while let Some(board) = open.pop().filter(|_| met.len() <= 60) {
        let next = Player::BOTH.map(|player| options(rules, &board, player));
        open.extend(
            next.into_iter()
                .flatten()
                .filter(|it| met.insert(it.clone())),
        );
    }
    met.len() <= 60
}

#[derive(Debug, PartialEq)]
pub enum NoValue {
    Cycle,
    TooLarge,
}

/// The boards that have been met, with no value yet for those on the current line of play.
pub type Met<'s> = HashMap<Board, Option<Value<'s>>>;

pub fn value<'s>(
    rules: &[Rule],
    board: &Board,
    store: &'s Store,
    met: &mut Met<'s>,
) -> Result<Value<'s>, NoValue> {
    if let Some(known) = met.get(board) {
        return known.ok_or(NoValue::Cycle);
    } else if met.len() > 150 {
        return Err(NoValue::TooLarge);
    }
    met.insert(board.clone(), None);
    let mut sides = [Vec::new(), Vec::new()];
    for (player, side) in Player::BOTH.into_iter().zip(&mut sides) {
        for option in options(rules, board, player) {
            side.push(value(rules, &option, store, met)?);
        }
    }
    let value = store.form(&sides[0], &sides[1]).unwrap();
    met.insert(board.clone(), Some(value));
    Ok(value)
}
