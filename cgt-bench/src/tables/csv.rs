//! A report as CSV.

use cgt_core::{Error, Result};

use crate::report::{Figures, Report, Status};

/// New columns go last, since scripts may read the others by their place.
const HEADING: &str = "game,task,position,size,status,seconds,positions,positions_per_second,\
    hit_rate,values,peak_bytes,checked,family\n";

/// The rungs with their figures unrounded, under the names that JSON has.
pub(crate) fn csv(report: &Report) -> Result<Vec<u8>> {
    let mut writer = ::csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(Vec::from(HEADING));
    for row in &report.rows {
        let names = (&row.game, row.task, text(&row.position), row.size);
        let family = text(row.family.as_deref().unwrap_or_default());
        let written = match &row.status {
            Status::Solved(figures) => {
                writer.serialize::<(_, _, &Figures, _)>((names, "solved", figures, family))
            }
            Status::OverBudget => writer.serialize((names, "over_budget", [""; 7], family)),
            Status::Failed { .. } => writer.serialize((names, "failed", [""; 7], family)),
        };
        written.map_err(|error| Error::io(error.to_string()))?;
    }
    writer
        .into_inner()
        .map_err(|error| Error::io(error.to_string()))
}

/// A cell that a spreadsheet does not take for a formula.
fn text(cell: &str) -> String {
    let is_formula = cell.starts_with(['=', '+', '-', '@', '\t', '\r']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    #[test]
    fn a_position_and_a_family_stay_text_and_every_row_is_full() {
        let mut report = fixture();
        report.rows[1].family = Some("@a,\"b\"".into());
        let csv = csv(&report).unwrap();
        let rows: Vec<_> = ::csv::Reader::from_reader(&*csv)
            .records()
            .map(Result::unwrap)
            .collect();
        assert_eq!(rows.len(), 3);
        assert_eq!((&rows[0][2], &rows[0][5]), ("'=<a>|b,`c`", "0.25"));
        assert_eq!((&rows[1][4], &rows[1][12]), ("over_budget", "'@a,\"b\""));
    }
}
