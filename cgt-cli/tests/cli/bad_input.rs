//! Bad input gets its exit code, no result, and a message that helps.

use crate::common::{run, run_with_input};

/// The text that the carets of a message stand under.
fn marked(message: &str) -> Option<String> {
    let lines: Vec<&str> = message.lines().collect();
    let is_carets = |line: &str| line.contains('^') && line.chars().all(|c| " ^".contains(c));
    let row = lines.iter().rposition(|line| is_carets(line))?;
    let columns = lines[row - 1].chars().zip(lines[row].chars());
    Some(
        columns
            .filter(|&(_, mark)| mark == '^')
            .map(|(character, _)| character)
            .collect(),
    )
}

#[test]
fn each_mistake_is_explained() {
    // The exit code, the arguments, what the carets mark, and words in the message.
    let cases = [
        (2, "solve clobbr xxo", None, "`clobber`"),
        (2, "solve toads-and-frog t.f", None, "`toads-and-frogs`"),
        (2, "solve '{1|0}'", None, "`value '{1|0}'`"),
        (2, "solve nim 3 + 1/2", None, "`value 1/2`"),
        (2, "solve clobber", None, "for example: clobber"),
        (2, "solve clobber xxq", Some("q"), "`q`"),
        (2, "solve clobber 'xo|x'", Some("x"), "row 2"),
        (2, "solve clobber '(xo'", Some("("), "closed"),
        (2, "solve domineering '...|..'", Some(".."), "row 2"),
        (2, "solve domineering 4x", None, "4x5"),
        (2, "solve nim -3", None, "negative"),
        (2, "solve nim 2.5", None, "whole number"),
        (
            2,
            "solve nim 99999999999999999999999",
            None,
            "18446744073709551615",
        ),
        (2, "solve hackenbush LRX", Some("X"), "green"),
        (2, "solve hackenbush 0-1:L,2-3:R", Some("2-3:R"), "ground"),
        (2, "solve clobber xxo +", None, "a game must follow"),
        (2, "solve clobber xxo nim 3", None, "+ nim"),
        (2, "solve value '1 < 2'", Some("1 < 2"), "expected a value"),
        (1, "solve clobber @no-such-file", None, "no-such-file"),
        (1, "solve --load no-such-file", None, "no-such-file"),
        (1, "eval --file no-such-file", None, "no-such-file"),
        (2, "eval '42 foo'", Some("foo"), "operator"),
        (2, "eval 1/3", Some("1/3"), "power of two"),
        (2, "eval 0.1", Some("0.1"), "dyadic"),
        (2, "eval 1/0", Some("1/0"), "power of two"),
        (2, "eval '{0|1'", Some("{"), "never closed"),
        (2, "eval '{3|2|1}'", Some("|"), "{3||2|1}"),
        (2, "eval '+-1*'", Some("+-1*"), "+-(1*)"),
        (
            2,
            "eval 'temprature(1)'",
            Some("temprature"),
            "`temperature`",
        ),
        (2, "eval 'cool(1)'", Some("cool(1)"), "`t`"),
        (
            2,
            "eval 'atomic_weight(1)'",
            Some("atomic_weight(1)"),
            "all-small",
        ),
        (
            2,
            "eval 'bracket({1|-1})'",
            Some("bracket({1|-1})"),
            "infinitesimal",
        ),
        (2, "eval 'clobber(xxo)'", Some("xxo"), "quotes"),
        (2, "eval 'clobber(\"xxq\")'", Some("q"), "`q`"),
        (2, "eval 1 -1", None, "'1 -1'"),
        (2, "eval clobber 'xo|ox'", None, "`solve clobber 'xo|ox'`"),
        (2, "eval '1 + star'", Some("star"), "written `*`"),
        (2, "eval ''", None, "empty"),
        (2, "solve clobber @-", None, "standard input is empty"),
        (2, "table clobber @- --n 1", None, "standard input is empty"),
        (
            2,
            "solve clobber 'x;o|o;x'",
            Some(";"),
            "spreadsheet with tabs",
        ),
        (2, "solve clobber xxo --threads many", None, "--threads"),
        (2, "solve clobber xxo --timeout -1", None, "--timeout"),
        (2, "solve clobber xxo --jsno", None, "--json"),
        (3, "solve domineering 100000x100000", None, "largest board"),
        (3, "solve clobber '(xo)^99999999999'", None, "limit"),
        (3, "census day 4", None, "day 4"),
        (
            3,
            "eval '*:31--084000011:2000001' --timeout 0.2",
            None,
            "time limit",
        ),
        (3, "solve domineering 8x8 --timeout 1", None, "time limit"),
        (
            3,
            "solve domineering 8x8 --max-memory 64M",
            None,
            "memory limit",
        ),
        (3, "solve domineering 8x8 --timeout 0.1", None, "winner"),
    ];
    let mut faults = Vec::new();
    for (code, line, mark, words) in cases {
        let run = run(line);
        let points = mark.is_none_or(|mark| marked(&run.stderr).as_deref() == Some(mark));
        if run.code != code || !run.stdout.is_empty() || !run.stderr.contains(words) || !points {
            faults.push(format!(
                "{line}: exit code {}\n{}{}",
                run.code, run.stdout, run.stderr
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    [open.repeat(depth), middle.into(), close.repeat(depth)].concat()
}

#[test]
fn nesting_is_answered_within_the_limit_and_refused_beyond_it() {
    for (open, middle, close, answer) in [
        ("(", "1", ")", "1"),
        ("{", "0", "|}", "20000"),
        ("- ", "^", "", "^"),
        ("not ", "true", "", "true"),
        ("*:", "0", "", "*20000"),
        ("mean(", "+-1", ")", "0"),
    ] {
        let within = run_with_input("eval", nested(open, middle, close, 20_000));
        assert_eq!((within.stdout.trim(), within.stderr.as_str()), (answer, ""));
        let beyond = run_with_input("eval", nested(open, middle, close, 200_000));
        assert_eq!(beyond.code, 3);
        assert!(
            beyond.stderr.contains("levels deep") && beyond.stderr.len() < 400,
            "{open}"
        );
    }
}

#[test]
fn a_long_expression_is_not_a_deep_one() {
    for (link, last, answer) in [("1+", "0", "200000"), ("true and ", "false", "false")] {
        let run = run_with_input("eval", link.repeat(200_000) + last);
        assert_eq!((run.stdout.trim(), run.stderr.as_str()), (answer, ""));
    }
    let wide = format!("{{{}0|}}", "-1,".repeat(200_000));
    assert_eq!(run_with_input("eval", wide).stdout, "1\n");
}

#[test]
fn a_line_may_have_16_mib_but_not_any_length() {
    let line = |mib: usize| format!("1 +{} 1", " ".repeat(mib << 20));
    assert_eq!(run_with_input("eval", line(16)).stdout, "2\n");
    for refused in [line(33), "7".repeat(2_000_000)] {
        let run = run_with_input("eval", refused);
        assert_eq!(run.code, 3);
        assert!(run.stderr.contains("at most") && run.stderr.len() < 400);
    }
}
