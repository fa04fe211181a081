//! The readable report. Each line is printed as soon as it is known, so a limit loses none before it.

use std::fmt::Display;

use cgt_core::registry::{Move, Position, Sum};
use cgt_core::{Player, Result, Value};

use super::{LEFT_OUT, winning_moves};
use crate::context::Context;

/// The report is meant to fit a screen. Without `--full`, these are the most characters of the value and of
/// anything else, and the most parts that are listed or drawn.
const MAX_VALUE: u64 = 2000;
const MAX_TEXT: usize = 100;
const MAX_PARTS: usize = 12;
const MAX_PICTURES: usize = 3;

pub(super) fn report(
    sum: &Sum,
    parts: &[Value<'_>],
    value: Value<'_>,
    all_moves: bool,
    context: &Context,
) -> Result<()> {
    let report = Report { context, sum };
    report.position(parts)?;
    context.print_value(&label("Value"), value, MAX_VALUE)?;
    let outcome = value.outcome()?;
    report.line("Outcome", format_args!("{outcome}: {}", outcome.describe()))?;
    for player in Player::BOTH
        .into_iter()
        .filter(|&player| outcome.wins_first(player))
    {
        report.moves(player, all_moves)?;
    }
    report.analysis(value)
}

fn label(name: &str) -> String {
    format!("{name:<15}")
}

struct Report<'a> {
    context: &'a Context,
    sum: &'a Sum,
}

impl Report<'_> {
    fn line(&self, name: &str, text: impl Display) -> Result<()> {
        self.context.print(format_args!("{}{text}", label(name)))
    }

    fn short(&self, text: impl Display) -> String {
        let text = text.to_string();
        match text.char_indices().nth(MAX_TEXT) {
            Some((end, _)) if !self.context.full() => format!("{} [...]", &text[..end]),
            _ => text,
        }
    }

    fn position(&self, values: &[Value<'_>]) -> Result<()> {
        let parts = self.sum.parts();
        self.line("Position", self.short(self.sum))?;
        if let [only] = parts {
            return self.picture(only);
        }
        let listed = if self.context.full() {
            parts.len()
        } else {
            MAX_PARTS
        };
        for (index, (part, value)) in parts.iter().zip(values).enumerate().take(listed) {
            let mut text = format!("{} {}", part.game().name(), self.short(part));
            if !part.game().is_value() {
                let value = value
                    .printed(self.context.notation())?
                    .abbreviated(MAX_TEXT as u64)?;
                text = format!("{text} = {value}");
            }
            self.line(&format!("Part {}", index + 1), text)?;
            if parts.len() <= MAX_PICTURES {
                self.picture(part)?;
            }
        }
        if parts.len() > listed {
            self.line("", format_args!("and {} more", parts.len() - listed))?;
        }
        Ok(())
    }

    fn picture(&self, position: &Position) -> Result<()> {
        let picture = self
            .context
            .terminal()
            .draw_small(&position.picture())
            .unwrap_or_default();
        picture.lines().try_for_each(|line| self.line("", line))
    }

    fn moves(&self, player: Player, all: bool) -> Result<()> {
        let name = format!("{player} wins by");
        let Some(moves) = winning_moves(self.sum, player, all, self.context)? else {
            return self.line(&name, LEFT_OUT);
        };
        for (index, winning) in moves.iter().enumerate() {
            self.line(if index == 0 { &name } else { "" }, self.describe(winning))?;
        }
        Ok(())
    }

    fn describe(&self, winning: &Move) -> String {
        let part = match self.sum.parts() {
            [_] => String::new(),
            _ => format!(" in part {}", winning.part() + 1),
        };
        let (name, after) = (self.short(winning.name()), self.short(winning.after()));
        // A game that has no names for its moves gives the position that they leave.
        if name == after {
            format!("moving to {after}{part}")
        } else {
            format!("{name}{part}, leaving {after}")
        }
    }

    /// Only what the value does not show at a glance.
    fn analysis(&self, value: Value<'_>) -> Result<()> {
        let number = |number| self.context.number_text(&number);
        let (left, right) = (value.left_stop()?, value.right_stop()?);
        if left != right {
            self.line(
                "Stops",
                format_args!("{} and {}", number(left), number(right)),
            )?;
            self.line("Mean", number(value.mean()?))?;
            self.line("Temperature", number(value.temperature()?))?;
        } else if value.is_all_small() && !value.is_nimber() {
            self.context
                .print_value(&label("Atomic weight"), value.atomic_weight()?, MAX_VALUE)?;
        }
        Ok(())
    }
}
