use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{LONG_VALUE, Notation};
use crate::{Dyadic, NumberUpStar, Store, Value};

/// A value that often has a name of its own, or is one step from having one.
fn random<'s>(store: &'s Store, rng: &mut Pcg64, depth: u32) -> Value<'s> {
    let mut below = |count: u32| -> Vec<Value<'s>> {
        let count = rng.random_range(1..=count);
        (0..count).map(|_| random(store, rng, depth - 1)).collect()
    };
    if depth == 0 {
        let number = Dyadic::new(
            rng.random_range(-3..=3) * rng.random_range(0..=1),
            rng.random_range(0..=1),
        );
        let ups = rng.random_range(-3..=3) * rng.random_range(0..=1);
        return store.number_up_star(NumberUpStar::new(number, ups, rng.random_range(0..=2)));
    }
    let (left, right) = (below(2), below(2));
    let (a, b) = (left[0], right[0]);
    let form = |left: &[Value<'s>], right: &[Value<'s>]| store.form(left, right).unwrap();
    let value = match rng.random_range(0..7) {
        0 => form(
            &left,
            &left.iter().map(|&option| -option).collect::<Vec<_>>(),
        ),
        1 => form(
            &[store.number(a.left_stop().unwrap())],
            &[form(&[store.number(a.left_stop().unwrap())], &[b])],
        ),
        2 => {
            store
                .nimber(1)
                .ordinal_sum(store.number(rng.random_range(1..4)))
                .unwrap()
                + random(store, rng, 0)
        }
        3 => form(&[a + store.number(2)], &[b]),
        4 => a,
        _ => form(&left, &right),
    };
    if rng.random() { -value } else { value }
}

#[test]
fn what_is_printed_reads_back_and_has_the_length_that_was_measured() {
    let store = Store::new();
    let mut rng = Pcg64::seed_from_u64(1);
    let mut all = String::new();
    for round in 0..1500 {
        let value = random(&store, &mut rng, round % 5);
        for &notation in Notation::ALL {
            let printed = value.printed(notation).unwrap();
            let text = printed.whole().unwrap();
            assert_eq!(printed.length(), text.chars().count() as u64, "{text}");
            assert!(store.parse(&text) == Ok(value), "{text}");
            if notation == Notation::Plain {
                assert!(
                    text.chars().all(|c| "0123456789-/^v*{},|".contains(c)),
                    "{text}"
                );
                assert!(
                    !["^^", "vv", "||"]
                        .iter()
                        .any(|double| text.contains(double)),
                    "{text}"
                );
            }
            all += &text;
        }
    }
    let latex = ["1{-}_{", r"_{\{", r"{\pm}(", "}^{[", "}^{2}", r"\mathrel"];
    let others = ["Tiny(", "1Miny(", "+-{", "+-(", "^[", "v<", "|||", "⇑"];
    for name in others.into_iter().chain(latex) {
        assert!(all.contains(name), "no value was printed with {name}");
    }
}

#[test]
fn the_text_does_not_depend_on_the_history_of_the_store() {
    let texts = |seeds: &mut dyn Iterator<Item = u64>| {
        let store = Store::new();
        let text = |seed| {
            (
                seed,
                format!("{:#}", random(&store, &mut Pcg64::seed_from_u64(seed), 3)),
            )
        };
        seeds
            .map(text)
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    assert_eq!(texts(&mut (0..300)), texts(&mut (0..300).rev()));
}

#[test]
fn each_kind_of_value_has_its_name() {
    let store = Store::new();
    for (plain, ascii, unicode, latex) in [
        ("-7/4", "-7/4", "-7/4", r"-\frac{7}{4}"),
        ("1^2*", "1^^*", "1⇑∗", r"1{\Uparrow}{\ast}"),
        ("v3*2", "v3*2", "↓3∗2", r"{\downarrow}3{\ast}2"),
        ("{1|-1}", "+-1", "±1", r"{\pm}1"),
        ("{1*|-1*}", "+-(1*)", "±(1∗)", r"{\pm}(1{\ast})"),
        ("{{2|1}|{-1|-2}}", "+-{2|1}", "±{2|1}", r"{\pm}\{2 \mid 1\}"),
        (
            "{3|{2|1}}",
            "{3||2|1}",
            "{3||2|1}",
            r"\{3 \parallel 2 \mid 1\}",
        ),
        ("{-1|{-1|-3}}", "-1Tiny(2)", "-1Tiny(2)", "-1{+}_{2}"),
        ("{{2|0}|0}", "Miny(2)", "Miny(2)", "{-}_{2}"),
        ("{0|v*}", "^<2>", "↑<2>", r"{\uparrow}^{2}"),
        ("{*|v}", "v[2]", "↓[2]", r"{\downarrow}^{[2]}"),
    ] {
        let value = store.parse(plain).unwrap();
        let text = |notation| value.to_text(notation).unwrap();
        let texts = [
            Notation::Plain,
            Notation::Ascii,
            Notation::Unicode,
            Notation::Latex,
        ]
        .map(text);
        assert_eq!(texts, [plain, ascii, unicode, latex]);
        assert_eq!(store.parse(latex), Ok(value));
    }
}

#[test]
fn uptimals_print_as_they_are_written() {
    let store = Store::new();
    for n in 2..8 {
        let sum: Vec<String> = (1..=n).map(|power| format!("^<{power}>")).collect();
        assert_eq!(
            store.parse(&sum.join(" + ")),
            store.parse(&format!("^[{n}]"))
        );
        for (number, arrow, star) in [
            ("", "^", ""),
            ("", "v", "*"),
            ("3/4", "v", ""),
            ("-2", "^", "*"),
        ] {
            for text in [
                format!("{number}{arrow}[{n}]{star}"),
                format!("{number}{arrow}<{n}>{star}"),
            ] {
                assert_eq!(store.parse(&text).unwrap().to_string(), text);
            }
        }
    }
}

#[test]
fn a_value_whose_tree_is_vast_is_measured_and_cut_short() {
    let store = Store::new();
    let value = store.parse("heat(*45, 1)").unwrap();
    let printed = value.printed(Notation::Plain).unwrap();
    assert_eq!(printed.length(), u64::MAX);
    assert!(printed.whole().is_err());
    assert!(
        value
            .to_string()
            .ends_with("... (cut short: more than 18 quintillion characters)")
    );
    assert!(store.parse(&value.to_string()).is_err());
}

#[test]
fn a_number_is_never_cut_short() {
    let digits = "7".repeat(2 * LONG_VALUE as usize);
    assert_eq!(Store::new().parse(&digits).unwrap().to_string(), digits);
}

#[test]
fn latex_that_is_cut_short_closes_its_groups() {
    let store = Store::new();
    let printed = store
        .parse("Tiny({3|1/2 + Tiny(2)})")
        .unwrap()
        .printed(Notation::Latex)
        .unwrap();
    for width in 0..=printed.length() {
        let text = printed
            .abbreviated(width)
            .unwrap()
            .replace(r"\{", "")
            .replace(r"\}", "");
        assert_eq!(
            text.matches('{').count(),
            text.matches('}').count(),
            "{text}"
        );
    }
}

#[test]
fn a_deep_value_needs_no_deep_stack() {
    let store = Store::new();
    let depth = 3000;
    let mut value = store.parse("{0|-1}").unwrap();
    for level in 1..depth {
        value = store.form(&[store.number(level)], &[value]).unwrap();
    }
    std::thread::scope(|scope| {
        let round_trip = || store.parse(&value.printed(Notation::Plain)?.whole()?);
        let thread = std::thread::Builder::new()
            .stack_size(256 << 10)
            .spawn_scoped(scope, round_trip);
        assert!(thread.unwrap().join().unwrap() == Ok(value));
    });
}
