//! Explanations name the principle that applies.

use cgt_core::{Solver, Store};

use crate::picture;

fn explain(text: &str) -> Vec<String> {
    Solver::new(&Store::new()).explain(&picture(text)).unwrap()
}

#[test]
fn each_principle_is_named() {
    for (text, words) in [
        ("LLRL", "2 - 1/2 + 1/4 = 7/4"),
        ("RRLR", "-2 + 1/2 - 1/4 = -7/4"),
        ("EEE", "Nim heap: *3"),
        ("EL", "* : 1 = ^* (an ordinal sum)"),
        ("LREE", "1/2 : *2 = 1/2*2 (x : H = x + H"),
        (
            "L(L;RL)",
            "The branches at the top of edge 1 add: 1 + -1/2 = 1/2",
        ),
        ("L(L;RL)", "the colon principle gives 1 : 1/2 = 3/2"),
        ("(L;E)", "meet only at the ground"),
        ("ee:Aeeee:A", "fusion principle they are 4 loops"),
        (
            "0-5:L,5-6:R,6-0:E,6-7:E",
            "they carry * at vertex 6. Search gives",
        ),
        ("0", "No edge"),
    ] {
        let lines = explain(text).join("\n");
        assert!(lines.contains(words), "{text}:\n{lines}");
    }
}

#[test]
fn a_large_picture_gets_a_short_explanation() {
    for text in ["(LR)^2500", "((E;)^1000E)"] {
        let lines = explain(text);
        assert!(
            lines.len() <= 41 && lines.iter().all(|line| line.len() < 400),
            "{lines:?}"
        );
    }
}
