//! The positions of a given size, for searches, and the workloads of the benchmarks.

use cgt_core::game::graph::Graphs;
use cgt_core::game::{Family, Grid, Symmetry, Workload, read_size};
use cgt_core::{Player, Result};

use crate::board::{Snort, Vertex};

const SIZES: &str = "`5` is the graphs on 5 vertices, and `2x4` is the parts of a 2 by 4 grid";

/// The kinds of vertex, in the order of a family of graphs.
const OWNERS: [Option<Player>; 3] = [None, Some(Player::Left), Some(Player::Right)];

pub(crate) fn family(size: &str) -> Result<Family<Snort>> {
    let (_, vertices) = read_size(size).map_err(|error| error.with_hint(SIZES))?;
    if size.trim().parse() != Ok(vertices) {
        return Ok(Grid::<3>::family(size, Symmetry::Colours)?.map(|cells| on_grid(&cells)));
    }
    Graphs::on(vertices).vertex_kinds(3).family(|graph| {
        let owners = graph.vertices().map(|kind| OWNERS[kind]);
        Some(Snort::numbered(owners, graph.edges().map(|(ends, _)| ends)))
    })
}

/// A vertex for each cell that is not empty. Kinds 0 and 1 are the players', and kind 2 is free.
fn on_grid(cells: &Grid<3>) -> Snort {
    let vertex = |index: usize| {
        let owner = OWNERS[(cells.get(index)? + 1) % 3];
        Some(Vertex {
            name: index as u32,
            owner,
        })
    };
    let vertices: Vec<_> = (0..cells.rows() * cells.columns()).map(vertex).collect();
    grid(cells.rows() as u32, cells.columns() as u32).induced(&vertices)
}

/// The grid graph, numbered row by row.
fn grid(rows: u32, columns: u32) -> Snort {
    let cells = 0..rows * columns;
    let across = cells
        .clone()
        .filter(|cell| cell % columns > 0)
        .map(|cell| [cell - 1, cell]);
    let down = cells
        .clone()
        .filter(|&cell| cell >= columns)
        .map(|cell| [cell - columns, cell]);
    Snort::numbered(cells.map(|_| None), across.chain(down))
}

pub(crate) fn workloads() -> Vec<Workload> {
    let ladder = [
        (3, 4, "stop_count(g) == 286"),
        (3, 5, "stop_count(g) == 3204"),
        (4, 4, "0"),
        (3, 6, "stop_count(g) == 55530"),
        (4, 5, "stop_count(g) == 515510"),
    ];
    let rung = |(rows, columns, answer): (u32, u32, &str)| {
        Workload::new(grid(rows, columns).to_string())
            .size((rows * columns).into())
            .expect(answer)
    };
    ladder.map(rung).into()
}
