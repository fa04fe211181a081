//! A graph with no ground in character cells, as an arc diagram: the vertices in a row, and the
//! other edges over and under them.

use anstyle::Style;

use super::canvas::Canvas;
use super::{DIM, MAX_LABEL, MAX_WIDTH, tint};
use crate::game::picture::Omitted;
use crate::game::{Edge, Vertex};
use crate::render::layout::{components, neighbours};
use crate::render::words::{edge_letter, graph_note, shortened};
use crate::sort;

const MAX_ARCS: usize = 40;

pub(super) fn draw(
    vertices: &[Vertex],
    edges: &[Edge],
    omitted: Omitted,
) -> (Canvas, Option<String>) {
    let mut canvas = Canvas::default();
    // For each vertex that fits: its place in the row, its first column and the column after it.
    let mut places = vec![None; vertices.len()];
    let order = components(&neighbours(
        vertices.len(),
        edges.iter().map(|edge| edge.ends),
    ))
    .concat();
    let longest = edges
        .iter()
        .map(|edge| edge_text(edge).len())
        .max()
        .unwrap_or(0);
    let (gap, mut column) = (longest + 3, 0);
    for (place, &index) in order.iter().enumerate() {
        let vertex = &vertices[index];
        let label = shortened(&vertex.label, MAX_LABEL);
        let (text, style) = match vertex.owner {
            None => (format!("({label})"), Style::new()),
            owner => (
                format!("[{label}:{}]", edge_letter(owner)),
                tint(owner).bold(),
            ),
        };
        if column + text.len() > MAX_WIDTH {
            break;
        }
        let end = canvas.write(0, column, &text, style);
        places[index] = Some((place, column, end));
        column = end + gap;
    }

    let mut spans: Vec<_> = edges
        .iter()
        .filter_map(|edge| {
            let (u, v) = (places[edge.ends[0]]?, places[edge.ends[1]]?);
            Some((u.min(v), u.max(v), edge))
        })
        .collect();
    sort::by_key(&mut spans, |(u, v, _)| (v.0 - u.0, u.0));
    let mut lines: Vec<(isize, usize, usize, &Edge)> = Vec::new();
    for (u, v, edge) in spans {
        let middle = |(_, start, end): (usize, usize, usize)| start.midpoint(end - 1);
        let (from, to) = if u == v {
            (u.1, u.2 - 1)
        } else {
            (middle(u), middle(v))
        };
        let is_free = |row, from, to| !lines.iter().any(|l| l.0 == row && l.1 <= to && from <= l.2);
        if v.0 == u.0 + 1 && is_free(0, u.2, v.1 - 1) {
            lines.push((0, u.2, v.1 - 1, edge));
        } else if lines.len() < MAX_ARCS {
            let row = (1..)
                .flat_map(|n| [-n, n])
                .find(|&row| is_free(row, from, to));
            lines.extend(row.map(|row| (row, from, to, edge)));
        }
    }
    let style = |edge: &Edge| edge.owner.map_or(DIM, |owner| tint(Some(owner)));
    for &(row, from, to, edge) in &lines {
        canvas.across(row, from, to, style(edge));
    }
    for &(row, from, to, edge) in &lines {
        if row != 0 {
            canvas.upright(from, row, 0, style(edge));
            canvas.upright(to, row, 0, style(edge));
        }
        canvas.write(row, from + 1, &edge_text(edge), style(edge));
    }

    let shown = places.iter().flatten().count();
    (
        canvas,
        graph_note([shown, vertices.len()], [lines.len(), edges.len()], omitted),
    )
}

fn edge_text(edge: &Edge) -> String {
    let label = edge
        .label
        .as_deref()
        .map(|label| shortened(label, MAX_LABEL));
    let letter = edge.owner.map(|owner| edge_letter(Some(owner)).to_owned());
    label
        .into_iter()
        .chain(letter)
        .collect::<Vec<_>>()
        .join(":")
}
