//! The measures of a game in searches and tables.

use std::fmt;

use cgt_core::game::Measure;
use cgt_core::registry::Definition;
use cgt_core::research::{Column, Query, Search, Settings, Table};
use cgt_core::{Error, Game, Player, Result, Store};

/// A heap from which a move takes one token. Nobody may ask for the moves of one above 100.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Heap(u64);

impl Game for Heap {
    type Move = ();

    fn parse(text: &str) -> Result<Self> {
        text.parse().map(Heap).map_err(|_| Error::input("no heap"))
    }

    fn moves(&self, _: Player) -> impl Iterator<Item = ()> {
        assert!(
            self.0 <= 100,
            "a position that is ruled out is being solved"
        );
        (self.0 > 0).then_some(()).into_iter()
    }

    fn play(&self, _: Player, (): ()) -> Self {
        Heap(self.0 - 1)
    }

    fn measures() -> Vec<Measure<Self>> {
        vec![
            Measure::count("n", "a name that tables have", |_| 1000),
            Measure::count("g", "a name that is taken", |_| unreachable!()),
            Measure::test("is_unused", "a name that is not used", |_| unreachable!()),
        ]
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn only_what_an_expression_needs_is_computed_and_other_names_win() -> Result<()> {
    // The game has the name of a built-in function, and neither hides the other.
    let tokens = Measure::count("tokens", "the size", |heap: &Heap| heap.0);
    Definition::new("mean", Heap::parse)
        .example("3")
        .measure(tokens)
        .register()?;
    assert_eq!(
        Store::new()
            .parse(r#"mean("3") + mean({2|0})"#)?
            .to_string(),
        "1*"
    );

    let query = Query::of_list("mean").filter("g == * and (tokens < 9 and n == 1000)");
    let lines = ["2", "3", "500", "7"].map(|line| Ok(line.to_owned()));
    let mut found = Vec::new();
    let progress = Search::of_list(query, "heaps", lines)?.run(&Settings::new(), |hits| {
        found.extend(hits.iter().map(|hit| hit.line()));
        Ok(())
    })?;
    assert_eq!((found, progress.examined()), (vec![Some(2), Some(4)], 4));

    let columns = Column::list("n + tokens + g")?;
    let mut cells = Vec::new();
    Table::new("mean", "{n}", "3".parse()?, None, columns)?.run(&Settings::new(), |row| {
        cells.push(row.cells()[0].clone()?.to_text(Default::default())?);
        Ok(())
    })?;
    assert_eq!(cells, ["6*"]);
    Ok(())
}
