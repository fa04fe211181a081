//! Heaps of counters.

use crate::game::picture::Place;
use crate::render::layout::at;
use crate::render::scene::{Area, Detail, Face, Ink, Scene};
use crate::render::words::heaps_note;

const MAX_HEAPS: usize = 32;
/// A taller heap is drawn with a break in it.
const MAX_COUNTERS: u64 = 14;
const BREAK: std::ops::Range<u64> = 7..10;
const PITCH: f64 = 11.0;

pub(super) fn draw(sizes: &[u64], detail: Detail) -> (Scene, Option<String>) {
    let shown = sizes.len().min(MAX_HEAPS);
    let heaps = sizes[..shown]
        .iter()
        .enumerate()
        .map(|(index, &size)| heap(size, index, detail));
    (Scene::flow(heaps, 8.0), heaps_note(shown, sizes.len()))
}

fn heap(size: u64, index: usize, detail: Detail) -> Scene {
    let mut scene = Scene::default();
    let height = size.min(MAX_COUNTERS);
    let middle = |counter: u64| at(0.0, -PITCH * (counter as f64 + 0.6));
    let whole = [middle(height) - at(21.0, 14.0), at(21.0, 19.0)];
    scene.target(Place::Heap(index), Area::Panel(whole, 6.0));
    for counter in 0..height {
        if size > MAX_COUNTERS && BREAK.contains(&counter) {
            scene.disc(middle(counter), 1.8, Ink::Green, None);
        } else {
            let half = at(15.0, 4.5);
            scene.panel(
                [middle(counter) - half, middle(counter) + half],
                4.0,
                Ink::Green,
                None,
            );
            let hidden = if counter < BREAK.end {
                0
            } else {
                size - height
            };
            let half = at(18.0, PITCH / 2.0);
            let corners = [middle(counter) - half, middle(counter) + half];
            scene.target(
                Place::Counter(index, counter + hidden),
                Area::Panel(corners, 5.0),
            );
        }
    }
    scene.line([at(-19.0, 0.0), at(19.0, 0.0)], Ink::Grey.pen(1.4));
    scene.text(
        middle(height) - at(0.0, 4.0),
        size.to_string(),
        Ink::Black.font(13.0).face(Face::Bold),
    );
    if detail == Detail::Full {
        let font = Ink::Grey.font(11.0);
        scene.text(at(0.0, 11.0), format!("heap {}", index + 1), font);
    }
    scene
}
