use std::collections::{BTreeMap, HashSet};

use super::{Class, brackets, day, forms, nodes, orders, values_with_nodes};
use crate::reduction::Order;
use crate::reduction::tests::tree_nodes;
use crate::{ErrorKind, Result, Store, Value};

fn parse_all<'s>(store: &'s Store, texts: &str) -> Vec<Value<'s>> {
    texts.split(' ').map(|t| store.parse(t).unwrap()).collect()
}

fn set<'s>(values: impl IntoIterator<Item = Value<'s>>) -> HashSet<Value<'s>> {
    values.into_iter().collect()
}

#[test]
fn the_counts_by_day_are_the_published_ones() -> Result<()> {
    let store = Store::new();
    for (class, counts) in [
        (Class::All, &[1, 4, 22, 1474][..]),
        (Class::AllSmall, &[1, 2, 7, 67, 534_483]),
        (Class::Infinitesimal, &[1, 2, 7, 292]),
        (Class::Reduced, &[1, 3, 10, 61, 15_845]),
        (Class::Number, &[1, 3, 7, 15, 31]),
    ] {
        for (n, &count) in (0..).zip(counts) {
            assert_eq!(day(&store, n, class)?.count(), count, "{class}, day {n}");
        }
        let beyond = if class == Class::Number {
            64
        } else {
            counts.len() as u32
        };
        assert_eq!(
            day(&store, beyond, class).unwrap_err().kind(),
            ErrorKind::SizeLimit
        );
    }
    assert_eq!(day(&store, 3, Class::All)?.antichains(), Some(98));
    assert_eq!(day(&store, 4, Class::AllSmall)?.antichains(), Some(10_448));
    Ok(())
}

#[test]
fn day_three_is_what_the_engine_makes_of_every_pair_of_antichains() -> Result<()> {
    let store = Store::new();
    let mut antichains: Vec<Vec<Value<'_>>> = vec![Vec::new()];
    for g in day(&store, 2, Class::All)?.values()? {
        let confused = |side: &&Vec<Value<'_>>| side.iter().all(|h| g.partial_cmp(h).is_none());
        let longer = antichains
            .iter()
            .filter(confused)
            .map(|side| [side, &[g][..]].concat());
        antichains.extend(Vec::from_iter(longer));
    }
    let pairs = antichains
        .iter()
        .flat_map(|a| antichains.iter().map(move |b| (a, b)));
    let all = pairs
        .map(|(a, b)| store.form(a, b))
        .collect::<Result<Vec<_>>>()?;
    assert_eq!(all.len(), 9604);

    type Test = fn(&Value<'_>) -> bool;
    let classes: [(Class, Test); 5] = [
        (Class::All, |_| true),
        (Class::AllSmall, |g| g.is_all_small()),
        (Class::Infinitesimal, |g| g.is_infinitesimal()),
        (Class::Number, |g| g.is_number()),
        (Class::Reduced, |g| g.reduced().unwrap() == *g),
    ];
    for (class, belongs) in classes {
        let census = day(&store, 3, class)?;
        let values = census.values()?;
        assert_eq!(values.len() as u64, census.count());
        assert_eq!(
            set(values),
            set(all.iter().copied().filter(belongs)),
            "{class}"
        );
    }
    Ok(())
}

#[test]
fn seven_values_of_day_two_are_not_a_number_with_ups_and_a_star() -> Result<()> {
    let store = Store::new();
    let values = day(&store, 2, Class::All)?.values()?;
    assert_eq!(
        values
            .iter()
            .filter(|g| g.as_number_up_star().is_none())
            .count(),
        7
    );
    Ok(())
}

#[test]
fn the_forms_of_day_two_fall_into_22_classes() -> Result<()> {
    let store = Store::new();
    let census = forms(&store)?;
    assert_eq!((census.forms(), census.classes().len()), (256, 22));
    for (count, values) in [
        (64, "{1|-1}"),
        (16, "0 {1|0} {0|-1} {1|*} {*|-1} {1|0,*} {0,*|-1}"),
        (8, "2 -2 ^ v 1* -1*"),
        (4, "1 -1 1/2 -1/2 * *2 ^* v*"),
    ] {
        let found = census.classes().iter().filter(|class| class.1 == count);
        assert_eq!(
            set(found.map(|class| class.0)),
            set(parse_all(&store, values))
        );
    }
    Ok(())
}

#[test]
fn every_order_reduces_a_form_of_day_two_alike() -> Result<()> {
    let all = [Order::First, Order::Last]
        .into_iter()
        .chain((0..24).map(Order::Random));
    let census = orders(&Store::new(), &Vec::from_iter(all))?;
    assert_eq!((census.forms(), census.reducible()), (256, 234));
    assert_eq!((census.disagreements(), census.uneven()), (0, 0));
    Ok(())
}

#[test]
fn the_counts_by_nodes_are_the_published_ones_whether_kept_or_only_counted() -> Result<()> {
    let published = [
        1, 2, 3, 6, 9, 20, 33, 68, 131, 264, 523, 1094, 2214, 4670, 9747,
    ];
    let store = Store::new();
    for last in 0..=17 {
        let counts = nodes(&store, last)?.take(15).collect::<Result<Vec<_>>>()?;
        assert_eq!(counts, published[..last.min(15) as usize]);
    }
    assert!(nodes(&store, 31).is_err());
    Ok(())
}

#[test]
fn the_engine_finds_the_listed_forms_distinct_and_of_the_right_size() -> Result<()> {
    let store = Store::new();
    let five = parse_all(&store, "4 -4 {2|0} {0|-2} {1|-1} 1* -1* ^ v");
    assert_eq!(set(values_with_nodes(&store, 5)?), set(five));

    let values = values_with_nodes(&store, 16)?;
    assert!(values.iter().all(|&value| tree_nodes(&value.into()) == 16));
    assert_eq!(
        set(values).len() as u64,
        nodes(&store, 16)?.last().unwrap()?
    );
    Ok(())
}

#[test]
fn the_brackets_of_fifteen_infinitesimals() -> Result<()> {
    let store = Store::new();
    let family = "^ ^2 v * *2 *3 ^* ^2* v* {*|v} {*,^|*,v} ^ * {*,^|*,v} *2";
    let census = brackets(&parse_all(&store, family))?;
    assert_eq!(census.pairs().len(), 120);
    assert_eq!(
        (census.exact(), census.tighter(), census.wider()),
        (56, 64, 0)
    );
    assert_eq!(
        census.narrowing(),
        BTreeMap::from([(1, 9), (2, 2), (4, 25), (6, 10), (8, 18)])
    );
    assert_eq!((census.pinned(), census.pinned_exact()), (54, 54));
    assert_eq!(census.midpoints_add(), 111);
    Ok(())
}
