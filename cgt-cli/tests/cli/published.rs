//! Results from papers and other solvers that take under a second here. Each row is a game, a
//! position, a question, its answer and the source.

use crate::common::{json, ok};

/// The nimbers of the first heaps of an octal game.
fn nimbers(code: &str, heaps: usize) -> Vec<u64> {
    let last = heaps - 1;
    let table = ok(&format!(
        "table octal '{code}:{{n}}' --n 0..{last} --show value --format csv"
    ));
    let nimber = |row: &str| match row.split_once(',').expect("a heap and its value").1 {
        "0" => 0,
        "*" => 1,
        other => other[1..].parse().expect("a nimber"),
    };
    table.lines().skip(1).map(nimber).collect()
}

fn holds(game: &str, position: &str, question: &str, answer: &str) -> bool {
    let function = game.replace('-', "_");
    let equals = |value| ok(&format!("eval '{function}(\"{position}\") == {value}'")) == "true\n";
    let numbers = || {
        Vec::from_iter(
            answer
                .split(',')
                .map(|number| number.parse::<usize>().unwrap()),
        )
    };
    match question {
        "value" => match answer.strip_suffix(" ups") {
            Some(ups) => equals(format!("^{ups}")),
            None => equals(answer.to_owned()),
        },
        "nimber" => equals(format!("*{answer}")),
        "outcome" => json(&format!("winner {game} '{position}'"))["outcome"] == answer,
        "left moving first" => {
            let verdict = json(&format!("winner {game} '{position}' --first left"));
            verdict["wins"] == (answer == "wins")
        }
        "preperiod,period" => {
            let (start, period) = (numbers()[0], numbers()[1]);
            let explanation = ok(&format!("explain {game} {position}:1000000000000"));
            explanation.contains(&format!(
                "From heap {start} on, the nimbers of {position} have period {period}:"
            ))
        }
        "heaps of nimber 0" => {
            let nimbers = nimbers(position, 20_000);
            (0..nimbers.len())
                .filter(|&heap| nimbers[heap] == 0)
                .eq(numbers())
        }
        _ => panic!("`{question}` is not a question"),
    }
}

fn check(game: &str) {
    let rows = include_str!("../known-values/published.tsv").lines();
    let rows = rows.map(|row| Vec::from_iter(row.split('\t')));
    let rows = Vec::from_iter(rows.filter(|row| row[0] == game));
    assert!(!rows.is_empty());
    let wrong = Vec::from_iter(
        rows.iter()
            .filter(|row| !holds(game, row[1], row[2], row[3])),
    );
    assert!(wrong.is_empty(), "{wrong:#?}");
}

macro_rules! games {
    ($($game:ident),*) => {$(
        #[test]
        fn $game() {
            check(&stringify!($game).replace('_', "-"));
        }
    )*};
}

games!(
    clobber,
    col,
    cram,
    domineering,
    node_kayles,
    nogo,
    octal,
    toads_and_frogs
);
