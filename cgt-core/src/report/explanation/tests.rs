//! Each kind of explanation, on seeded random inputs. What it claims is read back from its JSON, from which
//! its text is made too, and is put to the engine.

use itertools::Itertools;
use serde_json::Value as Json;

use super::{Explainer, Manner};
use crate::analysis::tests::Dice;
use crate::expression::{Answer, Expression, Scope};
use crate::report::Style;
use crate::{Dyadic, Player, Sign, Solver, Store, Value};

const SIDES: [(Player, &str); 2] = [(Player::Left, "left"), (Player::Right, "right")];

/// The JSON and the text.
fn explain(store: &Store, question: &str, style: Style) -> (Json, String) {
    let (solver, expression) = (Solver::new(store), Expression::parse(question).unwrap());
    let explainer = Explainer::of_expression(
        &expression,
        &Scope::new(&solver),
        Manner::new().style(style),
    );
    let explanation = explainer.unwrap().finish().unwrap();
    let text = explanation.to_text(store).unwrap();
    (serde_json::to_value(explanation).unwrap(), text)
}

fn read<'s>(store: &'s Store, text: &Json) -> Value<'s> {
    store.parse(text.as_str().unwrap()).unwrap()
}

fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

fn player(json: &Json) -> Player {
    SIDES.iter().find(|side| json == side.1).unwrap().0
}

#[test]
fn the_mex_of_nimbers_is_the_value_of_their_form() {
    let store = Store::new();
    let mut dice = Dice::new(&store, 1);
    for _ in 0..200 {
        let count = dice.between(1, 7);
        let options = Vec::from_iter((0..count).map(|_| format!("*{}", dice.between(0, 5))));
        let form = format!(
            "{{{}|{}}}",
            options.join(","),
            options.iter().rev().join(",")
        );
        let (report, text) = explain(&store, &form, Style::new());
        let nimber = store.parse(&form).unwrap().as_nimber().unwrap();
        assert_eq!(report["working"]["mex"], nimber, "{form}");
        assert!(text.contains(&format!("}} = {nimber}.")), "{text}");
    }
    assert_eq!(
        explain(&store, "{0,*|0}", Style::new()).0["method"],
        "reduction"
    );
}

#[test]
fn the_simplest_number_is_the_first_born_between_the_best_options() {
    let store = Store::new();
    let mut dice = Dice::new(&store, 2);
    let mut by_birthday = Vec::from_iter((-200..=200).map(|n| Dyadic::new(n, 4)));
    by_birthday.sort_by_key(Dyadic::birthday);
    let (mut applied, mut nested) = (0, 0);
    for _ in 0..600 {
        let mut side = |shift: i64| {
            let options = (0..dice.between(0, 2)).map(|_| {
                let number = Dyadic::new(dice.between(-12, 12) + shift, 2);
                match dice.between(0, 3) {
                    0 => format!("{{{number}|{}}}", &number + &Dyadic::new(1, 2)),
                    _ => number.to_string(),
                }
            });
            options.collect_vec().join(",")
        };
        let form = format!("{{{}|{}}}", side(-4), side(4));
        let (report, text) = explain(&store, &form, Style::new());
        let value = store.parse(&form).unwrap();
        assert_eq!(
            report["method"] == "simplicity",
            value.is_number(),
            "{form}"
        );
        let Some(uses) = report["working"].as_array() else {
            continue;
        };
        for step in uses {
            let bound = |key| {
                step[key]
                    .is_string()
                    .then(|| read(&store, &step[key]).as_number().unwrap())
            };
            let (low, high) = (bound("left"), bound("right"));
            let fits =
                |x: &&Dyadic| low.iter().all(|low| low < x) && high.iter().all(|high| *x < high);
            let simplest = by_birthday.iter().find(fits).unwrap();
            assert_eq!(step["value"], simplest.to_string(), "{form}");
            assert_eq!(read(&store, &step["form"]), read(&store, &step["value"]));
            let coarser = format!(
                "No multiple of {} lies",
                Dyadic::new(2, simplest.exponent())
            );
            assert!(simplest.exponent() < 2 || text.contains(&coarser), "{text}");
        }
        assert_eq!(uses.last().unwrap()["value"], value.to_string());
        applied += 1;
        nested += usize::from(uses.len() > 1);
    }
    assert!(applied > 200 && nested > 50, "{applied} {nested}");
}

#[test]
fn a_sum_is_expanded_by_every_move_and_reduced_to_its_value() {
    let store = Store::new();
    let (mut dice, mut steps) = (Dice::new(&store, 3), 0);
    for _ in 0..100 {
        let [a, b, c] = [2, 1, 0].map(|depth| dice.value(depth));
        let (report, _) = explain(
            &store,
            &format!("times(1,{a}) - times(1,{b}) + times(1,{c})"),
            Style::new(),
        );
        let (terms, total) = ([a, -b, c], a - b + c);
        assert_eq!(read(&store, &report["expansion"]["sum"]), total);
        for (player, side) in SIDES {
            let options = terms.iter().flat_map(|&term| {
                let options = term.sorted_options(player).unwrap();
                options
                    .into_iter()
                    .map(move |option| [term, option, total - term + option])
            });
            for (row, [from, to, after]) in list(&report["expansion"]["moves"][side])
                .iter()
                .zip_eq(options)
            {
                let found = ["from", "to", "leaves", "value"].map(|key| read(&store, &row[key]));
                assert_eq!(found, [from, to, after, after]);
            }
        }
        let forms = list(&report["steps"]).iter().map(|step| &step["form"]);
        for form in forms.chain([&report["form"], &report["value"]]) {
            assert_eq!(read(&store, form), total);
        }
        steps += list(&report["steps"]).len();
    }
    assert!(steps > 200, "{steps}");
}

/// The terms of a sum that an explanation has written, apart from zeros.
fn terms<'s>(store: &'s Store, sum: &Json) -> Vec<Value<'s>> {
    let texts = sum.as_str().unwrap().split(" + ");
    let values = texts.map(|text| store.parse(text).unwrap());
    values.filter(|term| !term.is_zero()).collect()
}

/// What a move leaves of these terms. It must be one of the player's.
fn play<'s>(terms: &[Value<'s>], player: Player, mv: &Json) -> Vec<Value<'s>> {
    let store = terms[0].store();
    let (from, to) = (read(store, &mv["from"]), read(store, &mv["to"]));
    assert!(from.options(player).unwrap().contains(&to), "{mv}");
    let mut after = terms.to_vec();
    after[terms.iter().position(|&term| term == from).unwrap()] = to;
    after.retain(|term| !term.is_zero());
    after
}

/// Checks that a strategy is legal, answers every move, and ends only where it says why. Gives each reason.
fn check_strategy<'j>(store: &Store, game: &Json, strategy: &'j Json) -> Vec<&'j str> {
    let (winner, rows) = (player(&strategy["winner"]), list(&strategy["answers"]));
    let sorted = |terms: Vec<Value<'_>>| terms.iter().map(Value::to_string).sorted().collect_vec();
    let check_rows = |position: &Json| {
        let moves = terms(store, position).into_iter().flat_map(|term| {
            let options = term.options(winner.opponent()).unwrap();
            options
                .into_iter()
                .map(move |option| (term.to_string(), option.to_string()))
        });
        for (from, to) in moves {
            let is_it = |row: &Json| {
                row["position"] == *position
                    && row["move"]["from"] == from
                    && row["move"]["to"] == to
            };
            assert!(
                rows.iter().any(is_it),
                "no answer to {from} to {to} in {position}"
            );
        }
    };
    let check_reply = |before: Vec<Value<'_>>, reply: &'j Json| {
        let after = terms(store, &reply["leaves"]);
        assert_eq!(sorted(play(&before, winner, reply)), sorted(after.clone()));
        let value = read(store, &reply["value"]);
        assert_eq!(value, read(store, &reply["leaves"]));
        assert!(Sign::of(winner).apply(value) >= store.zero(), "{reply}");
        let reason = reply["then"].as_str().unwrap();
        match reason {
            "no_move" => assert!(
                after
                    .iter()
                    .all(|it| it.options(winner.opponent()).unwrap().is_empty())
            ),
            "copy" => {
                assert!(value.is_zero() && after.len().is_multiple_of(2));
                assert_eq!(sorted(after.iter().map(|&it| -it).collect()), sorted(after));
            }
            "numbers" => assert!(after.iter().all(|it| it.is_number())),
            "listed" => check_rows(&reply["leaves"]),
            _ => assert_eq!(reason, "value"),
        }
        reason
    };
    let mut reasons = Vec::new();
    match strategy["starter"] == strategy["winner"] {
        true => reasons.push(check_reply(terms(store, game), &strategy["first"])),
        false => check_rows(game),
    }
    for row in rows {
        let after = play(
            &terms(store, &row["position"]),
            winner.opponent(),
            &row["move"],
        );
        reasons.push(check_reply(after, &row["answer"]));
    }
    reasons
}

#[test]
fn a_comparison_is_proved_by_a_strategy_in_the_difference() {
    let store = Store::new();
    let (solver, mut dice) = (Solver::new(&store), Dice::new(&store, 4));
    let (mut reasons, mut true_ones) = (Vec::new(), 0);
    let relations = ["==", "!=", "<", "<=", ">", ">=", "<>", "<|", "|>"];
    for (round, relation) in (0..360).zip(relations.iter().cycle()) {
        let mut next = || {
            if round % 2 == 0 {
                dice.value(1)
            } else {
                dice.all_small(2)
            }
        };
        let (a, b, c) = (next(), next(), next());
        let b = if round % 5 == 0 { a + c } else { b };
        // As variables, the terms are played in their canonical forms.
        let mut scope = Scope::new(&solver);
        [("a", a), ("b", b), ("c", c)]
            .into_iter()
            .for_each(|(name, value)| scope.set(name, value));
        let question = Expression::parse(&format!("a + c {relation} b")).unwrap();
        let style = Style::new().full(round % 40 == 1);
        let explanation = Explainer::of_expression(&question, &scope, Manner::new().style(style))
            .unwrap()
            .finish()
            .unwrap();
        let working = &serde_json::to_value(&explanation).unwrap()["working"];
        let holds = working["holds"].as_bool().unwrap();
        assert_eq!(scope.evaluate(&question).unwrap(), Answer::Truth(holds));
        assert!(
            explanation
                .to_text(&store)
                .unwrap()
                .contains(&format!(" is {holds}."))
        );
        assert_eq!(read(&store, &working["game"]), a + c - b);
        let mut starters_win = Vec::new();
        for strategy in list(&working["strategies"]) {
            starters_win.push((
                player(&strategy["starter"]),
                strategy["starter"] == strategy["winner"],
            ));
            let found = check_strategy(&store, &working["game"], strategy);
            reasons.extend(found.into_iter().map(String::from));
        }
        // The strategies alone settle the comparison.
        let wins = |player| starters_win.iter().find(|it| it.0 == player).unwrap().1;
        let (left, right) = (|| wins(Player::Left), || wins(Player::Right));
        let shown = match *relation {
            "==" => !left() && !right(),
            "!=" => left() || right(),
            "<" => !left() && right(),
            "<=" => !left(),
            ">" => left() && !right(),
            ">=" => !right(),
            "<>" => left() && right(),
            "<|" => right(),
            _ => left(),
        };
        assert_eq!(shown, holds, "{a} + {c} {relation} {b}");
        true_ones += usize::from(holds);
    }
    assert!((60..300).contains(&true_ones), "{true_ones}");
    for reason in ["no_move", "copy", "numbers", "listed", "value"] {
        assert!(reasons.iter().any(|it| it == reason), "{reason}");
    }
}

#[test]
fn each_step_of_a_weighing_follows_from_the_one_before() {
    let store = Store::new();
    let (mut dice, mut cases) = (Dice::new(&store, 5), Vec::new());
    for _ in 0..300 {
        let game = dice.all_small(3);
        let (report, _) = explain(
            &store,
            &format!("atomic_weight({game})"),
            Style::new().full(true),
        );
        assert_eq!(
            read(&store, &report["value"]),
            game.atomic_weight().unwrap()
        );
        let mut known = Vec::new();
        for step in list(&report["working"]["steps"]) {
            let follower = read(&store, &step["game"]);
            let [left, right] = SIDES.map(|(player, side)| {
                let options = list(&step["options"][side])
                    .iter()
                    .zip_eq(follower.sorted_options(player).unwrap());
                Vec::from_iter(options.map(|(row, option)| {
                    let weight = match option.as_number_up_star() {
                        Some(atom) => store.number(atom.ups()),
                        None => known
                            .iter()
                            .find(|&&(game, _)| game == option)
                            .map(|&(_, it)| it)
                            .unwrap(),
                    };
                    let shifted = weight - Sign::of(player).apply(store.number(2));
                    let found = ["option", "weight", "shifted"].map(|key| read(&store, &row[key]));
                    assert_eq!(found, [option, weight, shifted]);
                    shifted
                }))
            });
            let candidate = store.form(&left, &right).unwrap();
            assert_eq!(
                ["form", "candidate"].map(|key| read(&store, &step[key])),
                [candidate; 2]
            );
            let mut integers = (-50..50).map(|n| store.number(n));
            let case = step["remote_star"]["order"]
                .as_str()
                .unwrap_or("no integer");
            let weight = match case {
                "greater" => integers
                    .rfind(|&n| right.iter().all(|it| !it.try_le(n).unwrap()))
                    .unwrap(),
                "less" => integers
                    .find(|n| left.iter().all(|&it| !n.try_le(it).unwrap()))
                    .unwrap(),
                "confused" => store.zero(),
                _ => candidate,
            };
            assert_eq!(case != "no integer", candidate.is_integer());
            if candidate.is_integer() {
                let order = follower.compare(store.nimber(50)).unwrap();
                assert_eq!(
                    follower
                        .compare(read(&store, &step["remote_star"]["star"]))
                        .unwrap(),
                    order
                );
                assert_eq!(
                    order.map_or("confused".into(), |it| format!("{it:?}").to_lowercase()),
                    case
                );
            }
            assert_eq!(read(&store, &step["weight"]), weight, "{follower}");
            known.push((follower, weight));
            cases.push(case.to_owned());
        }
        assert!(game.is_nimber() || known.last() == Some(&(game, game.atomic_weight().unwrap())));
    }
    cases.sort();
    assert_eq!(
        cases.iter().dedup().collect_vec(),
        ["confused", "greater", "less", "no integer"]
    );
}

/// A piecewise formula at the temperature `t`.
fn at<'s>(pieces: &Json, t: Value<'s>) -> Value<'s> {
    let store = t.store();
    let piece = list(pieces)
        .iter()
        .rfind(|piece| read(store, &piece["from"]) <= t)
        .unwrap();
    store
        .parse(
            &piece["stop"]
                .as_str()
                .unwrap()
                .replace('t', &format!("({t})")),
        )
        .unwrap()
}

#[test]
fn the_walls_of_a_temperature_are_the_stops_of_the_cooled_game() {
    let store = Store::new();
    let (mut dice, mut steps) = (Dice::new(&store, 6), 0);
    let stop = |game: Value<'_>, player, t: Value<'_>| {
        let cooled = game.cool(&t.as_number().unwrap()).unwrap();
        store.number(
            [cooled.left_stop(), cooled.right_stop()][player as usize]
                .clone()
                .unwrap(),
        )
    };
    for _ in 0..150 {
        let game = dice.value(3);
        let (report, text) = explain(
            &store,
            &format!("temperature({game})"),
            Style::new().full(true),
        );
        let (mean, temperature) = (game.mean().unwrap(), game.temperature().unwrap());
        assert!(text.ends_with(&format!(
            "The temperature is {temperature}, and the mean is {mean}."
        )));
        let mut known = Vec::new();
        for step in list(&report["working"]["steps"]) {
            let (follower, top) = (
                read(&store, &step["game"]),
                read(&store, &step["temperature"]),
            );
            let taxes = (0..24).map(|quarters| store.number(Dyadic::new(quarters, 2)));
            for t in taxes.chain([top]) {
                let [left, right] = SIDES.map(|(player, side)| {
                    assert_eq!(at(&step["walls"][side], t), stop(follower, player, t));
                    let options = list(&step["options"][side])
                        .iter()
                        .zip_eq(follower.sorted_options(player).unwrap());
                    let gains = options.map(|(row, option)| {
                        assert!(
                            option.temperature().unwrap() <= Dyadic::ZERO
                                || known.contains(&option)
                        );
                        let gain = at(&row["scaffold"], t);
                        assert_eq!(
                            gain,
                            stop(option, player.opponent(), t) - Sign::of(player).apply(t)
                        );
                        Sign::of(player).apply(gain).as_number().unwrap()
                    });
                    Sign::of(player).apply(store.number(gains.max().unwrap()))
                });
                assert_eq!(left > right, t < top, "{follower} at {t}");
                assert!(t != top || [left, right] == [read(&store, &step["mean"]); 2]);
            }
            known.push(follower);
            steps += 1;
        }
        assert_eq!(known.last(), (temperature > Dyadic::ZERO).then_some(&game));
    }
    assert!(steps > 100, "{steps}");
}

#[test]
fn what_is_too_large_to_write_out_still_has_its_answer() {
    let store = Store::new();
    for (question, words) in [
        ("*100000 + *3", "too many moves"),
        ("{0|^20000} + {|v30000}", "The value is"),
        ("*100000 > *3", "is false"),
        ("atomic_weight(^*100000)", "The atomic weight is 1."),
        ("temperature(heat(*12, 1))", "Only the last steps"),
        ("1000000 > 999999", "is true"),
        (&["*"; 5000].join(" + "), "The value is 0"),
    ] {
        let (_, text) = explain(&store, question, Style::new());
        assert!(text.contains(words), "{question:.40}: {text:.400}");
    }
}
