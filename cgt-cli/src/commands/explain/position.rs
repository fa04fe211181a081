//! What `explain` says about a position before it reduces the form: theorems, and where each move leads.

use cgt_core::reduction::Form;
use cgt_core::registry::{Move, Sum};
use cgt_core::{Player, Result, Value};
use serde_json::{Map, Value as Json, json};

use crate::context::Context;
use crate::operands::quoted;
use crate::report::short;
use crate::words;

pub(super) struct Survey<'a> {
    sum: &'a Sum,
    value: Value<'static>,
    /// What the game has to say about each part.
    theorems: Vec<Vec<String>>,
    /// `None` when there are too many for a form.
    choices: Option<Vec<Choice>>,
}

/// A move, and the value of the whole sum after it.
struct Choice {
    player: Player,
    mv: Move,
    value: Value<'static>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(sum: &'a Sum, context: &Context) -> Result<Self> {
        let solver = context.solver();
        let part_values = sum.part_values(solver)?;
        let value = context.store().sum(part_values.iter().copied())?;
        let theorems = sum.parts().iter().map(|part| part.explain(solver));
        let theorems = theorems.collect::<Result<_>>()?;

        let moves = sum.parts().iter().flat_map(|part| {
            Player::BOTH.map(|player| part.count_moves(player, Form::MAX_OPTIONS + 1))
        });
        let mut choices = None;
        if moves.sum::<usize>() <= Form::MAX_OPTIONS {
            let choices = choices.insert(Vec::new());
            for player in Player::BOTH {
                for mv in sum.moves(player) {
                    let mut parts = part_values.clone();
                    parts[mv.part()] = mv.after().value(solver)?;
                    let value = context.store().sum(parts)?;
                    choices.push(Choice { player, mv, value });
                }
            }
        }
        Ok(Self {
            sum,
            value,
            theorems,
            choices,
        })
    }

    pub(super) fn value(&self) -> Value<'static> {
        self.value
    }

    /// The form whose options are the values after the moves, each named for its move.
    pub(super) fn form(&self, context: &Context) -> Result<Option<Form<'static>>> {
        if self.choices.is_none() {
            return Ok(None);
        }
        let [left, right] = Player::BOTH.map(|player| {
            let option = |choice: &Choice| Form::from(choice.value).named(&self.name(&choice.mv));
            self.choices_of(player).map(option).collect()
        });
        Form::new(context.store(), left, right).map(Some)
    }

    pub(super) fn print(&self, context: &Context) -> Result<()> {
        for (index, (part, lines)) in self.sum.parts().iter().zip(&self.theorems).enumerate() {
            let label = match self.sum.parts() {
                [_] => String::new(),
                _ => format!("Part {}: ", index + 1),
            };
            let text = quoted(&short(context, part));
            context.print(format_args!("{label}{} {text}", part.game().name()))?;
            for line in lines {
                context.print(format_args!("  {line}"))?;
            }
        }
        if self.choices.is_none() {
            return context.print(format_args!(
                "\nThere are more than {} moves, too many to reduce one by one.",
                Form::MAX_OPTIONS
            ));
        }
        for player in Player::BOTH {
            let mut rows = Vec::new();
            for Choice { mv, value, .. } in self.choices_of(player) {
                let after = short(context, mv.after());
                rows.push([
                    short(context, self.name(mv)),
                    after,
                    context.value_text(*value)?,
                ]);
            }
            if rows.is_empty() {
                context.print(format_args!("\n{player} has no move."))?;
                continue;
            }
            rows.insert(
                0,
                [&format!("{player}'s move"), "leaves", "value"].map(String::from),
            );
            context.print(format_args!("\n{}", words::columns(&rows)))?;
        }
        context.print("")
    }

    pub(super) fn json(&self, context: &Context) -> Result<Map<String, Json>> {
        let side = |player| -> Result<Vec<Json>> {
            let entry = |Choice { mv, value, .. }: &Choice| {
                Ok(json!({
                    "move": mv.name(),
                    "part": mv.part() + 1,
                    "after": mv.after().to_string(),
                    "value": context.value_json(*value)?,
                }))
            };
            self.choices_of(player).map(entry).collect()
        };
        let moves = match self.choices {
            Some(_) => json!({"left": side(Player::Left)?, "right": side(Player::Right)?}),
            None => Json::Null,
        };
        Ok(Map::from_iter([
            ("position".into(), json!(self.sum)),
            ("theorems".into(), json!(self.theorems.concat())),
            ("moves".into(), moves),
        ]))
    }

    fn choices_of(&self, player: Player) -> impl Iterator<Item = &Choice> {
        let choices = self.choices.iter().flatten();
        choices.filter(move |choice| choice.player == player)
    }

    fn name(&self, mv: &Move) -> String {
        // A game that has no names for its moves gives the position that they leave.
        let to = if mv.name() == mv.after().to_string() {
            "to "
        } else {
            ""
        };
        match self.sum.parts() {
            [_] => format!("{to}{}", mv.name()),
            _ => format!("{to}{} in part {}", mv.name(), mv.part() + 1),
        }
    }
}
