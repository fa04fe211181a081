//! Compares a run with a saved one.

use cgt_core::{Error, Result};

use crate::report::{Figures, Report, Row, Status};
use crate::tables::Align::{Left, Right};
use crate::tables::{Table, time};

/// Smaller differences than these are noise, whatever their ratio.
const NOISE_SECONDS: f64 = 0.002;
const NOISE_BYTES: f64 = (8 << 20) as f64;

pub(crate) struct Comparison {
    pub(crate) table: Table,
    pub(crate) regressions: usize,
}

/// Compares the rungs that `old` solved and `new` tried. A rung regresses when its time or its
/// memory grows by more than the share `tolerance`.
pub(crate) fn compare(old: &Report, new: &Report, tolerance: f64) -> Result<Comparison> {
    let mut table = Table::new(
        "Beside the saved report. Memory is a ratio too, and below 1 is a gain.",
        &[
            ("position", Left),
            ("time was", Right),
            ("time", Right),
            ("ratio", Right),
            ("memory", Right),
            ("verdict", Left),
        ],
    );
    let (mut compared, mut regressions) = (0, 0);
    for ladder in new.ladders() {
        let pairs = ladder
            .iter()
            .filter_map(|row| Some((row, saved(old, row)?)));
        for (index, (row, was)) in pairs.enumerate() {
            if index == 0 {
                table.begin_ladder(row);
            }
            let (regressed, verdict) = verdict(was, &row.status, new.budget_seconds, tolerance);
            compared += 1;
            regressions += usize::from(regressed);
            let now =
                |cell: &dyn Fn(&Figures) -> String| row.figures().map(cell).unwrap_or_default();
            table.push(vec![
                row.position.clone(),
                time(was.seconds),
                now(&|now| time(now.seconds)),
                now(&|now| format!("{:.2}", now.seconds / was.seconds)),
                now(&|now| format!("{:.2}", now.peak_bytes as f64 / was.peak_bytes as f64)),
                if regressed {
                    format!("REGRESSED: {verdict}")
                } else {
                    verdict.to_owned()
                },
            ]);
        }
    }
    if compared == 0 {
        return Err(Error::input(
            "the saved report solved none of the workloads of this run",
        ));
    }
    Ok(Comparison { table, regressions })
}

/// What `old` measured for the job of `row`. Long positions are saved cut short, so two families may
/// hold jobs that look the same, and then the row's own family is the one.
fn saved<'a>(old: &'a Report, row: &Row) -> Option<&'a Figures> {
    let same = old.rows.iter().filter(|saved| saved.is_same_job(row));
    same.min_by_key(|saved| saved.family != row.family)?
        .figures()
}

/// Whether a rung regressed, and a word on how it changed.
fn verdict(was: &Figures, status: &Status, budget: f64, tolerance: f64) -> (bool, &'static str) {
    let grew = |from: f64, to: f64, noise: f64| to > from * (1.0 + tolerance) && to > from + noise;
    match status {
        Status::Failed { .. } => (true, "failed"),
        Status::OverBudget if grew(was.seconds, budget, NOISE_SECONDS) => (true, "budget"),
        Status::OverBudget => (false, "over budget"),
        Status::Solved(now) if grew(was.seconds, now.seconds, NOISE_SECONDS) => (true, "time"),
        Status::Solved(now) if grew(was.peak_bytes as f64, now.peak_bytes as f64, NOISE_BYTES) => {
            (true, "memory")
        }
        Status::Solved(now) if grew(now.seconds, was.seconds, NOISE_SECONDS) => (false, "faster"),
        Status::Solved(_) => (false, "same"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    /// The regressions after `change` is made to the fixture's one solved rung of 0.25 s and 100 MiB.
    fn regressions(change: impl FnOnce(&mut Report, Figures) -> Status) -> usize {
        let mut new = fixture();
        let figures = new.rows[0].figures().unwrap().clone();
        new.rows[0].status = change(&mut new, figures);
        compare(&fixture(), &new, 0.25).unwrap().regressions
    }

    #[test]
    fn only_growth_beyond_the_tolerance_regresses() {
        assert_eq!(
            regressions(|_, was| Status::Solved(Figures {
                seconds: 0.3,
                ..was
            })),
            0
        );
        assert_eq!(
            regressions(|_, was| Status::Solved(Figures {
                seconds: 0.01,
                ..was
            })),
            0
        );
        assert_eq!(
            regressions(|_, was| Status::Solved(Figures {
                seconds: 0.32,
                ..was
            })),
            1
        );
        assert_eq!(
            regressions(|_, was| Status::Solved(Figures {
                peak_bytes: 1 << 28,
                ..was
            })),
            1
        );
    }

    #[test]
    fn an_unsolved_rung_regresses_unless_the_budget_was_too_tight_for_it() {
        assert_eq!(regressions(|_, _| Status::OverBudget), 1);
        let tight = |new: &mut Report, _| {
            new.budget_seconds = 0.26;
            Status::OverBudget
        };
        assert_eq!(regressions(tight), 0);
    }

    #[test]
    fn a_rung_is_matched_in_any_family_but_first_in_its_own() {
        let (mut old, mut row) = (fixture(), fixture().rows.remove(0));
        row.family = Some("named since".into());
        assert_eq!(saved(&old, &row).unwrap().seconds, 0.25);

        let figures = Figures {
            seconds: 1.0,
            ..row.figures().unwrap().clone()
        };
        old.rows.push(Row {
            status: Status::Solved(figures),
            ..row.clone()
        });
        assert_eq!(saved(&old, &row).unwrap().seconds, 1.0);
    }

    #[test]
    fn runs_with_nothing_in_common_cannot_pass() {
        let mut new = fixture();
        new.rows[0].position = "other".into();
        assert!(compare(&fixture(), &new, 0.25).is_err());
    }
}
