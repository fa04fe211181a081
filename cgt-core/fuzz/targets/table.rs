//! A table, as six lines: its game, its pattern, the ranges of `n` and `m`, its columns, and `misere`
//! or anything else.

#![no_main]

use std::io;

use cgt_core::Result;
use cgt_core::expression::Answer;
use cgt_core::notation::Notation;
use cgt_core::render::{Format, Plot};
use cgt_core::report::{Style, TableFormat, TableWriter};
use cgt_core::research::{Column, Settings, Table};
use cgt_fuzz::{accepted, limits};

/// Each row has a time limit of its own.
const MOST_ROWS: usize = 12;

fn table([game, pattern, n, m, columns, play]: [&str; 6]) -> Result<Table> {
    let m = (!m.is_empty()).then(|| m.parse()).transpose()?;
    let table = Table::new(game, pattern, n.parse()?, m, Column::list(columns)?)?;
    match play {
        "misere" => table.misere(),
        _ => Ok(table),
    }
}

/// Writes the table in every format of text, since its labels are the user's text too.
fn write(table: &Table) -> Result<()> {
    let mut writers = Vec::new();
    for &format in TableFormat::ALL
        .iter()
        .filter(|&&it| it != TableFormat::Xlsx)
    {
        writers.push(TableWriter::for_table(table, format, Style::new()));
        writers.extend(accepted(TableWriter::for_matrix(
            table,
            format,
            Style::new(),
        )));
    }
    let mut plot = accepted(Plot::new(table));
    let periods = table.run(&Settings::new().limits(limits()).threads(1), |row| {
        plot.take_if(|plot| accepted(plot.push_row(row)).is_none());
        writers
            .iter_mut()
            .try_for_each(|writer| writer.push_row(row))
    })?;
    for mut writer in writers {
        writer.finish(&periods, &mut io::sink()).unwrap();
    }
    if let Some(plot) = plot {
        plot.drawing().render(Format::Svg);
    }
    Ok(())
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
    accepted(write(&table));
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
