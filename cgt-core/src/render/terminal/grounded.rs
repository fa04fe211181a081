//! A graph on the ground in character cells, as a visibility representation: every joint is a
//! level bar, and every edge is upright.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::{DIM, MAX_LABEL, MAX_WIDTH, Terminal, tint};
use crate::game::Edge;
use crate::game::picture::Omitted;
use crate::render::layout::GroundedLayout;
use crate::render::words::{edge_letter, shortened};
use crate::sort;

const MAX_EDGES: usize = 80;
const MAX_LEVEL: usize = 16;

/// A joint, or the top of a loop.
#[derive(Default)]
struct Bar {
    /// The posts that rise from it, from left to right.
    rising: Vec<usize>,
    /// The posts that hold it up. It is centred over the first.
    holding: Vec<usize>,
    row: isize,
    span: [usize; 2],
}

/// An edge, or one leg of a loop.
struct Post<'a> {
    foot: usize,
    head: usize,
    column: usize,
    edge: &'a Edge,
    lettered: bool,
}

struct Frame<'a> {
    bars: Vec<Bar>,
    posts: Vec<Post<'a>>,
    /// The bars, each after those that hold it up.
    order: Vec<usize>,
}

pub(super) fn draw(
    terminal: &Terminal,
    edges: &[Edge],
    omitted: Omitted,
) -> (Canvas, Option<String>) {
    let draw = |layout: &GroundedLayout| Frame::new(layout).draw(terminal, layout);
    let layout = GroundedLayout::new(edges, MAX_EDGES, MAX_LEVEL, |layout| {
        let canvas = draw(layout);
        canvas.width() <= MAX_WIDTH && canvas.height() <= 3 * MAX_LEVEL
    });
    (draw(&layout), layout.note(omitted))
}

impl<'a> Frame<'a> {
    fn new(layout: &GroundedLayout<'a>) -> Self {
        let joints = &layout.joints;
        let mut order: Vec<usize> = (0..joints.len()).collect();
        let lower = |&u: &usize, &v: &usize| {
            let (u, v) = (joints[u], joints[v]);
            u.level.cmp(&v.level).then(u.x.total_cmp(&v.x))
        };
        sort::by(&mut order, lower);
        let mut frame = Self {
            bars: joints.iter().map(|_| Bar::default()).collect(),
            posts: Vec::new(),
            order,
        };

        let mut edges = layout.edges.clone();
        edges.iter_mut().for_each(|(ends, _)| sort::by(ends, lower));
        sort::by(&mut edges, |(a, _), (b, _)| {
            joints[a[1]]
                .x
                .total_cmp(&joints[b[1]].x)
                .then(lower(&a[0], &b[0]))
        });
        for ([foot, head], edge) in edges {
            if foot == head || joints[head].level == 0 {
                let top = frame.bars.len();
                frame.bars.push(Bar::default());
                frame.order.push(top);
                frame.add_post(foot, top, edge, false);
                frame.add_post(head, top, edge, true);
            } else {
                frame.add_post(foot, head, edge, true);
            }
        }

        let mut next_column = 2;
        for index in 0..joints.len() {
            let foot = frame.order[index];
            if joints[foot].level == 0 {
                frame.assign_columns(foot, &mut next_column);
            }
        }
        frame.assign_rows();
        frame
    }

    fn add_post(&mut self, foot: usize, head: usize, edge: &'a Edge, lettered: bool) {
        self.bars[foot].rising.push(self.posts.len());
        self.bars[head].holding.push(self.posts.len());
        self.posts.push(Post {
            foot,
            head,
            column: 0,
            edge,
            lettered,
        });
    }

    /// Gives each leaf of a spanning tree a column of its own, from `next` on. Returns the column
    /// from which the bar is best held up.
    fn assign_columns(&mut self, bar: usize, next: &mut usize) -> usize {
        let rising = self.bars[bar].rising.clone();
        for &index in &rising {
            let head = self.posts[index].head;
            let is_trunk = self.bars[head].holding[0] == index;
            let column = if is_trunk {
                self.assign_columns(head, next)
            } else {
                *next
            };
            let post = &mut self.posts[index];
            let label = post.edge.label.as_deref().filter(|_| post.lettered);
            post.column = column;
            *next = (*next)
                .max(column + label.map_or(4, |label| shortened(label, MAX_LABEL).width() + 4));
        }
        let column = |rank: usize| self.posts[rising[rank]].column;
        match rising.len() {
            0 => *next,
            count => column((count - 1) / 2).midpoint(column(count / 2)),
        }
    }

    /// Puts each bar as low as it can go without touching another.
    fn assign_rows(&mut self) {
        for (done, &index) in self.order.iter().enumerate() {
            let bar = &self.bars[index];
            let columns = bar
                .rising
                .iter()
                .chain(&bar.holding)
                .map(|&post| self.posts[post].column);
            let span = columns.fold([usize::MAX, 0], |[low, high], c| [low.min(c), high.max(c)]);
            let feet = bar
                .holding
                .iter()
                .map(|&post| self.bars[self.posts[post].foot].row - 2);
            let mut row = feet.min().unwrap_or(0);
            let placed = || self.order[..done].iter().map(|&other| &self.bars[other]);
            let touches =
                |other: &Bar| other.span[0] <= span[1] + 1 && span[0] <= other.span[1] + 1;
            while row < 0 && placed().any(|other| other.row == row && touches(other)) {
                row -= 2;
            }
            self.bars[index].row = row;
            self.bars[index].span = span;
        }
    }

    fn draw(&self, terminal: &Terminal, layout: &GroundedLayout) -> Canvas {
        let mut canvas = Canvas::default();
        let style = |post: &Post| tint(post.edge.owner);
        for (index, bar) in self.bars.iter().enumerate() {
            let is_loop = index >= layout.joints.len();
            let style = if is_loop {
                style(&self.posts[bar.holding[0]])
            } else {
                Style::new()
            };
            canvas.across(bar.row, bar.span[0], bar.span[1], style);
        }
        for post in &self.posts {
            canvas.upright(
                post.column,
                self.bars[post.foot].row,
                self.bars[post.head].row,
                style(post),
            );
        }
        for post in self.posts.iter().filter(|post| post.lettered) {
            let row = self.bars[post.foot].row - 1;
            canvas.write(
                row,
                post.column,
                edge_letter(post.edge.owner),
                style(post).bold(),
            );
            if let Some(label) = &post.edge.label {
                canvas.write(row, post.column + 2, &shortened(label, MAX_LABEL), DIM);
            }
        }

        let right = self.posts.iter().map(|post| post.column).max().unwrap_or(2);
        canvas.write(0, 0, &terminal.pick("═", "=").repeat(right + 3), DIM);
        for (joint, bar) in layout.joints.iter().zip(&self.bars) {
            let column = self.posts[*bar.holding.first().unwrap_or_else(|| &bar.rising[0])].column;
            match (joint.level, joint.cut) {
                (0, _) => canvas.write(0, column, terminal.pick("╧", "="), DIM),
                (_, true) => canvas.write(bar.row, column, terminal.pick("⋮", ":"), Style::new()),
                (_, false) => canvas.write(
                    bar.row,
                    self.middle(bar).unwrap_or(column),
                    terminal.pick("●", "o"),
                    Style::new(),
                ),
            };
        }
        canvas
    }

    /// The middle of the posts that hold up a bar, unless another joint's edge passes over it there.
    fn middle(&self, bar: &Bar) -> Option<usize> {
        let columns = || bar.holding.iter().map(|&post| self.posts[post].column);
        let middle = columns().min()?.midpoint(columns().max()?);
        let passes =
            |post: &Post| self.bars[post.head].row < bar.row && bar.row < self.bars[post.foot].row;
        let crossed = self
            .posts
            .iter()
            .any(|post| post.column == middle && passes(post));
        (!crossed).then_some(middle)
    }
}
