//! The results of a run, which are also its JSON form.

use std::path::Path;

use cgt_core::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::ladder::{Rung, Task};

/// The version of the JSON form.
pub(crate) const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) version: u64,
    pub(crate) budget_seconds: f64,
    pub(crate) threads: usize,
    /// The name of the method for values. The first release wrote none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) method: Option<String>,
    /// Ladder by ladder, the rungs that were tried.
    pub(crate) rows: Vec<Row>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(crate) game: String,
    pub(crate) task: Task,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) family: Option<String>,
    pub(crate) position: String,
    pub(crate) size: u64,
    #[serde(flatten)]
    pub(crate) status: Status,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub(crate) enum Status {
    Solved(Figures),
    /// It reached the time budget or another limit.
    OverBudget,
    /// The answer was wrong, or there was none.
    Failed {
        reason: String,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Figures {
    pub(crate) seconds: f64,
    pub(crate) positions: u64,
    pub(crate) positions_per_second: f64,
    /// From 0 to 1, or none if no table was asked.
    pub(crate) hit_rate: Option<f64>,
    pub(crate) values: u64,
    pub(crate) peak_bytes: u64,
    pub(crate) checked: bool,
}

impl Row {
    pub(crate) fn new(rung: &Rung, status: Status) -> Self {
        Self {
            game: rung.game.name().to_owned(),
            task: rung.task,
            family: rung.family().map(str::to_owned),
            position: rung.label(),
            size: rung.size(),
            status,
        }
    }

    pub(crate) fn figures(&self) -> Option<&Figures> {
        match &self.status {
            Status::Solved(figures) => Some(figures),
            _ => None,
        }
    }

    pub(crate) fn shares_ladder(&self, other: &Row) -> bool {
        self.game == other.game && self.task == other.task && self.family == other.family
    }

    /// Whether both did the same work. The family does not count, since it may be named or changed later.
    pub(crate) fn is_same_job(&self, other: &Row) -> bool {
        (&self.game, self.task, &self.position, self.size)
            == (&other.game, other.task, &other.position, other.size)
    }

    /// What tells this row's ladder from the others of its game, such as `n x n, winner`.
    pub(crate) fn ladder_name(&self) -> String {
        match (&self.family, self.task) {
            (None, task) => task.to_string(),
            (Some(family), Task::Value) => one_line(family),
            (Some(family), task) => format!("{}, {task}", one_line(family)),
        }
    }
}

/// `text` without the control characters that would break a table's row or an SVG document.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl Report {
    pub(crate) fn ladders(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(Row::shares_ladder)
    }

    /// Reads a saved report.
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let in_file = |error: Error| error.with_context(path.display());
        let bytes = std::fs::read(path).map_err(|error| in_file(Error::io(error.to_string())))?;
        Self::from_json(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))
            .map_err(in_file)
    }

    fn from_json(json: &[u8]) -> Result<Self> {
        /// Read first, since another version may differ in everything else.
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }

        let unfit = |error| Error::input(format!("not a report that `--json` wrote: {error}"));
        let Header { version } = serde_json::from_slice(json).map_err(unfit)?;
        if version != VERSION {
            return Err(Error::input(format!(
                "the report is in format version {version}, and this program reads version {VERSION}"
            )));
        }
        serde_json::from_slice(json).map_err(unfit)
    }

    pub(crate) fn to_json(&self) -> Result<String> {
        let json = serde_json::to_string_pretty(self);
        json.map(|json| json + "\n")
            .map_err(|error| Error::io(error.to_string()))
    }
}

#[cfg(test)]
pub(crate) fn fixture() -> Report {
    Report::from_json(include_bytes!("../tests/fixtures/report-v1.json")).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_written_as_it_is_read() {
        assert_eq!(
            fixture().to_json().unwrap(),
            include_str!("../tests/fixtures/report-v1.json")
        );
    }

    #[test]
    fn another_version_is_refused() {
        let error = Report::from_json(br#"{"version": 2, "rows": 0}"#).unwrap_err();
        assert!(error.message().contains("format version 2"), "{error}");
    }
}
