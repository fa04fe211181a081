//! Values that were computed elsewhere: by CGSuite, or by a separate program that follows the
//! definitions. Each row is an expression, a tab, and the result in plain notation.

use crate::common::run_with_input;

/// Plain notation with each list of options sorted. It is compared as text, so that the engine
/// under test has no say in whether two results agree.
fn sorted(plain: &str) -> String {
    let mut open = vec![String::new()];
    for character in plain.chars() {
        match character {
            '{' => open.push(String::new()),
            '}' => {
                let side = |side: &str| {
                    let mut options: Vec<&str> = side.split(',').collect();
                    options.sort_unstable();
                    options.join(" ")
                };
                let sides: Vec<String> = open.pop().unwrap().split('|').map(side).collect();
                *open.last_mut().unwrap() += &format!("({})", sides.join(" : "));
            }
            other => open.last_mut().unwrap().push(other),
        }
    }
    open.concat()
}

fn check(table: &str) {
    let (expressions, expected): (Vec<&str>, Vec<&str>) = table
        .lines()
        .map(|row| row.split_once('\t').expect("a row has two columns"))
        .unzip();
    let run = run_with_input(
        "eval --file - --notation plain --full",
        expressions.join("\n"),
    );
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert_eq!(run.stdout.lines().count(), expected.len());
    let wrong: Vec<String> = (run.stdout.lines().zip(&expected).zip(&expressions))
        .filter(|((printed, expected), _)| sorted(printed) != sorted(expected))
        .map(|((printed, expected), expression)| {
            format!("{expression} is {expected}, not {printed}")
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

macro_rules! tables {
    ($($name:ident: $file:literal,)*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("../known-values/", $file)));
        }
    )*};
}

tables! {
    algebra: "algebra.tsv",
    analysis: "analysis.tsv",
    classics: "classics.tsv",
    clobber: "clobber.tsv",
    domineering: "domineering.tsv",
    hackenbush: "hackenbush.tsv",
    hard: "hard.tsv",
    more_games: "more-games.tsv",
}

#[test]
fn sorting_forgets_the_order_of_options_and_nothing_else() {
    assert_eq!(sorted("{*,{1,^|0}|v}"), sorted("{{^,1|0},*|v}"));
    assert_ne!(sorted("{*,{1,^|0}|v}"), sorted("{{^,*|0},1|v}"));
    assert_ne!(sorted("{1|0}"), sorted("{0|1}"));
}
