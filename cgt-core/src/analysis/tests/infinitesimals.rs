use super::super::ups_and_star;
use super::Dice;
use crate::{Dyadic, NumberUpStar, Outcome, Player, Result, Store, Value};

#[test]
fn the_table_of_brackets_and_atomic_weights() -> Result<()> {
    let store = Store::new();
    for (g, bracket, weight) in [
        ("^", "[1, 1]", 1),
        ("*", "[-2, 2]", 0),
        ("*2", "[-1, 1]", 0),
        ("*3", "[-1, 1]", 0),
        ("^*", "[-1, 3]", 1),
        ("^3*", "[1, 5]", 3),
        ("{*|v}", "[-2, -1]", -1),
        ("{*|v} + {*|v}", "[-3, -2]", -2),
    ] {
        let g = store.parse(g)?;
        assert_eq!(g.bracket()?.to_string(), bracket);
        assert_eq!(g.atomic_weight()?, store.number(weight));
    }
    assert_eq!(store.parse("Tiny(2)")?.bracket()?.to_string(), "[0, 1]");
    Ok(())
}

#[test]
fn brackets_are_tight_and_never_wider_in_a_sum() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 1);
    let ups = |n| ups_and_star(&store, n, 0);
    for _ in 0..300 {
        let (g, h) = (dice.infinitesimal(2), dice.all_small(3));
        let sum = (g + h).bracket()?;
        let lowest = (-30..30).rfind(|&n| (g + h - ups(n)) >= store.zero());
        let highest = (-30..30).find(|&n| (g + h - ups(n)) <= store.zero());
        assert_eq!((Some(sum.lower()), Some(sum.upper())), (lowest, highest));
        let estimate = g.bracket()?.plus(h.bracket()?)?;
        assert!(estimate.lower() <= sum.lower() && sum.upper() <= estimate.upper());
    }
    Ok(())
}

#[test]
fn a_bracket_beyond_64_bits_is_refused() {
    let store = Store::new();
    for ups in [i64::MAX, -i64::MAX] {
        assert!(ups_and_star(&store, ups, 1).bracket().is_err());
    }
}

#[test]
fn atomic_weights_add_and_meet_their_definition() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 2);
    let (up, remote) = (ups_and_star(&store, 1, 0), store.nimber(16));
    let mut fractional = 0;
    for _ in 0..400 {
        let (g, h) = (dice.all_small(3), dice.all_small(2));
        let weight = g.atomic_weight()?;
        assert_eq!(
            (g + h).atomic_weight()?,
            weight + h.atomic_weight()?,
            "{g} + {h}"
        );
        let rest = g - weight.norton(up)?;
        assert!(remote - up < rest && rest < remote + up, "{g}");
        fractional += usize::from(!weight.as_number().is_some_and(|n| n.is_integer()));
    }
    assert!(
        fractional > 10,
        "only {fractional} weights are not integers"
    );
    Ok(())
}

/// Equivalence beside a remote star is equality of outcomes, whatever else is added. So a weight
/// must pass that test, and an infinitesimal that is refused must fail it with every small weight.
#[test]
fn other_infinitesimals_have_a_weight_just_when_the_definition_gives_one() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 6);
    let (up, remote) = (ups_and_star(&store, 1, 0), store.nimber(16));
    let mut contexts = Vec::from_iter((-3..=3).map(|n| ups_and_star(&store, n, 0)));
    contexts.extend((0..6).map(|_| dice.infinitesimal(2)));
    let mut candidates = Vec::from_iter((-16..=16).map(|n| store.number(Dyadic::new(n, 1))));
    candidates.extend((0..40).map(|_| dice.value(1)));
    let (mut weighed, mut weighty, mut refused) = (0, 0, 0);
    for round in 0..600 {
        let g = match round % 2 {
            0 => dice.infinitesimal(2),
            _ => dice.tree(3, |dice| match dice.between(-1, 3) {
                number @ (-1 | 1) => dice.store.number(number),
                _ => dice.atom(Dyadic::ZERO),
            }),
        };
        if g.is_all_small() || !g.is_infinitesimal() {
            continue;
        }
        let Ok(weight) = g.atomic_weight() else {
            refused += 1;
            for weight in &candidates {
                let rest = g - weight.norton(up)?;
                assert!(!(remote - up < rest && rest < remote + up), "{g}: {weight}");
            }
            continue;
        };
        let ups = weight.norton(up)?;
        for &context in contexts.iter().chain(&[up - ups, -up - ups]) {
            let [found, expected] = [g, ups].map(|g| (g + context + remote).outcome());
            assert_eq!(found?, expected?, "{g} + {context}");
        }
        weighed += 1;
        weighty += usize::from(!weight.is_zero());
    }
    assert!(
        weighed > 50 && weighty > 20 && refused > 2,
        "{weighed} were weighed, {weighty} were not 0, and {refused} were refused"
    );
    Ok(())
}

#[test]
fn a_weight_is_recovered_from_its_multiple_of_up() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 3);
    for _ in 0..100 {
        let weight = dice.value(2);
        assert_eq!(
            weight.norton(ups_and_star(&store, 1, 0))?.atomic_weight()?,
            weight
        );
    }
    Ok(())
}

fn plain_companion(g: Value<'_>) -> Value<'_> {
    let store = g.store();
    let [mut left, mut right] = Player::BOTH
        .map(|p| Vec::from_iter(g.options(p).unwrap().into_iter().map(plain_companion)));
    match g.outcome().unwrap() {
        Outcome::Previous => return store.nimber(1),
        Outcome::Left => left.push(store.zero()),
        Outcome::Right => right.push(store.zero()),
        Outcome::Next => {}
    }
    store.form(&left, &right).unwrap()
}

#[test]
fn companions_follow_the_recursion_and_keep_the_order() -> Result<()> {
    let store = Store::new();
    for (halves, ups) in (-2..=2).flat_map(|halves| (-3..=3).map(move |ups| (halves, ups))) {
        for nimber in 0..5 {
            let g = store.number_up_star(NumberUpStar::new(Dyadic::new(halves, 1), ups, nimber));
            assert_eq!(g.companion()?, plain_companion(g), "{g}");
        }
    }
    let mut dice = Dice::new(&store, 4);
    for _ in 0..300 {
        let (g, h) = (dice.infinitesimal(2), dice.all_small(3));
        assert_eq!(g.companion()?, plain_companion(g), "{g}");
        assert_eq!(g.companion()?.companion()?, g);
        assert_eq!(
            g.companion()?.compare(h.companion()?)?,
            g.compare(h)?,
            "{g}, {h}"
        );
    }
    Ok(())
}

#[test]
fn an_uptimal_gives_back_its_digits() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 5);
    for _ in 0..200 {
        let mut digits = Vec::from_iter((0..dice.between(0, 4)).map(|_| dice.between(-3, 3)));
        let (number, nimber) = (
            Dyadic::new(dice.between(-1, 1), 1),
            dice.between(0, 5) as u64,
        );
        let mut g = store.number(number.clone()) + store.nimber(nimber);
        for (place, &digit) in (1..).zip(&digits) {
            g = g + store.parse(&format!("^<{place}>"))?.times(digit)?;
        }
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        let uptimal = g.uptimal()?;
        assert_eq!(
            (uptimal.number(), uptimal.nimber(), uptimal.digits()),
            (&number, nimber, &digits[..])
        );
    }
    Ok(())
}

#[test]
fn uptimals_print_in_one_way_and_other_values_are_refused() -> Result<()> {
    let store = Store::new();
    for (g, text) in [
        ("0", ".0"),
        ("*", ".0*"),
        ("^ + ^<3>", ".101"),
        ("^<9>", ".000000001"),
        ("v[2]", "-.11"),
        ("times(12, ^<2>)", ".0(12)"),
        ("1/2 + ^^ - ^<2> + *3", "1/2 + .2(-1)*3"),
        ("-1v", "-1 - .1"),
    ] {
        assert_eq!(store.parse(g)?.uptimal()?.to_string(), text);
    }
    for g in [
        "Tiny(2)",
        "{0||0|v3}",
        "^ + {0||0|v3}",
        "{^3|v2}",
        "{*,^|*,v}",
        "{^2*|v*}",
    ] {
        assert!(store.parse(g)?.uptimal().is_err(), "{g}");
    }
    Ok(())
}
