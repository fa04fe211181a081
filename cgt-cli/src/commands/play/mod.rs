//! `play`: a game against the engine.

mod request;
mod screen;

use std::path::PathBuf;

use cgt_core::registry::Move;
use cgt_core::report::{Advice, Match};
use cgt_core::{Error, ErrorKind, Player, Result};

use self::request::Request;
use self::screen::Screen;
use super::winner::players;
use crate::context::Context;
use crate::input::Lines;
use crate::{operands, report};

const EXAMPLES: &str = "\
Examples:
  cgt-cli play nim 3,4,5
  cgt-cli play domineering 4x4 --as right --first left
  cgt-cli play clobber xoxo + hackenbush LRRL + value -1/2
  cgt-cli play --proof 4x6.proof";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A game and its positions, which form a sum; a lone `+` changes game
    #[arg(required_unless_present = "proof", value_name = "GAME POSITION")]
    operands: Vec<String>,

    /// Play against this proof, from its position; the engine takes the side that wins
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Play so that the player who cannot move wins
    #[arg(long, conflicts_with = "proof")]
    misere: bool,

    /// The side that you play [default: left]
    #[arg(long = "as", value_name = "PLAYER", ignore_case = true)]
    #[arg(value_parser = players())]
    side: Option<Player>,

    /// The side that moves first [default: yours]
    #[arg(long, value_name = "PLAYER", ignore_case = true)]
    #[arg(value_parser = players())]
    first: Option<Player>,

    /// Say nothing of the value or of who should win, unless you ask for a hint
    #[arg(long)]
    no_spoilers: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let game = start(&args, context)?;
    let basis = match (&args.proof, args.misere) {
        (Some(_), _) => Basis::Proof,
        (None, true) => Basis::MisereSearch,
        (None, false) => Basis::Values,
    };
    let (person, screen) = (game.person(), Screen::new(context, game.person(), basis));
    screen.opening(&game, !args.no_spoilers)?;
    let mut dialogue = Dialogue {
        context,
        screen,
        person,
        basis,
        game,
    };
    dialogue.run()?;
    if context.json() {
        context.print_json(&dialogue.game)?;
    }
    Ok(())
}

fn start(args: &Args, context: &Context) -> Result<Match> {
    let (solver, style) = (context.solver(), context.style());
    let read = || operands::read_sum(&args.operands, context);
    let Some(path) = &args.proof else {
        let (sum, person) = (read()?, args.side.unwrap_or(Player::Left));
        let first = args.first.unwrap_or(person);
        let start = if args.misere {
            Match::misere
        } else {
            Match::new
        };
        return context.working(|| start(&sum, person, first, solver, style));
    };
    let proof = super::verify::open(path, context)?;
    if !args.operands.is_empty() && read()? != *proof.position() {
        let position = report::short(context, proof.position());
        let error = Error::input(format!("{} is a proof about {position}", path.display()));
        return Err(error.with_hint("leave the position out"));
    }
    context.working(|| Match::against_proof(&proof, args.side, args.first, solver, style))
}

/// What the engine plays by.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    Values,
    MisereSearch,
    /// Values are out of reach in such a game.
    Proof,
}

struct Dialogue<'a> {
    context: &'a Context<'a>,
    screen: Screen<'a>,
    person: Player,
    basis: Basis,
    game: Match,
}

impl Dialogue<'_> {
    /// Plays until the game ends or the person leaves.
    fn run(&mut self) -> Result<()> {
        let mut lines = Lines::stdin();
        loop {
            let (player, is_over) = (self.game.to_move(), self.game.winner().is_some());
            if is_over || player == self.person || self.game.moves().len() == 0 {
                self.screen.board(&self.game)?;
            }
            if is_over {
                return self.screen.ending(&self.game);
            }
            if player != self.person {
                let advice = self.think()?;
                self.screen.reply(&self.game, advice.best_move())?;
                self.make(advice.best_move())?;
            } else if !self.take_turn(&mut lines)? {
                return Ok(());
            }
        }
    }

    /// Asks until the position changes. Gives `false` if the person leaves instead.
    fn take_turn(&mut self, lines: &mut Lines) -> Result<bool> {
        self.screen.moves(&self.game, screen::FEW_MOVES)?;
        loop {
            self.screen.prompt()?;
            let line = lines.next().transpose();
            self.screen
                .echo(line.as_ref().map_or(Some(""), Option::as_deref))?;
            let request = line.and_then(|line| match line {
                Some(line) => Request::read(&line, &self.game),
                None => Ok(Request::Quit),
            });
            match request {
                Ok(Request::Move(mv)) => return self.make(&mv).map(|()| true),
                Ok(Request::Undo) => match self.game.undo() {
                    Ok(()) => return Ok(true),
                    Err(error) => self.screen.mistake(&error)?,
                },
                Ok(Request::Hint) if self.basis == Basis::Proof => self.screen.no_hint()?,
                Ok(Request::Hint) => self.screen.hint(&self.game, &self.think()?)?,
                Ok(Request::Moves) => self.screen.moves(&self.game, screen::MANY_MOVES)?,
                Ok(Request::Help) => self.screen.help()?,
                Ok(Request::Nothing) => {}
                Ok(Request::Quit) => return Ok(false),
                Err(error) if error.kind() == ErrorKind::Input => self.screen.mistake(&error)?,
                Err(error) => return Err(error),
            }
        }
    }

    /// The time limit is for each move, so that the person's thinking does not count against it.
    fn think(&self) -> Result<Advice> {
        self.context.restart_limits();
        self.context
            .working(|| self.game.advice(self.context.solver()))
    }

    fn make(&mut self, mv: &Move) -> Result<()> {
        self.context.restart_limits();
        self.game.play(mv, self.context.solver())
    }
}
