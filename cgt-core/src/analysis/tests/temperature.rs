use super::Dice;
use crate::{Dyadic, Player, Result, Store, Value};

/// The stops of `g` under a tax of `t / 2^exponent`, for each `t` up to `last`, from the definition alone.
fn taxed_stops(g: Value<'_>, exponent: u32, last: i64) -> Vec<(Dyadic, Dyadic)> {
    if let Some(number) = g.as_number() {
        return vec![(number.clone(), number); last as usize + 1];
    }
    let [lefts, rights] = Player::BOTH.map(|player| {
        let options = g.options(player).unwrap().into_iter();
        Vec::from_iter(options.map(|option| taxed_stops(option, exponent, last)))
    });
    let mut stops: Vec<(Dyadic, Dyadic)> = Vec::new();
    for t in 0..=last as usize {
        let tax = Dyadic::new(t, exponent);
        let left = lefts.iter().map(|stops| &stops[t].1 - &tax).max().unwrap();
        let right = rights.iter().map(|stops| &stops[t].0 + &tax).min().unwrap();
        stops.push(match stops.last() {
            Some(mast) if mast.0 == mast.1 => mast.clone(),
            _ => (left, right),
        });
    }
    stops
}

#[test]
fn thermographs_agree_with_the_definition_at_every_point_of_a_fine_grid() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 1);
    let mut bent = 0;
    for _ in 0..250 {
        let g = dice.value(3) + dice.value(1);
        if g.stop_count()? > 60_u32.into() {
            continue;
        }
        let graph = g.thermograph()?;
        let stops = taxed_stops(g, 7, 12 << 7);
        for (t, (left, right)) in stops.iter().enumerate() {
            let t = Dyadic::new(t, 7);
            let walls = Player::BOTH.map(|player| graph.at(player, &t));
            assert_eq!([&walls[0], &walls[1]], [left, right], "{g} at {t}");
            assert_eq!(left == right, t >= *graph.temperature(), "{g} at {t}");
        }
        for player in Player::BOTH {
            let wall = graph.wall(player);
            assert_eq!(&wall[wall.len() - 1].1, graph.mean());
            for pair in wall.windows(2) {
                let halfway = (&pair[0].0 + &pair[1].0).half();
                assert_eq!(graph.at(player, &halfway), (&pair[0].1 + &pair[1].1).half());
            }
            bent += usize::from(wall.len() > 3);
        }
    }
    assert!(bent > 2, "only {bent} walls have several bends");
    Ok(())
}

#[test]
fn means_add_and_a_sum_is_no_hotter_than_its_parts() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 2);
    for _ in 0..500 {
        let (g, h) = (dice.value(3), dice.value(3));
        assert_eq!((g + h).mean()?, g.mean()? + h.mean()?, "{g} + {h}");
        assert!((g + h).temperature()? <= g.temperature()?.max(h.temperature()?));
    }
    Ok(())
}

#[test]
fn cooling_is_linear_composes_and_undoes_heating() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 3);
    for _ in 0..500 {
        let (g, h) = (dice.value(3), dice.value(2));
        let [t, u] = [(); 2].map(|()| Dyadic::new(dice.between(0, 12), 3));
        assert_eq!(
            (g + h).cool(&t)?,
            g.cool(&t)? + h.cool(&t)?,
            "{g} + {h} by {t}"
        );
        assert_eq!(
            g.cool(&t)?.cool(&u)?,
            g.cool(&(&t + &u))?,
            "{g} by {t}, {u}"
        );
        assert_eq!(
            g.cool(&t)?.left_stop()?,
            g.thermograph()?.at(Player::Left, &t)
        );
        assert_eq!(h.heat(store.number(t.clone()))?.cool(&t)?, h, "{h} by {t}");
        assert!((g.freeze()? - store.number(g.mean()?)).is_infinitesimal());
    }
    Ok(())
}

#[test]
fn a_negative_tax_thaws_a_number_at_its_temperature() -> Result<()> {
    let store = Store::new();
    for (t, cooled) in [("-1/8", "3/4"), ("-1/4", "3/4*"), ("-3/8", "{7/8|5/8}")] {
        assert_eq!(store.parse("3/4")?.cool(&t.parse()?)?, store.parse(cooled)?);
    }
    Ok(())
}

#[test]
fn heating_works_on_the_dag() -> Result<()> {
    let store = Store::new();
    let heated = store.nimber(14).heat(store.number(1))?;
    assert_eq!(heated.stop_count()?, 3_188_646_u32.into());
    Ok(())
}

#[test]
fn norton_products_are_linear_and_keep_the_order() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 4);
    for unit in ["^", "1", "1*", "1/2", "^2*", "{2|1}"] {
        let unit = store.parse(unit)?;
        for _ in 0..20 {
            let (g, h) = (dice.value(1), dice.value(1));
            let (gu, hu) = (g.norton(unit)?, h.norton(unit)?);
            assert_eq!((g + h).norton(unit)?, gu + hu, "{g} + {h} times {unit}");
            assert_eq!(gu.compare(hu)?, g.compare(h)?, "{g}, {h} times {unit}");
        }
    }
    Ok(())
}

#[test]
fn overheating_from_one_star_to_one_is_the_norton_product_with_one_star() -> Result<()> {
    let store = Store::new();
    let (mut dice, unit) = (Dice::new(&store, 5), store.parse("1*")?);
    for _ in 0..100 {
        let g = dice.value(2);
        assert_eq!(g.overheat(unit, store.number(1))?, g.norton(unit)?, "{g}");
    }
    Ok(())
}

#[test]
fn incentives_are_in_the_movers_favour() -> Result<()> {
    let store = Store::new();
    for (g, left, right) in [
        ("^", "v", "^*"),
        ("3/4", "-1/4", "-1/4"),
        ("{3|1}", "{2|0}", "{2|0}"),
    ] {
        let g = store.parse(g)?;
        assert_eq!(g.incentives(Player::Left)?, [store.parse(left)?]);
        assert_eq!(g.incentives(Player::Right)?, [store.parse(right)?]);
    }
    assert_eq!(store.number(5).incentives(Player::Right)?, []);
    Ok(())
}

/// Whether `g` is a number, or is hot and has no option that is dominated or reversible up to an infinitesimal.
fn is_reduced<'s>(g: Value<'s>) -> bool {
    let hot = g.left_stop().unwrap() > g.right_stop().unwrap();
    let nearly_le = |a: Value<'s>, b| (a - b).left_stop().unwrap() <= Dyadic::ZERO;
    let clean = |g: Value<'s>| {
        let lefts = g.options(Player::Left).unwrap();
        lefts.iter().all(|&option| {
            let replies = option.options(Player::Right).unwrap();
            is_reduced(option)
                && !lefts
                    .iter()
                    .any(|&other| other != option && nearly_le(option, other))
                && !replies.iter().any(|&reply| nearly_le(reply, g))
        })
    };
    g.is_number() || (hot && clean(g) && clean(-g))
}

#[test]
fn the_reduced_form_meets_its_definition() -> Result<()> {
    let store = Store::new();
    let mut dice = Dice::new(&store, 6);
    for _ in 0..500 {
        let g = dice.value(3) + dice.value(1);
        let reduced = g.reduced()?;
        assert!(
            (g - reduced).is_infinitesimal() && is_reduced(reduced),
            "{g}"
        );
        assert_eq!((g + dice.infinitesimal(1)).reduced()?, reduced, "{g}");
    }
    Ok(())
}
