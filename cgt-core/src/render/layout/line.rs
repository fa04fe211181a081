//! Things in a line, each as near to where it wants to be as the others allow.

pub(crate) struct Wish {
    pub place: f64,
    pub weight: f64,
    pub width: f64,
}

/// Centres that keep the order and do not overlap, with the least weighted squared error. This is
/// isotonic regression, by pooling adjacent violators.
pub(crate) fn line_up(wishes: impl IntoIterator<Item = Wish>) -> Vec<f64> {
    struct Pool {
        shift: f64,
        weight: f64,
        len: usize,
    }
    let (mut pools, mut packed, mut end) = (Vec::<Pool>::new(), Vec::new(), 0.0);
    for Wish {
        place,
        weight,
        width,
    } in wishes
    {
        let centre = end + width / 2.0;
        packed.push(centre);
        end += width;
        let mut pool = Pool {
            shift: place - centre,
            weight,
            len: 1,
        };
        while let Some(last) = pools.pop_if(|last| last.shift > pool.shift) {
            let weight = last.weight + pool.weight;
            let shift = (last.shift * last.weight + pool.shift * pool.weight) / weight;
            pool = Pool {
                shift,
                weight,
                len: last.len + pool.len,
            };
        }
        pools.push(pool);
    }
    let shifts = pools
        .iter()
        .flat_map(|pool| std::iter::repeat_n(pool.shift, pool.len));
    packed
        .iter()
        .zip(shifts)
        .map(|(centre, shift)| centre + shift)
        .collect()
}
