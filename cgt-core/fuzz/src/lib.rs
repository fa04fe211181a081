//! What the fuzz targets expect of anything that was read. A panic is a finding.

use std::time::Duration;

use cgt_core::expression::{Expression, Scope};
use cgt_core::game::Origin;
use cgt_core::loopy::LoopyValue;
use cgt_core::misere::Form;
use cgt_core::notation::Notation;
use cgt_core::registry::Sum;
use cgt_core::{Dag, Error, ErrorKind, Limits, Result, Solver, Store, Value};
use cgt_games as _;

/// Longer texts are not read back, since that would take most of the fuzzer's time.
const LONGEST: u64 = 10_000;

/// An origin for each way in which a game may tell the format of a text.
pub const ORIGINS: [Origin<'_>; 6] = [
    Origin::Typed,
    Origin::Line,
    Origin::File("-"),
    Origin::File("graph.g6"),
    Origin::File("graph.dot"),
    Origin::File("graph.edgelist"),
];

/// The time limit is far below the fuzzer's own, so work that ignores it is reported as a hang.
pub fn limits() -> Limits {
    Limits::new()
        .timeout(Duration::from_millis(100))
        .max_memory(1 << 30)
}

fn is_limit(error: &Error) -> bool {
    use ErrorKind::{MemoryLimit, SizeLimit, TimeLimit};
    matches!(error.kind(), MemoryLimit | SizeLimit | TimeLimit)
}

/// Misère play meets the cycles of rules that the input itself gives.
fn is_written_cycle(error: &Error) -> bool {
    error.message().contains("play never ends") && error.message().contains('>')
}

/// The result of reading the fuzzer's input, which may be refused if the error is fit to show.
#[track_caller]
pub fn accepted<T>(result: Result<T>) -> Option<T> {
    let error = match result {
        Ok(result) => return Some(result),
        Err(error) => error,
    };
    assert!(!error.message().is_empty());
    assert!(
        error.kind() != ErrorKind::Rules || is_written_cycle(&error),
        "{error}"
    );
    if let (Some(span), Some(text)) = (error.span(), error.text()) {
        assert!(
            text.get(span).is_some(),
            "{error:?} points outside its text"
        );
    }
    None
}

/// Runs checks on input that has been accepted, so that only a limit may stop them.
#[track_caller]
pub fn must_hold(checks: impl FnOnce() -> Result<()>) {
    if let Err(error) = checks() {
        assert!(is_limit(&error) || is_written_cycle(&error), "{error:?}");
    }
}

/// A value reads back from its texts and from its stored form.
pub fn check_value<'s>(value: Value<'s>, store: &'s Store) -> Result<()> {
    for notation in [Notation::Ascii, Notation::Unicode, Notation::Plain] {
        let printed = value.printed(notation)?;
        if printed.fits(LONGEST) {
            let text = printed.whole()?;
            assert!(store.parse(&text)? == value, "{text}");
        }
    }
    let json = serde_json::to_string(&value.to_dag()?).unwrap();
    let dag: Dag = serde_json::from_str(&json).unwrap();
    assert!(store.import(&dag)? == value, "{json}");
    Ok(())
}

/// A misère form reads back from its texts and from its stored form.
pub fn check_form(form: &Form, store: &Store) -> Result<()> {
    for notation in [Notation::Ascii, Notation::Unicode, Notation::Plain] {
        let text = form.to_text(notation)?;
        // A text that is cut short ends in a note.
        if text.len() as u64 <= LONGEST && !text.contains("characters") {
            let read = Scope::new(&Solver::new(store)).misere(&Expression::parse(&text)?)?;
            assert!(read == *form, "{text}");
        }
    }
    form.to_text(Notation::Latex)?;
    let json = serde_json::to_string(form).unwrap();
    assert!(
        serde_json::from_str::<Form>(&json).unwrap() == *form,
        "{json}"
    );
    Ok(())
}

/// A loopy value reads back from its texts and from its stored form.
pub fn check_loopy(value: &LoopyValue, store: &Store) -> Result<()> {
    for &notation in Notation::ALL {
        let printed = value.printed(notation, store)?;
        if printed.fits(LONGEST) {
            let text = printed.whole()?;
            assert!(store.parse_loopy(&text)?.try_eq(value, store)?, "{text}");
        }
    }
    let json = serde_json::to_string(value).unwrap();
    let read: LoopyValue = serde_json::from_str(&json).unwrap();
    assert!(read.try_eq(value, store)?, "{json}");
    Ok(())
}

/// A sum reads back from its stored form, and has the value and the misère outcome that the rules alone give.
///
/// The time limit is what keeps those checks to small positions.
pub fn check_sum(sum: &Sum) -> Result<()> {
    let json = serde_json::to_string(sum).unwrap();
    assert_eq!(serde_json::from_str::<Sum>(&json).unwrap(), *sum);

    let store = Store::with_limits(limits());
    let value = sum.loopy_value(&Solver::new(&store).threads(1))?;
    match value.as_short() {
        Some(short) => check_value(short.in_store(&store)?, &store)?,
        None => check_loopy(&value, &store)?,
    }
    let bare = sum.loopy_value(&Solver::new(&store).threads(1).shortcuts(false));
    let bare =
        bare.inspect_err(|error| assert!(is_limit(error), "{sum} is {value}, but {error}"))?;
    assert!(value == bare, "{sum} is {value}, but by the rules {bare}");
    if sum.parts().iter().all(|part| !part.game().is_value()) {
        let outcome = |shortcuts| sum.misere_outcome(&Solver::new(&store).shortcuts(shortcuts));
        assert_eq!(outcome(true)?, outcome(false)?, "misère {sum}");
    }
    Ok(())
}
