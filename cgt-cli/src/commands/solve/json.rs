//! The report for other programs, and reading its position back.

use std::path::Path;

use cgt_core::registry::Sum;
use cgt_core::{Error, ErrorKind, Player, Result, Value};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{LEFT_OUT, winning_moves};
use crate::context::Context;
use crate::input;
use crate::json::Object;
use crate::report::move_json;

/// The largest count that every JSON reader holds exactly.
const MAX_JSON_COUNT: u64 = 1 << 53;

/// Prints the report. A limit that is reached on the way does not lose what is known by then: the
/// other members are null, and `unfinished` names them.
pub(super) fn report(
    sum: &Sum,
    value: Value<'_>,
    all_moves: bool,
    context: &Context,
) -> Result<()> {
    let number = |number| Json::from(context.number_text(&number)).to_string();
    let moves = |player| match winning_moves(sum, player, all_moves, context)? {
        Some(moves) => moves
            .iter()
            .map(|mv| move_json(context, mv))
            .collect::<Result<Json>>(),
        None => {
            context.note(format_args!("note: {player} wins by {LEFT_OUT}"));
            Ok(Json::Null)
        }
    };
    let atomic_weight = || {
        if value.is_all_small() {
            context.value_json(value.atomic_weight()?)
        } else {
            Ok(Json::Null)
        }
    };
    let members: [(&str, &dyn Fn() -> Result<String>); 10] = [
        ("value", &|| Ok(context.value_json(value)?.to_string())),
        ("outcome", &|| {
            Ok(Json::from(value.outcome()?.to_string()).to_string())
        }),
        ("left_stop", &|| value.left_stop().map(number)),
        ("right_stop", &|| value.right_stop().map(number)),
        ("mean", &|| value.mean().map(number)),
        ("temperature", &|| value.temperature().map(number)),
        ("atomic_weight", &|| Ok(atomic_weight()?.to_string())),
        ("birthday", &|| Ok(value.birthday()?.to_string())),
        ("stop_count", &|| {
            Ok(Json::from(stop_count(value)?).to_string())
        }),
        ("winning_moves", &|| {
            Ok(json!({"left": moves(Player::Left)?, "right": moves(Player::Right)?}).to_string())
        }),
    ];

    let mut report = Object::default();
    let (mut unfinished, mut ending) = (Vec::new(), Ok(()));
    for (key, compute) in members {
        let written = compute().unwrap_or_else(|error| {
            unfinished.push(key);
            ending = ending.clone().and(Err(error));
            Json::Null.to_string()
        });
        report.insert_written(key, written);
    }
    if !unfinished.is_empty() {
        report.insert("unfinished", unfinished);
    }
    report.insert("position", json!(sum));
    context.print(report)?;
    ending
}

fn stop_count(value: Value<'_>) -> Result<Option<u64>> {
    match value.stop_count() {
        Ok(count) => Ok(u64::try_from(count)
            .ok()
            .filter(|&count| count <= MAX_JSON_COUNT)),
        Err(error) if error.kind() == ErrorKind::SizeLimit => Ok(None),
        Err(error) => Err(error),
    }
}

/// The position of a saved report. Its results are not trusted, and not read.
pub(super) fn load(path: &Path) -> Result<Sum> {
    #[derive(Deserialize)]
    #[serde(expecting = "a report")]
    struct Saved {
        position: Sum,
    }

    let text = input::read_file(path)?;
    serde_json::from_str(text.trim_end()).map(|saved: Saved| saved.position).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        Error::input(error.to_string())
            .with_context(input::name(path))
            .at(at..at + 1)
            .in_text(text.trim_end())
            .with_hint("--load reads what `solve --json` prints; a position's own text is read by `GAME @FILE`")
    })
}
