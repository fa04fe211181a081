//! Moves as a person types them.

use super::Match;
use crate::registry::Move;
use crate::{Error, Result, nearest};

impl Match {
    /// How many moves can be named by their numbers.
    pub const NUMBERED_MOVES: usize = 2000;

    /// A move as it is listed, which is also how it can be typed.
    pub fn label(&self, mv: &Move) -> String {
        match self.position.parts() {
            [_] => mv.name().to_owned(),
            _ => with_part(mv),
        }
    }

    /// A move of the player whose turn it is: by its name, by its part and name as in `2: b1-c1`,
    /// or by its number from 1 among her [moves](crate::registry::Sum::moves), as in `3` or `#3`.
    ///
    /// # Errors
    ///
    /// She has no such move, or the text could mean two.
    pub fn read_move(&self, text: &str) -> Result<Move> {
        let (sum, player) = (self.sum(), self.to_move());
        let mut moves = sum.try_moves(player)?;
        let number = text.trim_start_matches('#').parse::<usize>().ok();
        let number = number.filter(|number| (1..=Self::NUMBERED_MOVES).contains(number));
        let numbered =
            number.and_then(|number| Some((moves.nth(number - 1)?, format!("#{number}"))));
        let in_part = text.split_once(':').and_then(|(part, name)| {
            let part = part.trim().parse::<usize>().ok()?.checked_sub(1)?;
            sum.find_move(player, part, name.trim())
        });
        let named = (0..sum.parts().len()).filter_map(|part| sum.find_move(player, part, text));
        let spelt_out = |mv| {
            let spelling = with_part(&mv);
            (mv, spelling)
        };
        let mut readings = numbered
            .into_iter()
            .chain(in_part.into_iter().chain(named).map(spelt_out));
        let Some((mv, one)) = readings.next() else {
            return Err(self.no_such_move(text));
        };
        match readings.find(|(other, _)| *other != mv) {
            None => Ok(mv),
            Some((_, other)) => Err(Error::input("that could mean more than one move")
                .with_hint(format!("type `{one}` or `{other}`"))),
        }
    }

    fn no_such_move(&self, text: &str) -> Error {
        let (sum, player) = (self.sum(), self.to_move());
        let opponent = player.opponent();
        let is_opponents =
            (0..sum.parts().len()).any(|part| sum.find_move(opponent, part, text).is_some());
        let error = Error::input(match is_opponents {
            true => format!("that move is {opponent}'s, and you are {player}"),
            false => "you have no such move".to_owned(),
        });
        let moves = sum.moves(player).take(Self::NUMBERED_MOVES);
        let names: Vec<String> = moves.map(|mv| self.label(&mv)).collect();
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        error.with_hint(match nearest(text, names.iter().map(String::as_str)) {
            Some(near) if !is_number && !is_opponents => format!("did you mean `{near}`?"),
            _ => format!("type a move's name or its number (1 to {})", names.len()),
        })
    }
}

fn with_part(mv: &Move) -> String {
    format!("{}: {}", mv.part() + 1, mv.name())
}
