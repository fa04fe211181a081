use std::collections::BTreeSet;

use super::{Form, Order, Rule};
use crate::analysis::tests::Dice;
use crate::{ErrorKind, Player, Result, Store};

/// The number of nodes in the whole tree, with nothing shared.
pub(crate) fn tree_nodes(form: &Form<'_>) -> usize {
    let options = Player::BOTH.map(|player| form.options(player).unwrap());
    1 + options.iter().flatten().map(tree_nodes).sum::<usize>()
}

fn flat<'s>(store: &'s Store, left: &[&str], right: &[&str]) -> Form<'s> {
    let side =
        |texts: &[&str]| Vec::from_iter(texts.iter().map(|t| store.parse(t).unwrap().into()));
    Form::new(store, side(left), side(right)).unwrap()
}

fn random_form<'s>(store: &'s Store, dice: &mut Dice<'s>, depth: u32) -> Form<'s> {
    if depth == 0 || dice.between(0, 4) == 0 {
        return dice.value(0).into();
    }
    let [left, right] = [(); 2].map(|()| {
        Vec::from_iter((0..dice.between(0, 3)).map(|_| random_form(store, dice, depth - 1)))
    });
    Form::new(store, left, right).unwrap()
}

/// The same tree, with the value of every node found afresh by the engine.
fn rewritten<'s>(form: &Form<'s>) -> Form<'s> {
    let side = |player| {
        Some(
            form.written_options(player)?
                .iter()
                .map(rewritten)
                .collect(),
        )
    };
    match Player::BOTH.map(side) {
        [Some(left), Some(right)] => Form::new(form.value().store(), left, right).unwrap(),
        _ => form.clone(),
    }
}

#[test]
fn every_order_shrinks_the_tree_until_it_is_the_engines() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 1);
    for seed in 0..80 {
        let start = random_form(&store, &mut dice, 3);
        for order in [Order::First, Order::Last, Order::Random(seed)] {
            let mut form = start.clone();
            for taken in start.reduce(order) {
                let (step, after) = taken?;
                let (low, high) = step.comparison();
                assert!(low.value() <= high.value(), "{form}");
                assert!(!form.is_canonical(), "{form}");
                assert!(tree_nodes(&after) < tree_nodes(&form), "{form} to {after}");
                assert_eq!(
                    rewritten(&after).value(),
                    start.value(),
                    "{form} to {after}"
                );
                form = after;
            }
            assert!(form.is_canonical(), "{start} ends at {form}");
            assert_eq!(tree_nodes(&form), tree_nodes(&start.value().into()));
        }
    }
    Ok(())
}

fn lengths_of_all_orders(form: &Form<'_>) -> BTreeSet<usize> {
    let steps = form.steps().unwrap();
    if steps.is_empty() {
        return BTreeSet::from([0]);
    }
    let rest = |step| lengths_of_all_orders(&form.apply(step).unwrap());
    steps.iter().flat_map(rest).map(|n| n + 1).collect()
}

#[test]
fn a_deeper_form_takes_more_steps_in_some_orders() {
    let store = Store::new();
    let form = flat(&store, &["0", "^"], &["^*", "v"]);
    assert_eq!(form.value(), store.nimber(1));
    assert_eq!(lengths_of_all_orders(&form), BTreeSet::from([3, 4, 5]));
}

#[test]
fn a_bypass_may_widen_a_side() -> Result<()> {
    let store = Store::new();
    let form = flat(&store, &["^*3"], &[]);
    let (step, after) = form.reduce(Order::First).next().unwrap()?;
    assert_eq!(
        (step.rule(), step.player()),
        (Rule::Reversible, Player::Left)
    );
    assert_eq!(step.witness().value(), store.nimber(2));
    assert_eq!(after.to_string(), "{0,*|}");
    Ok(())
}

#[test]
fn an_option_that_is_written_twice_is_dominated() -> Result<()> {
    let store = Store::new();
    let steps = flat(&store, &["0", "0"], &[]).reduce(Order::Last);
    let steps = steps.collect::<Result<Vec<_>>>()?;
    assert_eq!(steps.len(), 1);
    assert_eq!(steps[0].1.to_string(), "{0|}");
    Ok(())
}

#[test]
fn a_step_of_another_form_is_refused() -> Result<()> {
    let store = Store::new();
    let steps = flat(&store, &["0", "1"], &[]).steps()?;
    for other in [flat(&store, &["2", "1"], &[]), flat(&store, &[], &[])] {
        assert_eq!(other.apply(&steps[0]).unwrap_err().kind(), ErrorKind::Input);
    }
    Ok(())
}

#[test]
fn the_deepest_form_reduces_and_a_deeper_one_is_refused() -> Result<()> {
    let store = Store::new();
    let mut form = flat(&store, &["0", "0"], &[]);
    for _ in 2..Form::MAX_OPTIONS {
        form = Form::new(&store, vec![form], Vec::new())?;
    }
    let (step, after) = form.reduce(Order::First).next().unwrap()?;
    assert_eq!(step.depth(), Form::MAX_OPTIONS - 2);
    assert!(after.is_canonical() && after.to_string().starts_with("{{{"));
    let deeper = Form::new(&store, vec![form], Vec::new());
    assert_eq!(deeper.unwrap_err().kind(), ErrorKind::SizeLimit);
    Ok(())
}
