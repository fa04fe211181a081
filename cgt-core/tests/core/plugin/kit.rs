//! The conformance kit blames the right law for each of a list of mistakes.

use cgt_core::check::{Check, Law, Report, assert_laws};
use cgt_core::registry::{self, Position};
use cgt_core::{ErrorKind, Interrupt, Limits, Store};

use super::col::{Col, FAULT, Fault};

fn check(game: &str, fault: Fault) -> Report {
    FAULT.set(fault);
    Check::new()
        .playouts(16)
        .run(registry::find(game).unwrap(), &Store::new())
        .unwrap()
}

#[test]
fn a_sound_game_passes_and_meets_every_law_that_it_uses() {
    let report = check("col", Fault::None);
    assert!(report.failure().is_none(), "{}", report.failure().unwrap());
    assert_eq!(report.held().len(), Law::ALL.len());
    let unused = report
        .held()
        .iter()
        .filter(|(_, cases)| *cases == 0)
        .map(|(law, _)| *law);
    assert_eq!(
        unused.collect::<Vec<_>>(),
        [Law::Impartial, Law::AllSmall, Law::HeapSizes, Law::Loopy]
    );
}

#[test]
fn each_law_catches_a_game_that_breaks_it() {
    let mistakes = [
        ("col", Fault::RefusesItsExample, Law::Examples),
        ("col", Fault::LetsLeftPass, Law::Ending),
        ("col", Fault::GrowsForEver, Law::Ending),
        ("col", Fault::HashesTheLength, Law::Hash),
        ("col", Fault::PrintsBothColoursAlike, Law::Text),
        ("col", Fault::NamesAllMovesAlike, Law::MoveNames),
        ("col-as-impartial", Fault::None, Law::Impartial),
        ("col-as-all-small", Fault::None, Law::AllSmall),
        ("col", Fault::DropsTheStoneAtACut, Law::Split),
        ("col", Fault::ForgetsTheSign, Law::Normalize),
        ("col", Fault::KeysByLength, Law::Key),
        ("col", Fault::KeepsOneMove, Law::UsefulMoves),
        ("col", Fault::GetsOneClosedFormWrong, Law::ClosedForm),
        ("col", Fault::ListsNoMoveToANimber, Law::MovesToNimber),
        ("col", Fault::AsksForItsOwnValue, Law::Solver),
        ("col", Fault::ShufflesItsMoves, Law::WinningMoves),
        ("col", Fault::IsAlwaysItsOwnNegative, Law::SearchHints),
        ("col", Fault::IsAlwaysAMoveAhead, Law::SearchHints),
        ("col", Fault::BoundsAnOptionByItsPart, Law::SearchHints),
        ("col", Fault::RestrictsToNothing, Law::SearchHints),
        ("col", Fault::PanicsInItsPicture, Law::Explain),
        ("col", Fault::RepeatsInItsFamily, Law::Family),
        ("col", Fault::SwapsColoursInItsFamily, Law::Family),
        ("col", Fault::ProvesEveryPeriod, Law::Period),
        ("col", Fault::DropsAPartWorthZero, Law::SplitKeepingTree),
        ("col", Fault::AddsTwoStars, Law::SplitKeepingTree),
        ("col", Fault::KeepsOnlyTheValue, Law::NormalizeKeepingTree),
        (
            "col",
            Fault::ForgetsTheSignOfTheTree,
            Law::NormalizeKeepingTree,
        ),
        ("col", Fault::TakesZeroForAnEmptyHeap, Law::AsNimHeap),
        ("col", Fault::TakesAStarForAHugeHeap, Law::AsNimHeap),
        ("col", Fault::TakesItsEmptyCellsForAHeap, Law::HeapSizes),
    ];
    // The tests of loopy games break that law.
    for law in Law::ALL.iter().filter(|&&law| law != Law::Loopy) {
        assert!(
            mistakes.iter().any(|(.., broken)| broken == law),
            "nothing breaks {law:?}"
        );
    }
    for (game, fault, law) in mistakes {
        let report = check(game, fault);
        let failure = report
            .failure()
            .unwrap_or_else(|| panic!("{fault:?} passes in {game}"));
        assert_eq!(failure.law(), law, "{fault:?}: {failure}");
    }
}

#[test]
fn a_failure_is_shrunk_to_a_position_with_one_move_left() {
    let report = check("col", Fault::ForgetsTheSign);
    let failure = report.failure().unwrap();
    let position: Col = failure.position().parse().unwrap();
    FAULT.set(Fault::None);
    let store = Store::new();
    let value = cgt_core::Solver::new(&store).value(&position).unwrap();
    assert_eq!(value.birthday().unwrap(), 1_u32.into(), "{failure}");
    assert!(failure.position().len() <= 3, "{failure}");
}

#[test]
fn a_wrong_tree_is_shown_by_a_move_that_only_one_side_has() {
    for (fault, detail) in [
        (
            Fault::KeepsOnlyTheValue,
            "`..` is said to have the tree of `x`, but there Left has no option with the tree of the move to `x.`",
        ),
        (
            Fault::TakesAStarForAHugeHeap,
            "`.` is said to have the tree of a Nim heap of 18446744073709551615, but there Left has an option whose tree no move here leaves",
        ),
    ] {
        assert_eq!(check("col", fault).failure().unwrap().detail(), detail);
    }
}

#[test]
#[should_panic(expected = "col breaks the law `split`")]
fn the_one_line_test_names_the_law() {
    FAULT.set(Fault::DropsTheStoneAtACut);
    assert_laws::<Col>();
}

#[test]
fn a_start_is_played_from_and_must_be_of_the_game() {
    let (col, store) = (registry::find("col").unwrap(), Store::new());
    let positions = |check: Check| check.playouts(4).run(col, &store).unwrap().positions();
    let start = col.parse("(.)^12").unwrap();
    assert!(positions(Check::new().start(start)) > positions(Check::new()));

    let foreign = Check::new().start(Position::from_value(store.zero()).unwrap());
    assert_eq!(
        foreign.run(col, &store).unwrap_err().kind(),
        ErrorKind::Input
    );
}

#[test]
fn a_limit_is_an_error_and_no_broken_law() {
    let interrupt = Interrupt::new();
    interrupt.trigger();
    let store = Store::with_limits(Limits::new().interrupt(interrupt));
    let error = Check::new()
        .run(registry::find("col").unwrap(), &store)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}
