//! The partial order of some values, as a Hasse diagram.

use super::{Figure, SHORT_LABEL, remark};
use crate::render::layout::{Layers, at};
use crate::render::scene::{Ink, Label, Scene};
use crate::{Error, Result, Value};

const MAX_VALUES: usize = 70;
const LEVEL: f64 = 62.0;

pub(crate) fn draw(values: &[Value<'_>]) -> Result<Figure> {
    if values.len() > MAX_VALUES {
        let count = values.len();
        return Err(Error::too_large(format!(
            "the order of {count} values is too large to draw: the limit is {MAX_VALUES}"
        )));
    }
    let mut values = match values.first() {
        Some(first) => first.store().sorted_values(values.iter().copied())?,
        None => Vec::new(),
    };
    values.dedup();
    let covers = covers(&values)?;
    // A value is one level above the highest that it covers. No chain is longer than the list.
    let mut levels = vec![0; values.len()];
    for &[low, high] in covers.iter().cycle().take(covers.len() * values.len()) {
        levels[high] = levels[high].max(levels[low] + 1);
    }

    let font = Ink::Black.font(14.0);
    let labels = values
        .iter()
        .map(|&value| Label::value(value, SHORT_LABEL))
        .collect::<Result<Vec<_>>>()?;
    let mut layers = Layers::default();
    for (label, &level) in labels.iter().zip(&levels) {
        layers.add_vertex(level, Scene::plate_width(label, font).max(54.0) + 18.0);
    }
    // An edge that skips levels gets a bend on each, which keeps it clear of the labels there.
    let mut paths = Vec::new();
    for [low, high] in covers {
        let mut path = vec![low];
        for level in levels[low] + 1..levels[high] {
            path.push(layers.add_vertex(level, 10.0));
            levels.push(level);
        }
        path.push(high);
        path.windows(2)
            .for_each(|pair| layers.add_edge(pair[0], pair[1]));
        paths.push(path);
    }
    let (x, _) = layers.arrange();
    let rise = x.iter().fold(LEVEL, |rise, x| rise.max(x / 11.0));
    let place = |vertex: usize| at(x[vertex], -rise * levels[vertex] as f64);

    let mut scene = Scene::default();
    for path in paths {
        let mut points: Vec<_> = path.iter().map(|&vertex| place(vertex)).collect();
        points[0].y -= 0.8 * font.size;
        points[path.len() - 1].y += 0.8 * font.size;
        scene.line(points, Ink::Grey.pen(1.2));
    }
    for (vertex, label) in labels.into_iter().enumerate() {
        scene.plate(place(vertex), label, font);
    }
    let reading =
        remark("One value is greater than another when lines lead down from it to the other.");
    Ok(Figure::new("Order", [scene, reading], None))
}

/// The pairs `[low, high]` of indices with `low < high` as values, and nothing between them.
fn covers(values: &[Value<'_>]) -> Result<Vec<[usize; 2]>> {
    let row = |low: &Value<'_>| {
        values
            .iter()
            .map(|high| Ok(low != high && low.try_le(*high)?))
            .collect()
    };
    let less: Vec<Vec<bool>> = values.iter().map(row).collect::<Result<_>>()?;
    let all = || 0..values.len();
    let pairs = all().flat_map(|low| all().map(move |high| [low, high]));
    Ok(pairs
        .filter(|&[low, high]| {
            less[low][high] && !all().any(|mid| less[low][mid] && less[mid][high])
        })
        .collect())
}

#[cfg(test)]
mod tests {
    use crate::Store;

    #[test]
    fn day_one_is_a_diamond() {
        let store = Store::new();
        let values = [
            store.number(-1),
            store.zero(),
            store.nimber(1),
            store.number(1),
        ];
        assert_eq!(
            super::covers(&values).unwrap(),
            [[0, 1], [0, 2], [1, 3], [2, 3]]
        );
    }
}
