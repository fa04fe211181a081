//! `play`: a game against the engine.

mod engine;
mod request;
mod screen;

use cgt_core::registry::{Move, Sum};
use cgt_core::{Error, ErrorKind, Player, Result};
use serde_json::json;

use self::request::Request;
use self::screen::Screen;
use super::winner::players;
use crate::context::Context;
use crate::input::Lines;
use crate::operands;

const EXAMPLES: &str = "\
Examples:
  cgt-cli play nim 3,4,5
  cgt-cli play domineering 4x4 --as right --first left
  cgt-cli play clobber xoxo + hackenbush LRRL + value -1/2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A game and its positions, which form a sum; a lone `+` changes game
    #[arg(required = true, value_name = "GAME POSITION")]
    operands: Vec<String>,

    /// The side that you play
    #[arg(
        long = "as",
        value_name = "PLAYER",
        default_value = "left",
        ignore_case = true
    )]
    #[arg(value_parser = players())]
    side: Player,

    /// The side that moves first [default: yours]
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    #[arg(value_parser = players())]
    first: Option<Player>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let start = operands::read_sum(&args.operands, context)?;
    let (person, first) = (args.side, args.first.unwrap_or(args.side));
    let value = context.working(|| start.value(context.solver()))?;
    let expected = if value.outcome()?.wins_first(first) {
        first
    } else {
        first.opponent()
    };

    let screen = Screen::new(context, person);
    screen.opening(value, first, expected)?;
    let mut game = Match {
        context,
        screen,
        person,
        first,
        start,
        moves: Vec::new(),
    };
    let winner = game.play()?;
    if context.json() {
        context.print_json(&game.record(expected, winner))?;
    }
    Ok(())
}

struct Match<'a> {
    context: &'a Context,
    screen: Screen<'a>,
    person: Player,
    first: Player,
    start: Sum,
    /// Each move so far, with the sum that it left.
    moves: Vec<(Move, Sum)>,
}

impl Match<'_> {
    fn sum(&self) -> &Sum {
        self.moves.last().map_or(&self.start, |(_, sum)| sum)
    }

    /// Who makes the move that has this many before it.
    fn mover(&self, index: usize) -> Player {
        if index.is_multiple_of(2) {
            self.first
        } else {
            self.first.opponent()
        }
    }

    fn make(&mut self, mv: Move) {
        let after = self.sum().play(&mv);
        self.moves.push((mv, after));
    }

    /// Plays to the end and gives the winner, or `None` if the person leaves before that.
    fn play(&mut self) -> Result<Option<Player>> {
        let mut lines = Lines::stdin();
        loop {
            let player = self.mover(self.moves.len());
            let is_over = self.sum().moves(player).next().is_none();
            if is_over || player == self.person || self.moves.is_empty() {
                self.screen.board(self.sum())?;
            }
            if is_over {
                self.screen.ending(player)?;
                return Ok(Some(player.opponent()));
            }
            if player != self.person {
                let (mv, _) = self.think(player)?;
                self.screen.reply(self.sum(), &mv)?;
                self.make(mv);
            } else if !self.take_turn(&mut lines)? {
                return Ok(None);
            }
        }
    }

    /// Asks until the position changes. Gives `false` if the person leaves instead.
    fn take_turn(&mut self, lines: &mut Lines) -> Result<bool> {
        self.screen.moves(self.sum(), screen::FEW_MOVES)?;
        loop {
            self.screen.prompt()?;
            let line = lines.next().transpose();
            self.screen
                .echo(line.as_ref().map_or(Some(""), Option::as_deref))?;
            let request = line.and_then(|line| match line {
                Some(line) => Request::read(&line, self.sum(), self.person),
                None => Ok(Request::Quit),
            });
            match request {
                Ok(Request::Move(mv)) => {
                    self.make(mv);
                    return Ok(true);
                }
                // The person's last move, and the engine's reply to it.
                Ok(Request::Undo) if self.moves.len() >= 2 => {
                    self.moves.truncate(self.moves.len() - 2);
                    return Ok(true);
                }
                Ok(Request::Undo) => self
                    .screen
                    .mistake(&Error::input("you have no move to take back"))?,
                Ok(Request::Hint) => {
                    let (mv, wins) = self.think(self.person)?;
                    let value = self.sum().value(self.context.solver())?;
                    self.screen.hint(self.sum(), value, &mv, wins)?;
                }
                Ok(Request::Moves) => self.screen.moves(self.sum(), screen::MANY_MOVES)?,
                Ok(Request::Help) => self.screen.help()?,
                Ok(Request::Nothing) => {}
                Ok(Request::Quit) => return Ok(false),
                Err(error) if error.kind() == ErrorKind::Input => self.screen.mistake(&error)?,
                Err(error) => return Err(error),
            }
        }
    }

    /// The time limit is for each move, so that the person's thinking does not count against it.
    fn think(&self, player: Player) -> Result<(Move, bool)> {
        self.context.restart_limits();
        self.context
            .working(|| engine::choose(self.sum(), player, self.context.solver()))
    }

    fn record(&self, expected: Player, winner: Option<Player>) -> serde_json::Value {
        let name = |player: Player| player.to_string().to_lowercase();
        let entry = |(index, (mv, _)): (usize, &(Move, Sum))| {
            json!({
                "player": name(self.mover(index)),
                "part": mv.part() + 1,
                "move": mv.name(),
                "after": mv.after().to_string(),
            })
        };
        json!({
            "position": self.start,
            "as": name(self.person),
            "first": name(self.first),
            "expected": name(expected),
            "moves": self.moves.iter().enumerate().map(entry).collect::<Vec<_>>(),
            "winner": winner.map(name),
        })
    }
}
