//! What `play` shows.

use std::fmt::Display;

use anstyle::Style;
use cgt_core::registry::Move;
use cgt_core::report::{Advice, Match};
use cgt_core::{Error, Player, Result};
use unicode_width::UnicodeWidthStr;

use super::Basis;
use crate::context::Context;
use crate::input;

/// How many moves are listed at each turn, and on request.
pub(super) const FEW_MOVES: usize = 24;
pub(super) const MANY_MOVES: usize = Match::NUMBERED_MOVES;

const WIDTH: usize = 80;
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

const HELP: &str = "\
NAME     make the move of that name; in a sum, `2: NAME` makes it in part 2
NUMBER   make the move of that number in the list
moves    list your moves
hint     show a best move, and the value if the engine knows it
undo     take back your last move
quit     leave the game";

pub(super) struct Screen<'a> {
    context: &'a Context<'a>,
    person: Player,
    basis: Basis,
}

impl<'a> Screen<'a> {
    pub(super) fn new(context: &'a Context<'a>, person: Player, basis: Basis) -> Self {
        Self {
            context,
            person,
            basis,
        }
    }

    /// Under `--json`, standard output is kept for the record of the game.
    fn say(&self, line: impl Display) -> Result<()> {
        if !self.context.json() {
            return self.context.print(self.context.styled(line));
        }
        self.context.note(line);
        Ok(())
    }

    fn value(&self, game: &Match) -> Result<String> {
        let value = game.sum().loopy_value(self.context.solver())?;
        let printed = value.printed(self.context.notation(), self.context.store())?;
        match self.context.full() {
            true => printed.whole(),
            false => printed.abbreviated(WIDTH as u64),
        }
    }

    pub(super) fn opening(&self, game: &Match, with_forecast: bool) -> Result<()> {
        let starter = if game.to_move() == self.person {
            "you move"
        } else {
            "the engine moves"
        };
        let fate = match self.basis {
            Basis::MisereSearch => "wins",
            Basis::Values | Basis::Proof => "loses",
        };
        self.say(format_args!(
            "You are {}, and {starter} first. Whoever cannot move {fate}.",
            self.person
        ))?;
        if with_forecast {
            self.forecast(game)?;
        }
        self.say("Type a move's name or number, or hint, undo, moves, help or quit.")
    }

    fn forecast(&self, game: &Match) -> Result<()> {
        let result = match game.expected_winner() {
            Some(winner) if winner == self.person => "you should win",
            Some(_) => "the engine should win",
            None => "the game never ends, which is a draw",
        };
        let reason = match self.basis {
            Basis::Values => format!("The value is {}, so with best play", self.value(game)?),
            Basis::MisereSearch => "With best misère play".into(),
            Basis::Proof => "The engine plays by a proof, so whatever you do".into(),
        };
        self.say(format_args!("{reason} {BOLD}{result}{BOLD:#}."))
    }

    pub(super) fn board(&self, game: &Match) -> Result<()> {
        let (terminal, sum) = (self.context.terminal(), game.sum());
        for (index, (part, picture)) in sum.parts().iter().zip(game.pictures()).enumerate() {
            self.say("")?;
            if sum.parts().len() > 1 {
                self.say(format_args!(
                    "{BOLD}Part {}{BOLD:#} ({})",
                    index + 1,
                    part.game().name()
                ))?;
            }
            self.say(terminal.draw(&picture).trim_end_matches('\n'))?;
        }
        self.say("")
    }

    /// Lists the person's first `limit` moves, in columns.
    pub(super) fn moves(&self, game: &Match, limit: usize) -> Result<()> {
        let mut names: Vec<String> = game
            .sum()
            .try_moves(self.person)?
            .take(limit + 1)
            .map(|mv| game.label(&mv))
            .collect();
        let has_more = names.drain(limit.min(names.len())..).next().is_some();
        let digits = names.len().to_string().len();
        let longest = names.iter().map(|name| name.width()).max().unwrap_or(0);
        let entries: Vec<String> = (1..)
            .zip(&names)
            .map(|(number, name)| {
                format!(
                    "{DIM}{number:>digits$}){DIM:#} {name}{}",
                    " ".repeat(longest - name.width())
                )
            })
            .collect();
        for row in entries.chunks((WIDTH / (digits + longest + 5)).max(1)) {
            self.say(row.join("   ").trim_end())?;
        }
        match (has_more, limit) {
            (false, _) => Ok(()),
            (true, MANY_MOVES) => self.say("There are more, which you can make by name."),
            (true, _) => self.say("There are more: `moves` lists them."),
        }
    }

    pub(super) fn prompt(&self) -> Result<()> {
        match self.context.json() {
            true => self.say("Your move?"),
            false => {
                let prompt = self
                    .context
                    .styled(format_args!("{BOLD}Your move>{BOLD:#} "));
                self.context.write(|out| out.write_all(prompt.as_bytes()))
            }
        }
    }

    /// Ends the prompt's line where no terminal has: after piped input, and at the end of input.
    pub(super) fn echo(&self, line: Option<&str>) -> Result<()> {
        if self.context.json() || (line.is_some() && input::is_terminal()) {
            return Ok(());
        }
        self.say(
            line.unwrap_or_default()
                .chars()
                .filter(|c| !c.is_control())
                .take(WIDTH)
                .collect::<String>(),
        )
    }

    pub(super) fn mistake(&self, error: &Error) -> Result<()> {
        let hint = error
            .hint()
            .map_or(".".to_owned(), |hint| format!("; {hint}"));
        self.say(format_args!("Sorry, {}{hint}", error.message()))
    }

    pub(super) fn help(&self) -> Result<()> {
        self.say(HELP)
    }

    pub(super) fn hint(&self, game: &Match, advice: &Advice) -> Result<()> {
        let lead = if advice.wins() {
            "You win with"
        } else if advice.draws() {
            "No move wins, but you hold a draw with"
        } else {
            "Every move loses to best play, but try"
        };
        if self.basis == Basis::Values {
            self.say(format_args!("The value is {}.", self.value(game)?))?;
        }
        self.say(format_args!(
            "{lead} `{BOLD}{}{BOLD:#}`.",
            game.label(advice.best_move())
        ))
    }

    pub(super) fn no_hint(&self) -> Result<()> {
        self.say("The proof has an answer to every move of yours.")
    }

    pub(super) fn reply(&self, game: &Match, mv: &Move) -> Result<()> {
        self.say(format_args!(
            "The engine plays {BOLD}{}{BOLD:#}",
            game.label(mv)
        ))
    }

    pub(super) fn ending(&self, game: &Match) -> Result<()> {
        let stuck = match game.to_move() == self.person {
            true => "You have",
            false => "The engine has",
        };
        let result = match game.winner() == Some(self.person) {
            true => "You win!",
            false => "The engine wins.",
        };
        self.say(format_args!("{stuck} no move. {BOLD}{result}{BOLD:#}"))
    }
}
