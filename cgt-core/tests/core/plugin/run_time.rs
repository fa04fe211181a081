//! Games that are registered while the program runs.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cgt_core::check::{Check, Law};
use cgt_core::game::{Family, RulesetId};
use cgt_core::registry::{self, Definition, GameInfo, Position, Sum};
use cgt_core::render::Drawing;
use cgt_core::report::{Match, Style};
use cgt_core::research::{Column, Settings, Table};
use cgt_core::winner::{Search, Technique};
use cgt_core::{Error, ErrorKind, Evaluate, Game, Player, Result, Session, Solver, Store, Value};

/// A subtraction game. Only the size is compared, hashed and keyed.
#[derive(Clone, Copy)]
struct Heap {
    rules: Rules,
    size: u64,
}

#[derive(Clone, Copy)]
struct Rules {
    id: RulesetId,
    /// The most that Left and that Right may take.
    most: [u64; 2],
    /// Whether the rules fail at the sizes 3 and 4, one of which every line from above meets.
    fails: bool,
    /// Whether a move wrongly leads to another ruleset.
    strays: bool,
}

/// A table of the game's own: the rules that first asked for it.
#[derive(Default)]
struct Owner(AtomicU64);

impl Game for Heap {
    type Move = u64;

    fn parse(_: &str) -> Result<Self> {
        Err(Error::domain("there are no rules"))
    }

    fn try_moves(&self, player: Player) -> Result<Option<Vec<u64>>> {
        if self.rules.fails && (3..=4).contains(&self.size) {
            return Err(Error::rules("the script failed"));
        }
        Ok(Some(
            (1..=self.rules.most[player as usize].min(self.size)).collect(),
        ))
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = u64> {
        self.try_moves(player).into_iter().flatten().flatten()
    }

    fn play(&self, _: Player, take: u64) -> Self {
        let (mut rules, size) = (self.rules, self.size - take);
        if rules.strays {
            (rules.id, rules.strays) = (RulesetId::unique(), false);
        }
        Self { rules, size }
    }

    fn key(&self) -> Option<u64> {
        self.size.is_multiple_of(2).then_some(self.size)
    }

    fn closed_form<'s>(&self, solver: &mut impl Evaluate<'s, Self>) -> Result<Option<Value<'s>>> {
        let rules = 10 * self.rules.most[0] + self.rules.most[1];
        let owner = solver.shared::<Owner>().0.swap(rules, Relaxed);
        assert!(owner == 0 || owner == rules, "two rulesets share a table");
        Ok(None)
    }

    fn ruleset(&self) -> RulesetId {
        self.rules.id
    }

    fn has_impartial_rules(&self) -> bool {
        self.rules.most[0] == self.rules.most[1]
    }
}

impl PartialEq for Heap {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
    }
}

impl Eq for Heap {}

impl Hash for Heap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.fmt(f)
    }
}

fn rules(left: u64, right: u64) -> Rules {
    Rules {
        id: RulesetId::unique(),
        most: [left, right],
        fails: false,
        strays: false,
    }
}

fn define(name: &str, rules: Rules) -> Definition<Heap> {
    let parse = move |text: &str| match text.parse() {
        Ok(size) => Ok(Heap { rules, size }),
        Err(_) => Err(Error::input("not a size").at(0..text.len())),
    };
    let sizes = move |_: &str| {
        Ok(Family::new(vec![9], move |size| Heap {
            rules,
            size: size[0],
        }))
    };
    Definition::new(name, parse).family(sizes)
}

fn register(name: &str, rules: Rules) -> &'static GameInfo {
    define(name, rules).example("9").register().unwrap()
}

/// The values of the heaps below `count`, from the definition.
fn naive(store: &Store, most: [u64; 2], count: usize) -> Vec<Value<'_>> {
    let mut values = Vec::new();
    for size in 0..count {
        let [left, right] = most.map(|most| &values[size.saturating_sub(most as usize)..]);
        values.push(store.form(left, right).unwrap());
    }
    values
}

#[test]
fn rulesets_of_one_type_share_no_table_and_no_fingerprint() {
    let store = Store::new();
    let solver = Solver::new(&store);
    let search = Search::new(&solver).without(Technique::Values);
    let games = [[2, 2], [3, 3], [1, 2], [2, 1]].map(|[left, right]| {
        let game = register(&format!("take-{left}-{right}"), rules(left, right));
        assert_eq!(game.is_impartial(), left == right);
        (game, naive(&store, [left, right], 12))
    });
    for size in 0..12 {
        let heap = |game: &GameInfo| game.parse(&size.to_string()).unwrap();
        for (one, values) in &games {
            assert_eq!(heap(one).value(&solver).unwrap(), values[size]);
            for (other, others) in &games {
                assert_eq!(heap(one) == heap(other), one.name() == other.name());
                let outcome = Sum::new(vec![heap(one), heap(other)]).outcome(&search);
                assert_eq!(outcome, (values[size] + others[size]).outcome());
            }
        }
    }
    assert!(search.progress().nodes() > 1000);
}

#[test]
fn a_defined_game_is_like_any_other() {
    let (game, session) = (register("take-some", rules(3, 3)), Session::new());
    assert_eq!(session.parse(r#"take_some("(1)^2")"#), session.parse("*3"));
    assert_eq!(game.parse(" x").unwrap_err().span(), Some(1..2));

    let json = serde_json::to_string(&game.parse("6").unwrap()).unwrap();
    let read: Position = serde_json::from_str(&json).unwrap();
    assert_eq!(read, game.parse("6").unwrap());

    let columns = Column::list("birthday").unwrap();
    let table = Table::new("take-some", "{n}", "0..5".parse().unwrap(), None, columns).unwrap();
    let mut birthdays = String::new();
    let row = |row: &cgt_core::research::Row<'_>| {
        birthdays += &row.cells()[0].clone()?.to_text(Default::default())?;
        Ok(())
    };
    table.run(&Settings::new(), row).unwrap();
    assert_eq!(birthdays, "012301");

    let report = Check::new().playouts(4).run(game, &Store::new()).unwrap();
    assert!(report.failure().is_none(), "{report:?}");
    for used in [Law::Impartial, Law::Family] {
        assert!(
            report
                .held()
                .iter()
                .any(|&(law, cases)| law == used && cases > 0)
        );
    }
}

#[test]
fn rules_that_fail_end_every_question_with_their_error() {
    for (name, right) in [("take-badly", 1), ("take-badly-alike", 2)] {
        let fails = true;
        let game = register(
            name,
            Rules {
                fails,
                ..rules(2, right)
            },
        );
        for (shortcuts, size) in [(true, "3"), (true, "40"), (false, "3"), (false, "9")] {
            let store = Store::new();
            let solver = Solver::new(&store).shortcuts(shortcuts);
            let (sum, left) = (Sum::from(game.parse(size).unwrap()), Player::Left);
            let searches = [
                Search::new(&solver),
                Search::new(&solver).without(Technique::Values),
            ];
            let session = Session::new().shortcuts(shortcuts);
            for (question, error) in (1..).zip([
                // A second time, in case the first has left something wrong in a table.
                sum.value(&solver).err(),
                sum.value(&solver).err(),
                sum.outcome(&searches[0]).err(),
                sum.outcome(&searches[1]).err(),
                session.explain(&sum).err(),
                Match::new(&sum, left, left, &solver, Style::new()).err(),
                Drawing::report(&sum, &solver).err(),
            ]) {
                let message = error.as_ref().map(Error::message);
                assert_eq!(
                    message,
                    Some("the script failed"),
                    "{sum}, {shortcuts}, {question}"
                );
            }
            assert!(game.parse("2").unwrap().value(&solver).is_ok());
        }
        let failing = game.parse("3").unwrap();
        assert!(failing.try_moves(Player::Left).is_err());
        assert_eq!(failing.moves(Player::Left).count(), 0);
        let report = Check::new().run(game, &Store::new()).unwrap();
        assert_eq!(report.failure().unwrap().detail(), "the script failed");
    }
}

#[test]
fn a_new_definition_takes_the_name_and_old_positions_keep_their_rules() {
    let session = Session::new();
    let value = |position: &Position| session.solve(&position.clone().into()).unwrap();
    let old = register("take-again", rules(1, 1)).parse("2").unwrap();
    assert_eq!(value(&old).value().to_string(), "0");
    register("take-again", rules(2, 2));
    let new = registry::find("take-again").unwrap().parse("2").unwrap();
    assert_eq!(value(&new).value().to_string(), "*2");
    let deferring = define("take-again", rules(1, 1)).deferring(true);
    deferring.example("1").register().unwrap();
    assert_eq!(
        registry::find("take-again").unwrap().parse("2").unwrap(),
        new
    );
    assert_eq!(value(&old).value().to_string(), "0");
}

#[test]
fn a_sample_stands_in_for_an_example_and_a_position_needs_no_text() {
    let rules = rules(2, 2);
    let definition = define("take-unwritten", rules).sample(Heap { rules, size: 0 });
    let game = definition.register().unwrap();
    assert!(game.is_impartial() && game.examples().is_empty());
    assert_eq!(game.position(Heap { rules, size: 5 }), game.parse("5").ok());
    assert!(
        game.position("x.".parse::<super::col::Col>().unwrap())
            .is_none()
    );
}

#[test]
fn a_session_forgets_one_ruleset_and_keeps_the_others() {
    let (session, both) = (Session::new(), [rules(1, 2), rules(2, 1)]);
    let work = |rules| {
        let before = session.stats().positions();
        session.value(&Heap { rules, size: 9 }).unwrap();
        session.stats().positions() - before
    };
    assert_eq!(both.map(work), [10, 10]);
    session.forget(both[0].id);
    assert_eq!(both.map(work), [10, 0]);
}

#[test]
fn a_bad_definition_is_refused_and_not_registered() {
    let shared = rules(1, 3);
    register("take-first", shared);
    for (definition, message) in [
        (define("Take", rules(1, 1)).example("1"), "cannot name"),
        (define("col", rules(1, 1)).example("1"), "already"),
        (define("value", rules(1, 1)).example("1"), "already"),
        (define("take-none", rules(1, 1)), "needs an example"),
        (define("take-none", rules(1, 1)).example("x"), "not a size"),
        (define("take-none", shared).example("1"), "`take-first`"),
    ] {
        let error = definition.register().unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
    assert!(registry::find("take-none").is_err());
}

#[test]
fn a_move_that_leaves_its_ruleset_is_caught() {
    let strays = true;
    let game = register(
        "take-astray",
        Rules {
            strays,
            ..rules(1, 2)
        },
    );
    let report = Check::new().playouts(2).run(game, &Store::new()).unwrap();
    assert!(
        report
            .failure()
            .unwrap()
            .detail()
            .contains("changes the ruleset")
    );
    let sum = game.parse("30").unwrap().into();
    assert_eq!(
        Session::new().winner(&sum).unwrap_err().kind(),
        ErrorKind::Rules
    );
}
