//! What a person types at the prompt.

use cgt_core::registry::{Move, Sum};
use cgt_core::{Error, Player, Result};

use super::screen::{MANY_MOVES, move_text};

const WORDS: [&str; 5] = ["hint", "undo", "moves", "help", "quit"];

pub(super) enum Request {
    Move(Move),
    Hint,
    Undo,
    Moves,
    Help,
    Quit,
    Nothing,
}

impl Request {
    pub(super) fn read(line: &str, sum: &Sum, player: Player) -> Result<Self> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(match line.to_lowercase().as_str() {
            "" => Self::Nothing,
            "hint" => Self::Hint,
            "undo" => Self::Undo,
            "moves" => Self::Moves,
            "help" | "?" => Self::Help,
            "quit" | "exit" => Self::Quit,
            // The short forms give way to a game that has such a move.
            short => match (read_move(&line, sum, player), short) {
                (Err(_), "h") => Self::Hint,
                (Err(_), "u") => Self::Undo,
                (Err(_), "q") => Self::Quit,
                (mv, _) => Self::Move(mv?),
            },
        })
    }
}

/// A move by its number in the list, its name, or its part and name. Two readings are an error.
fn read_move(text: &str, sum: &Sum, player: Player) -> Result<Move> {
    let number = text
        .trim_start_matches('#')
        .parse::<usize>()
        .ok()
        .filter(|n| (1..=MANY_MOVES).contains(n));
    let numbered = number.and_then(|number| sum.moves(player).nth(number - 1));
    let in_part = text.split_once(':').and_then(|(part, name)| {
        let part = part.trim().parse::<usize>().ok()?.checked_sub(1)?;
        sum.find_move(player, part, name.trim())
    });
    let named = (0..sum.parts().len()).filter_map(|part| sum.find_move(player, part, text));

    let mut readings: Vec<(Move, String)> = Vec::new();
    let spelt_out = |mv: Move| {
        let text = format!("{}: {}", mv.part() + 1, mv.name());
        (mv, text)
    };
    let numbered = numbered.map(|mv| (mv, format!("#{text}")));
    for (mv, spelling) in numbered
        .into_iter()
        .chain(in_part.into_iter().chain(named).map(spelt_out))
    {
        if readings.iter().all(|(other, _)| *other != mv) {
            readings.push((mv, spelling));
        }
    }
    match readings.as_slice() {
        [(mv, _)] => Ok(mv.clone()),
        [] => Err(no_such_move(text, sum, player)),
        [(_, one), (_, other), ..] => Err(Error::input("that could mean more than one move")
            .with_hint(format!("type `{one}` or `{other}`"))),
    }
}

fn no_such_move(text: &str, sum: &Sum, player: Player) -> Error {
    let is_opponents =
        (0..sum.parts().len()).any(|part| sum.find_move(player.opponent(), part, text).is_some());
    let error = Error::input(match is_opponents {
        true => format!("that move is {}'s, and you are {player}", player.opponent()),
        false => "you have no such move".to_owned(),
    });
    let names: Vec<String> = sum
        .moves(player)
        .take(MANY_MOVES)
        .map(|mv| move_text(sum, &mv))
        .collect();
    let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
    match cgt_core::nearest(text, names.iter().map(String::as_str).chain(WORDS)) {
        Some(near) if !is_number && !is_opponents => {
            error.with_hint(format!("did you mean `{near}`?"))
        }
        _ => error.with_hint(format!(
            "type a move's name, its number (1 to {}), or `help`",
            names.len()
        )),
    }
}
