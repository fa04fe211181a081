//! The measures that games on boards share.

use super::{Adjacency, Grid};
use crate::game::Measure;

impl<const N: usize> Grid<N> {
    /// `cells` and `is_connected`, for [`Game::measures`](crate::Game::measures). They are about
    /// the cells in play, which are those that are not empty on the grid that `in_play` gives.
    pub fn measures<G: 'static>(adjacency: Adjacency, in_play: fn(&G) -> Self) -> Vec<Measure<G>> {
        vec![
            Measure::count("cells", "the number of cells in play", move |position| {
                in_play(position).count() as u64
            }),
            Measure::test(
                "is_connected",
                "whether the cells in play form one region",
                move |position| in_play(position).is_connected(adjacency),
            ),
        ]
    }

    fn count(&self) -> usize {
        (0..N).map(|kind| self.cells(kind).count()).sum()
    }

    fn is_connected(&self, adjacency: Adjacency) -> bool {
        let cells = self.count();
        let mut is_whole = cells == 1;
        self.clone()
            .wide_regions(adjacency, &mut |region| is_whole |= region.count() == cells);
        is_whole
    }
}
