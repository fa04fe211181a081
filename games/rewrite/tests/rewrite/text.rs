//! Reading rules, and the errors that point into them.

use cgt_core::{ErrorKind, Game};
use cgt_rewrite::Rewrite;

use crate::position;

#[test]
fn spellings_of_one_position_read_alike() {
    let clean = position("left xo...>.x... east west; ?>#: xo|..");
    assert_eq!(clean.to_string(), "left xo...>.x... east west; ?>#: xo|..");
    for text in [
        "  LEFT XO… -> .X… East, west ;; ? → # ; :XO/..",
        "\u{feff}left xo(.)^3>.x... east west east\r\n?=>#:\r\nx o\r\n. .\r\n",
    ] {
        assert_eq!(position(text), clean);
    }
    assert_eq!(position("x>o: 2x3"), position("x>o: ...|..."));
}

#[test]
fn an_error_points_at_the_place() {
    for (text, place, message) in [
        ("xoxo", "xoxo", "expected rules, a colon"),
        (" ; : xo", "; :", "there is no rule"),
        ("xo>.x; xo: xo", "xo", "has no `>`"),
        ("xo>.x oo>.x: xo", ">", "a second `>`"),
        ("both xo>.x: xo", "both", "not a player"),
        ("xo>.x up: xo", "up", "not a direction"),
        ("xo>. x: xo", "xo>.", "have 2 and 1 cells"),
        ("x o>.x: xo", "o", "expected `>`"),
        ("xt>.x: xo", "t", "`t` is not a cell"),
        ("xé>.x: xo", "é", "`é` is not a cell"),
        (">.x: xo", "", "no cells before"),
        ("left >x: xo", "", "no cells before"),
        ("xo>: xo", "", "no cells after"),
        ("x(.)*o>.x: xo", "x(.)*o>.x", "only one side"),
        ("x(.)*>.(..)*: xo", "x(.)*>.(..)*", "two repeats must"),
        ("x(.)*o>.(.)*: xo", "x(.)*o>.(.)*", "without their repeats"),
        ("(x)*>(o)*: xo", "(x)*", "no cell at all"),
        ("x()*>o()*: xo", ")", "repeat is empty"),
        ("x(.)>o(.): xo", ")", "`*` must follow this"),
        ("x.*>o.*: xo", "*", "must follow a bracket"),
        ("x(.)*(o)*>x: xo", "(", "second repeat"),
        ("x(.>o.)*: xo", "x(.", "never closed"),
        ("xo>.x: x?o", "?", "`?` is not a cell"),
        ("xo>.x: xo|x", "x", "row 2 is too short"),
    ] {
        let error = text.parse::<Rewrite>().unwrap_err();
        assert!(error.message().contains(message), "{text}: {error}");
        assert_eq!(
            (error.kind(), &text[error.span().unwrap()]),
            (ErrorKind::Input, place)
        );
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    for text in [
        "(x)^65>(o)^65: x",
        "(x>o;)^257: x",
        "x>o: 128x129",
        "x>o: (x)^16385",
    ] {
        assert_eq!(
            text.parse::<Rewrite>().unwrap_err().kind(),
            ErrorKind::SizeLimit,
            "{text}"
        );
    }
    assert_eq!(
        Rewrite::family("x>o: 200x200").unwrap_err().kind(),
        ErrorKind::SizeLimit
    );
    assert_eq!(
        position("(x)^64>(o)^64(;x>o)^255: 128x128")
            .moves(cgt_core::Player::Left)
            .count(),
        0
    );
}

#[test]
fn a_space_that_may_be_a_cell_gets_a_note() {
    let note = |text| position(text).reading_note(text);
    assert!(note("x.>.x east: x o").unwrap().contains("write `x.o`"));
    assert_eq!(
        [note("x.>.x east: x . o"), note("x.>.x east: 2x3")],
        [None, None]
    );
}
