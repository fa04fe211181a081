//! The pictures of a given size, for searches, and the workloads of the benchmarks.

use cgt_core::game::graph::Graphs;
use cgt_core::game::{Family, Workload, read_size};
use cgt_core::{Error, Result};

use crate::edge::{Colour, Edge, first_floating};
use crate::position::Hackenbush;
use crate::text::Syntax;

const SIZES: &str = "`8` is the stalks of up to 8 edges, and `graph:4` is the graphs on the ground \
                     and up to 4 more vertices";

pub(crate) fn family(size: &str) -> Result<Family<Hackenbush>> {
    let lower = size.trim().to_ascii_lowercase();
    let graph = lower.strip_prefix("graph:");
    let number = match read_size(graph.unwrap_or(&lower)) {
        Ok((1, number)) => number,
        Ok(_) => {
            let error = Error::input("a Hackenbush size is one number").at(0..size.len());
            return Err(error.in_text(size).with_hint(SIZES));
        }
        Err(error) => return Err(error.with_hint(SIZES)),
    };
    if graph.is_some() {
        graphs(number)
    } else {
        Ok(stalks(number))
    }
}

fn stalks(height: usize) -> Family<Hackenbush> {
    let count = (0..height).try_fold(1u64, |count, _| count.checked_mul(3)?.checked_add(1));
    let Some(count) = count else {
        // Too many to number, so they can only be sampled. Choice 0 leaves an edge out.
        return Family::new(vec![4; height], |filling| {
            let chosen = filling.iter().filter_map(|choice| choice.checked_sub(1));
            let colours: Vec<_> = chosen.map(|colour| Colour::ALL[colour as usize]).collect();
            Hackenbush::from_colours(&colours)
        });
    };
    Family::new(vec![count], |index| {
        Hackenbush::from_colours(&nth_stalk(index[0]))
    })
    .weighted_by(|index| nth_stalk(index[0]).len() as u64)
}

/// Stalks are the numerals of bijective base 3, so the shorter come first.
fn nth_stalk(mut index: u64) -> Vec<Colour> {
    let mut colours = Vec::new();
    while let Some(rest) = index.checked_sub(1) {
        colours.push(Colour::ALL[(rest % 3) as usize]);
        index = rest / 3;
    }
    colours.reverse();
    colours
}

fn graphs(vertices: usize) -> Result<Family<Hackenbush>> {
    Graphs::on(vertices + 1)
        .rooted()
        .edge_kinds(3)
        .family(|graph| {
            let coloured = |(ends, kind): (_, usize)| Edge {
                ends,
                colour: Colour::ALL[kind],
            };
            let edges: Vec<_> = graph.edges().map(coloured).collect();
            first_floating(&edges)
                .is_none()
                .then(|| Hackenbush::new(edges, Syntax::List))
        })
}

/// Blue-red cycles, which need search, and then pictures that the theorems settle.
pub(crate) fn workloads() -> Vec<Workload> {
    let ladder = |(rungs, value)| {
        Workload::new(ladder(rungs))
            .family("blue-red ladders")
            .size(3 * rungs)
            .expect(value)
    };
    let bed = |(legs, mattress, edges, value)| {
        Workload::new(redwood_bed(legs, mattress))
            .family("redwood beds")
            .size(edges)
            .expect(value)
    };
    let beds = [
        (3, "11-21-12-22-13-23-11:R", 12, "1/8"),
        (5, "11-21-12-22-13-23-14-24-15-25-11:R", 20, "1/8"),
        (
            7,
            "12-21-11-22-14-26-12:R,11-23-16-24-13-25-17-27-16:R,26-15-27:R",
            30,
            "1/128",
        ),
    ];
    // 1 - 1/2 + 1/4 - ... falls short of 2/3 by a third of its last term.
    let stalk = |edges: u64| {
        Workload::new(format!("(LR)^{}", edges / 2))
            .family("(LR)^n")
            .size(edges)
            .expect(format!(
                "birthday(g) == {edges} and birthday(2 - times(3, g)) == {edges}"
            ))
    };
    // A stalk under an odd cycle is one edge higher.
    let lollipop = |n: u64| {
        Workload::new(format!("(E)^{}:A(E)^{}:A", n - 1, n + 1))
            .family("green lollipops")
            .size(2 * n)
            .expect(format!("*{n}"))
    };
    [
        [(5, "-9/4"), (7, "-9/4"), (8, "-5/2")].map(ladder),
        beds.map(bed),
        [50, 500, 5000].map(stalk),
        [50, 5000, 50_000].map(lollipop),
    ]
    .concat()
}

/// Blue feet, under red legs whose tops are the vertices from 11 on, and a red mattress.
fn redwood_bed(legs: u64, mattress: &str) -> String {
    let legs: String = (1..=legs)
        .map(|leg| format!("0-{leg}:L,{leg}-1{leg}:R,"))
        .collect();
    legs + mattress
}

/// A ladder that stands on both rails, with colours that give it no symmetry.
fn ladder(rungs: u64) -> String {
    let storey = |storey: u64| {
        let (left, right) = (2 * storey + 1, 2 * storey + 2);
        [
            (left.saturating_sub(2), left),
            (right - 2, right),
            (left, right),
        ]
    };
    let edges = (0..rungs).flat_map(storey).zip("LRRLR".chars().cycle());
    let items: Vec<_> = edges
        .map(|((from, to), colour)| format!("{from}-{to}:{colour}"))
        .collect();
    items.join(",")
}
