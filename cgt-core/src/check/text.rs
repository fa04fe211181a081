//! A report as a table of the laws, and as JSON.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Law, Report};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Law::ALL.iter().map(|law| law.name().len());
        let width = names.max().unwrap_or(0);
        write!(f, "{:width$}  result {:>7}", "law", "cases")?;
        for &law in Law::ALL {
            let (result, cases) = match self.held.iter().find(|&&(held, _)| held == law) {
                Some((_, 0)) => ("unused", String::new()),
                Some(&(_, cases)) => ("ok", with_commas(cases)),
                None if self.skipped.contains(&law) => ("skipped", String::new()),
                None => ("BROKEN", String::new()),
            };
            let (name, rest) = (law.name(), 14 - result.len());
            write!(
                f,
                "\n{name:width$}  {result}{cases:>rest$}  {}",
                law.statement()
            )?;
            if self
                .failure
                .as_ref()
                .is_some_and(|failure| failure.law == law)
            {
                return Ok(());
            }
        }
        let which = if self.skipped.is_empty() {
            ""
        } else {
            " that was tested"
        };
        write!(
            f,
            "\n\n{} keeps every law{which} ({} positions were solved by the rules alone).",
            self.game,
            with_commas(self.positions)
        )
    }
}

fn with_commas(count: usize) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev();
    groups.map(String::from_utf8_lossy).join(",")
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let held =
            (self.held.iter()).map(|(law, cases)| json!({"law": law.name(), "cases": cases}));
        let keys = json!({
            "game": self.game,
            "seed": self.seed,
            "passed": self.failure.is_none(),
            "positions": self.positions,
            "held": held.collect::<Vec<_>>(),
            "failure": self.failure.as_ref().map(|failure| json!({
                "law": failure.law.name(),
                "position": failure.position,
                "detail": failure.detail,
            })),
        });
        keys.serialize(serializer)
    }
}
