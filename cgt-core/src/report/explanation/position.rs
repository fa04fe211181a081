//! What is said about a position before its form is reduced: theorems, and where each move leads.

use foldhash::HashSet;
use serde::{Serialize, Serializer};

use super::page::Page;
use super::table::Sides;
use crate::game::outlined::Listing;
use crate::reduction::Form;
use crate::registry::{Move, Sum};
use crate::report::Style;
use crate::report::moves::WrittenMove;
use crate::report::table::latex::Entry;
use crate::{OwnedValue, Player, Result, Solver, Store, Value};

#[derive(Clone, Debug, Serialize)]
pub(super) struct Survey {
    position: Sum,
    theorems: Theorems,
    /// `None` when there are too many for a form.
    moves: Option<Sides<MoveValue>>,
}

/// The lines of each part, which serialise as one list.
#[derive(Clone, Debug)]
struct Theorems(Vec<Vec<String>>);

impl Serialize for Theorems {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.concat().serialize(serializer)
    }
}

/// A move, and the value of the whole sum after it.
#[derive(Clone, Debug, Serialize)]
struct MoveValue {
    #[serde(flatten)]
    written: WrittenMove,
    #[serde(rename = "value")]
    text: Option<String>,
    #[serde(skip)]
    value: OwnedValue,
    /// What the steps call the move: its name, and its part if there are several.
    #[serde(skip)]
    label: String,
}

impl Survey {
    /// The survey of a sum, and its value.
    pub(super) fn new<'s>(
        sum: &Sum,
        solver: &Solver<'s>,
        style: Style,
    ) -> Result<(Self, Value<'s>)> {
        let (store, part_values) = (solver.store(), sum.part_values(solver)?);
        let value = store.sum(part_values.iter().copied())?;
        let theorems = sum.parts().iter().map(|part| part.explain(solver));
        let theorems = Theorems(theorems.collect::<Result<_>>()?);

        let mut count = 0;
        for part in sum.parts() {
            for player in Player::BOTH {
                let moves = part.any().moves(player, Listing::All)?;
                count += moves.count(Form::MAX_OPTIONS + 1);
            }
        }
        let evaluate = |mv: Move| {
            let mut parts = part_values.clone();
            parts[mv.part()] = mv.after().value(solver)?;
            let value = store.sum(parts)?;
            Ok(MoveValue {
                label: label(sum, &mv),
                written: WrittenMove::new(mv, style, store)?,
                text: style.whole_text(value)?,
                value: value.into(),
            })
        };
        let side = |player| sum.try_moves(player)?.map(evaluate).collect::<Result<_>>();
        let moves = match count <= Form::MAX_OPTIONS {
            true => Some(Sides::new(side)?),
            false => None,
        };
        let survey = Self {
            position: sum.clone(),
            theorems,
            moves,
        };
        Ok((survey, value))
    }

    /// The form whose options are the values after the moves, each named for its move.
    pub(super) fn form<'s>(&self, store: &'s Store) -> Result<Option<Form<'s>>> {
        let Some(moves) = &self.moves else {
            return Ok(None);
        };
        let option = |mv: &MoveValue| Ok(Form::from(mv.value.in_store(store)?).named(&mv.label));
        let side = |player| moves.of(player).iter().map(option).collect::<Result<_>>();
        Form::new(store, side(Player::Left)?, side(Player::Right)?).map(Some)
    }

    /// Whether both players can move to the same positions.
    pub(super) fn has_same_moves(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| {
            let [left, right] = Player::BOTH.map(|player| {
                let played = moves.of(player).iter().map(|mv| &mv.written.mv);
                HashSet::from_iter(played.map(|mv| (mv.part(), mv.after())))
            });
            left == right
        })
    }

    pub(super) fn print(
        &self,
        is_impartial: bool,
        style: Style,
        store: &Store,
        page: &mut Page<'_>,
    ) -> Result<()> {
        let (markup, parts) = (page.markup, self.position.parts());
        for ((number, part), theorems) in (1..).zip(parts).zip(&self.theorems.0) {
            let label = match parts {
                [_] => String::new(),
                _ => format!("Part {number}: "),
            };
            let text = markup.position(part.game().name(), &style.short(part));
            page.quotation(&(label + &text), theorems)?;
        }
        let Some(moves) = &self.moves else {
            let most = Form::MAX_OPTIONS;
            return page.paragraph(&[format!(
                "There are more than {most} moves, too many to list."
            )]);
        };
        // A move's row shows only the part that it changes.
        let heading = if parts.len() > 1 {
            "value of the sum"
        } else {
            "value"
        };
        moves.print_moves(is_impartial, page, (Entry::Code, heading), |mv| {
            let value = mv.value.in_store(store)?;
            let cells = [
                style.short(&mv.label),
                style.short(mv.written.mv.after()),
                style.text(value)?,
            ];
            Ok((cells, value.is_zero()))
        })
    }
}

fn label(sum: &Sum, mv: &Move) -> String {
    // A game that has no names for its moves gives the position that they leave.
    let to = if mv.name() == mv.after().to_string() {
        "to "
    } else {
        ""
    };
    match sum.parts() {
        [_] => format!("{to}{}", mv.name()),
        _ => format!("{to}{} in part {}", mv.name(), mv.part() + 1),
    }
}
