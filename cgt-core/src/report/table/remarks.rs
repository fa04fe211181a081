//! The sentences under a table: its periods, and whether its columns of truths hold.

use foldhash::HashMap;

use crate::expression::Answer;
use crate::notation::Notation;
use crate::research::{Period, Row, Table};

/// Fewer rows are seen at a glance. A period needs as many.
const MIN_ROWS: usize = 5;

/// What the columns of truths have shown, for each `m`.
#[derive(Debug)]
pub struct Truths {
    /// A tally for each column, of the rows since `m` last changed.
    current: Vec<Tally>,
    done: Vec<Tally>,
}

#[derive(Clone, Debug, Default)]
struct Tally {
    label: String,
    m: Option<i64>,
    rows: usize,
    /// How many of the rows are true or false.
    truths: usize,
    first_failure: Option<i64>,
}

impl Truths {
    /// The tallies of a table that has no row yet.
    pub fn new(table: &Table) -> Self {
        let tallies = table.columns().iter().map(|column| Tally {
            label: column.label().to_owned(),
            ..Tally::default()
        });
        Self {
            current: tallies.collect(),
            done: Vec::new(),
        }
    }

    /// Counts the next row.
    pub fn add(&mut self, row: &Row<'_>) {
        if self.current.first().is_some_and(|tally| tally.m != row.m()) {
            self.start(row.m());
        }
        for (tally, cell) in self.current.iter_mut().zip(row.cells()) {
            tally.rows += 1;
            if let Ok(Answer::Truth(holds)) = cell {
                tally.truths += 1;
                tally.first_failure = tally.first_failure.or((!holds).then_some(row.n()));
            }
        }
    }

    fn start(&mut self, m: Option<i64>) {
        for tally in &mut self.current {
            if tally.rows >= MIN_ROWS && tally.truths > 0 {
                self.done.push(tally.clone());
            }
            (tally.m, tally.rows, tally.truths, tally.first_failure) = (m, 0, 0, None);
        }
    }

    /// A sentence for each period that says something more, and then one for each column of truths.
    pub fn remarks(&mut self, periods: &[Period], notation: Notation) -> Vec<String> {
        self.start(None);
        let failures: HashMap<_, _> = (self.done.iter())
            .map(|tally| ((tally.m, tally.label.as_str()), tally.first_failure))
            .collect();
        let says_more = |period: &&Period| {
            let failure = failures.get(&(period.m(), period.column()));
            match (period.truth, failure) {
                (Some(true), Some(None)) => false,
                (Some(false), Some(&Some(first))) => first != period.start(),
                _ => true,
            }
        };
        let periods = periods.iter().filter(says_more);
        (periods.map(|period| period.describe(notation)))
            .chain(self.done.iter().map(Tally::describe))
            .collect()
    }
}

impl Tally {
    fn describe(&self) -> String {
        let Self {
            label,
            rows,
            truths,
            ..
        } = self;
        let start = self.m.map_or(String::new(), |m| format!("For m = {m}, "));
        match self.first_failure {
            Some(n) => format!("{start}{label} fails, first at n = {n}."),
            None if truths == rows => format!("{start}{label} holds in all {rows} rows."),
            None => format!(
                "{start}{label} holds wherever it has an entry, which is in {truths} of {rows} rows."
            ),
        }
    }
}
