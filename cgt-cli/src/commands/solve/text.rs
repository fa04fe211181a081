//! The readable report. Each line is printed as soon as it is known, so a limit loses none before it.

use cgt_core::registry::Position;
use cgt_core::report::Solution;
use cgt_core::report::Style;
use cgt_core::{Player, Result, Value};

use super::LEFT_OUT;
use crate::context::Context;
use crate::report::{self, label, line, move_text, short};

/// Without `--full`, the most characters of a value, and the most parts that are listed.
const MAX_VALUE: u64 = 2000;
const MAX_PARTS: usize = 12;

/// The parts of a longer sum are not drawn.
const MAX_PICTURES: usize = 3;
/// A position with a longer text fits no screen, and its picture would be slow to make.
const MAX_DRAWN_TEXT: usize = 1 << 15;

pub(super) fn report(solution: &Solution, context: &Context) -> Result<()> {
    let value = solution.value().in_store(context.store())?;
    position(solution, context)?;
    context.print_value(&label("Value"), value, MAX_VALUE)?;
    let outcome = value.outcome()?;
    report::outcome(context, outcome)?;
    for player in Player::BOTH
        .into_iter()
        .filter(|&player| outcome.wins_first(player))
    {
        moves(solution, player, context)?;
    }
    analysis(value, context)
}

fn position(solution: &Solution, context: &Context) -> Result<()> {
    let (sum, values) = (solution.position(), solution.part_values());
    let parts = sum.parts();
    let text = sum.to_string();
    line(context, "Position", short(context, &text))?;
    if let [only] = parts {
        return match text.len() <= MAX_DRAWN_TEXT {
            true => picture(only, context),
            false => Ok(()),
        };
    }
    let listed = if context.full() {
        parts.len()
    } else {
        MAX_PARTS
    };
    for (index, (part, value)) in parts.iter().zip(values).enumerate().take(listed) {
        let name = part.game().name();
        let value = value
            .in_store(context.store())?
            .printed(context.notation())?
            .abbreviated(Style::MAX_TEXT as u64)?;
        let text = if part.game().is_value() {
            format!("{name} {value}")
        } else {
            format!("{name} {} = {value}", short(context, part))
        };
        line(context, &format!("Part {}", index + 1), text)?;
        if parts.len() <= MAX_PICTURES {
            picture(part, context)?;
        }
    }
    if parts.len() > listed {
        line(
            context,
            "",
            format_args!("and {} more", parts.len() - listed),
        )?;
    }
    Ok(())
}

fn picture(position: &Position, context: &Context) -> Result<()> {
    let picture = context
        .terminal()
        .draw_small(&position.picture())
        .unwrap_or_default();
    picture.lines().try_for_each(|row| line(context, "", row))
}

fn moves(solution: &Solution, player: Player, context: &Context) -> Result<()> {
    let name = format!("{player} wins by");
    let Some(moves) = solution.find_winning_moves(player, context.solver())? else {
        return line(context, &name, LEFT_OUT);
    };
    for (index, mv) in moves.iter().enumerate() {
        line(
            context,
            if index == 0 { &name } else { "" },
            move_text(context, solution.position(), mv),
        )?;
    }
    Ok(())
}

/// Only what says something about this kind of value.
fn analysis(value: Value<'_>, context: &Context) -> Result<()> {
    let number = |number| context.number_text(&number);
    let (left, right) = (value.left_stop()?, value.right_stop()?);
    if left != right {
        line(
            context,
            "Stops",
            format_args!("{} and {}", number(left), number(right)),
        )?;
        line(context, "Mean", number(value.mean()?))?;
        line(context, "Temperature", number(value.temperature()?))?;
    } else if value.is_all_small() && !value.is_nimber() {
        context.print_value(&label("Atomic weight"), value.atomic_weight()?, MAX_VALUE)?;
    }
    Ok(())
}
