//! The scale and the ticks of an axis.

/// Sizes that span more than this factor get a logarithmic axis.
const WIDEST_LINEAR: f64 = 40.0;

/// The most steps between the ticks of an axis of sizes, so that their labels stay apart.
const MOST_STEPS: f64 = 5.0;

/// The share of the span of the sizes that is added at each end.
const MARGIN: f64 = 0.06;

pub(super) struct Axis {
    logarithmic: bool,
    /// Both ends and the step between ticks, as exponents if the axis is logarithmic.
    start: f64,
    end: f64,
    step: f64,
}

impl Axis {
    /// An axis for sizes of at least 1. On a linear one, exponential growth of the time is a straight
    /// line, and on a logarithmic one polynomial growth is.
    pub(super) fn of_sizes(sizes: impl Iterator<Item = f64>) -> Self {
        let (least, most) = extent(sizes);
        let logarithmic = most > least * WIDEST_LINEAR;
        let [least, most] = [least, most].map(|size| if logarithmic { size.log10() } else { size });
        // A single size still needs an axis round it.
        let span = (most - least).max(if logarithmic { 0.0 } else { 1.0 + most / 4.0 });
        let rough = (span / MOST_STEPS).max(1.0);
        let unit = 10f64.powf(rough.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * unit);
        let step = steps.into_iter().find(|&step| step >= rough);
        let (middle, half) = (least.midpoint(most), span * (0.5 + MARGIN));
        Self {
            logarithmic,
            start: middle - half,
            end: middle + half,
            step: step.unwrap_or(10.0 * unit),
        }
    }

    /// An axis for times, which ends at the longest.
    pub(super) fn of_times(seconds: impl Iterator<Item = f64>) -> Self {
        let (least, most) = extent(seconds);
        let start = (least / 2.0).min(most / 10.0).log10();
        Self {
            logarithmic: true,
            start,
            end: most.log10(),
            step: 1.0,
        }
    }

    pub(super) fn is_logarithmic(&self) -> bool {
        self.logarithmic
    }

    /// How far along the axis `amount` is, from 0 to 1.
    pub(super) fn share(&self, amount: f64) -> f64 {
        let place = if self.logarithmic {
            amount.log10()
        } else {
            amount
        };
        (place - self.start) / (self.end - self.start)
    }

    pub(super) fn ticks(&self) -> impl Iterator<Item = f64> {
        let first = (self.start / self.step).ceil();
        let places = (0..).map(move |index| (first + f64::from(index)) * self.step);
        places.take_while(|&place| place <= self.end).map(|place| {
            if self.logarithmic {
                10f64.powf(place)
            } else {
                place
            }
        })
    }
}

fn extent(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    numbers.fold((f64::MAX, 0.0), |(least, most), number| {
        (least.min(number), most.max(number))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_holds_its_sizes_between_a_few_round_ticks() {
        let ticks = |sizes: &[f64]| {
            let axis = Axis::of_sizes(sizes.iter().copied());
            assert!(
                sizes
                    .iter()
                    .all(|&size| (0.0..=1.0).contains(&axis.share(size)))
            );
            axis.ticks().collect::<Vec<_>>()
        };
        assert_eq!(ticks(&[18.0, 81.0]), [20.0, 40.0, 60.0, 80.0]);
        assert_eq!(ticks(&[10.0, 1e7]), [1e2, 1e4, 1e6]);
        assert_eq!(ticks(&[1.0]), [1.0]);
        assert!((1..=6).contains(&ticks(&[u64::MAX as f64]).len()));
    }
}
