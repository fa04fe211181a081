//! A table, as four lines: its game, its pattern, the range of `n` and its columns.

#![no_main]

use cgt_core::Result;
use cgt_core::expression::Answer;
use cgt_core::notation::Notation;
use cgt_core::research::{Column, Settings, Table};
use cgt_fuzz::{accepted, limits};

/// Each row has a time limit of its own.
const MOST_ROWS: usize = 12;

fn table([game, pattern, n, columns]: [&str; 4]) -> Result<Table> {
    Table::new(game, pattern, n.parse()?, None, Column::list(columns)?)
}

fn shown(answer: Answer<'_>) -> Result<String> {
    let notation = Notation::Ascii;
    answer.to_text_with(notation, |value| value.printed(notation)?.abbreviated(200))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines = text.lines().collect::<Vec<_>>().try_into().ok();
    let Some(table) = lines.and_then(|lines| accepted(table(lines))) else {
        return;
    };
    if table.rows() > MOST_ROWS {
        return;
    }
    // The text of each cell that was finished. The rules alone must give the same.
    let cells = |shortcuts| {
        let settings = Settings::new()
            .limits(limits())
            .threads(1)
            .shortcuts(shortcuts);
        let mut rows = Vec::new();
        accepted(table.run(&settings, |row| {
            let texts = row
                .cells()
                .iter()
                .map(|cell| accepted(cell.clone().and_then(shown)));
            rows.push(texts.collect::<Vec<_>>());
            Ok(())
        }))?;
        assert_eq!(rows.len(), table.rows());
        Some(rows.concat())
    };
    if let (Some(quick), Some(bare)) = (cells(true), cells(false)) {
        for pair in quick.iter().zip(&bare) {
            if let (Some(quick), Some(bare)) = pair {
                assert_eq!(quick, bare);
            }
        }
    }
});
