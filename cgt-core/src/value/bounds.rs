//! A 16-byte summary of a value, which settles most comparisons without a look at any option.
//!
//! The summary places `G` among the probes `x + n.^ + *m`, where `x` is a stop of `G` and `m < 4`.
//! If `G <= H`, every probe below `G` is below `H`; and if a probe lies between them, `G <= H`.
//! Stops alone do this for hot games, and the ups do it for all-small ones.

use crate::number::{Dyadic, NumberUpStar, ups_to_cover};
use crate::unrolled::Unrolled;

/// Stops are fixed-point numbers with this many binary places.
const PLACES: u32 = 18;
const STARS: usize = 4;
/// Counts of ups are kept as seven-bit bytes, from this offset.
const BIAS: i32 = 64;
const MAX_UPS: i32 = 60;
const HIGH_BITS: u32 = 0x8080_8080;
const UNKNOWN: u32 = 0;

/// The greatest probes that are at most `G`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Floor {
    /// The right stop, rounded to odd: twice the fixed-point number if that is exact, and otherwise
    /// the odd code between its neighbours. This keeps order and commutes with negation.
    pub(super) stop: i32,
    /// Byte `m` is the greatest `n` with `stop + n.^ + *m <= G`. All are `UNKNOWN` if one of them is
    /// out of range or the stop is not exact.
    pub(super) ups: u32,
}

impl Floor {
    /// Below every floor: where a search for the best option starts.
    pub(super) const NONE: Self = Self {
        stop: i32::MIN,
        ups: UNKNOWN,
    };

    #[inline]
    fn new(stop: i32, ups: Option<[i32; STARS]>) -> Self {
        let known = ups.filter(|ups| stop & 1 == 0 && ups.iter().all(|n| n.abs() <= MAX_UPS));
        Self {
            stop,
            ups: known.map_or(UNKNOWN, |ups| {
                u32::from_le_bytes(ups.map_unrolled(|n| (n + BIAS) as u8))
            }),
        }
    }

    fn of_closed_form(value: &NumberUpStar) -> Self {
        let ups = i32::try_from(value.ups())
            .ok()
            .filter(|ups| ups.unsigned_abs() <= MAX_UPS as u32);
        let below = |ups: i32| [0, 1, 2, 3].map(|m| ups - ups_to_cover(value.nimber() ^ m) as i32);
        Self::new(encode(value.number()), ups.map(below))
    }

    #[inline]
    pub(super) fn rough_stop(self) -> f32 {
        self.stop as f32 / (2 << PLACES) as f32
    }

    pub(super) fn exact_stop(self) -> Option<Dyadic> {
        (self.stop & 1 == 0).then(|| Dyadic::from_parts(i128::from(self.stop), PLACES + 1))
    }

    #[inline]
    pub(super) fn ups(self) -> Option<[i32; STARS]> {
        (self.ups != UNKNOWN).then(|| {
            self.ups
                .to_le_bytes()
                .map_unrolled(|byte| i32::from(byte) - BIAS)
        })
    }

    /// The probes that are at most one of several values, among those at the greatest stop.
    #[inline(always)]
    pub(super) fn join(floors: impl Iterator<Item = Self> + Clone) -> Self {
        let mut stop = Self::NONE.stop;
        for floor in floors.clone() {
            stop = stop.max(floor.stop);
        }
        let (mut ups, mut known) = (UNKNOWN, true);
        for floor in floors {
            let tied = floor.stop == stop;
            let other = floor.ups & u32::from(tied).wrapping_neg();
            let keep = (at_least(ups, other) >> 7) * 0xff;
            ups = ups & keep | other & !keep;
            known &= !tied | (other != UNKNOWN);
        }
        Self {
            stop,
            ups: if known { ups } else { UNKNOWN },
        }
    }

    /// Whether some probe is known to be under this floor and not under `other`.
    #[inline(always)]
    fn exceeds(self, other: Self) -> bool {
        let by_ups = (other.ups != UNKNOWN) & (at_least(other.ups, self.ups) != HIGH_BITS);
        (self.stop > other.stop) | ((self.stop == other.stop) & by_ups)
    }

    /// Whether the sum of two values with these floors is known to be at least zero.
    #[inline(always)]
    fn covers(self, other: Self) -> bool {
        // Two biased bytes add up to 128 or more just when the counts add up to 0 or more.
        let by_ups = (self.ups + other.ups) & HIGH_BITS != 0;
        i64::from(self.stop) + i64::from(other.stop) + i64::from(by_ups) > 0
    }
}

/// The high bit of each byte in which `a` is at least `b`.
#[inline(always)]
fn at_least(a: u32, b: u32) -> u32 {
    ((a | HIGH_BITS) - b) & HIGH_BITS
}

fn encode(number: &Dyadic) -> i32 {
    let below = number.round_down(PLACES);
    let code = below
        .scaled_word(PLACES + 1)
        .map(|code| code + i128::from(below != *number));
    let in_range = code
        .and_then(|code| i32::try_from(code).ok())
        .filter(|&code| code != i32::MIN);
    in_range.unwrap_or(i32::MAX * number.signum())
}

/// The floors of `G` and of `-G`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) floor: Floor,
    pub(super) negative_floor: Floor,
}

impl Bounds {
    pub(super) fn of_closed_form(value: &NumberUpStar) -> Self {
        Self {
            floor: Floor::of_closed_form(value),
            negative_floor: Floor::of_closed_form(&value.negative()),
        }
    }

    /// The bounds of a form that does not equal a number, from the joined floors of the Left
    /// options of `G` and of `-G`.
    ///
    /// This is the definition of `<=` applied to the probes, whose options are probes again:
    /// `n.^ + *m = {0 | (n-1).^ + *(m xor 1)}` for `n >= 1`, except that `^* = {0,* | 0}`.
    #[inline]
    pub(super) fn of_form(best: [Floor; 2]) -> Self {
        // No Right option is at most a probe that has up to `free[0][m]` ups; `free[1]` is for -G.
        let free = [best[1], best[0]]
            .map_unrolled(|floor| floor.ups().map(|ups| ups.map_unrolled(|n| -n - 1)));
        let ups = match free {
            // A hot game is at most no Left option of a probe at its right stop.
            _ if best[0].stop != -best[1].stop => free,
            [Some(own), Some(negative)] => tepid_floors([own, negative]).map_unrolled(Some),
            _ => [None, None],
        };
        Self {
            floor: Floor::new(-best[1].stop, ups[0]),
            negative_floor: Floor::new(-best[0].stop, ups[1]),
        }
    }

    #[inline(always)]
    pub(super) fn negative(self) -> Self {
        Self {
            floor: self.negative_floor,
            negative_floor: self.floor,
        }
    }

    /// Whether `G <= H` is known to be false.
    #[inline(always)]
    pub(super) fn never_le(self, other: Self) -> bool {
        self.floor.exceeds(other.floor) | other.negative_floor.exceeds(self.negative_floor)
    }

    /// Whether `G <= H` is known to be true.
    #[inline(always)]
    pub(super) fn surely_le(self, other: Self) -> bool {
        self.negative_floor.covers(other.floor)
    }

    /// Whether a probe is known to be at least `G` and strictly under `floor`.
    #[inline(always)]
    pub(super) fn is_under(self, floor: Floor) -> bool {
        self.negative_floor.covers(Floor {
            stop: floor.stop,
            ups: floor.ups.saturating_sub(0x0101_0101),
        })
    }

    /// A rough measure of size in 34 bits, for trying the likeliest dominating option first.
    #[inline(always)]
    pub(super) fn height(self) -> i64 {
        let measure = |floor: Floor| {
            i64::from(floor.stop) + i64::from((floor.ups & 0xff) + (floor.ups >> 8 & 0xff))
        };
        measure(self.floor) - measure(self.negative_floor)
    }

    /// Whether `G <= H`, if the bounds tell.
    #[inline(always)]
    pub(super) fn le(self, other: Self) -> Option<bool> {
        let holds = self.surely_le(other);
        (holds | self.never_le(other)).then_some(holds)
    }
}

/// The ups of the floors of `G` and `-G`, for a game with equal stops.
fn tepid_floors(free: [[i32; STARS]; 2]) -> [[i32; STARS]; 2] {
    // Bit m of `stars[0]` says that *m <= G, and of `stars[1]` that G <= *m.
    let stars = (0..STARS).fold([0_u32; 2], |stars, m| {
        [0, 1].map_unrolled(|side| {
            stars[side] | u32::from((free[side][m] >= 0) & (stars[side ^ 1] == 0)) << m
        })
    });
    // The floor where it has no downs, and -1 elsewhere.
    let upward = [0, 1].map_unrolled(|side| {
        [0, 1, 2, 3].map_unrolled(|m| {
            let n = free[side][m];
            let left_options = if (n, m) == (1, 1) { 0b11 } else { 0b01 };
            if n >= 1 && stars[side ^ 1] & left_options == 0 {
                n
            } else {
                (stars[side] >> m & 1) as i32 - 1
            }
        })
    });
    // A probe with downs is at most G if G is not at most the probe's Left option.
    [0, 1].map_unrolled(|side| {
        [0, 1, 2, 3].map_unrolled(|m| match upward[side][m] {
            n @ 0.. => n,
            _ => free[side][m].min(-1).min(-upward[side ^ 1][m ^ 1] - 2),
        })
    })
}
