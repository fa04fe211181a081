//! The canonical forms whose options come from a small set of values.
//!
//! A form has no dominated option when each side is an antichain. Whether it has a reversible one depends
//! only on how it compares with the options of its options, and those are few. So the antichains fall into
//! a few kinds that behave alike, and one test settles every pairing of two kinds.

use foldhash::HashMap;

use crate::{Player, Result, Store, Value, sort};

/// A set of the values, one bit for each.
type Set = u128;

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// All that the test for reversible options needs to know about one side of a form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Kind {
    empty: bool,
    /// The opponent's replies to the options of this side.
    replies: Set,
    /// The replies of any value that the player can match or beat with an option of this side.
    matched: Set,
}

/// The forms over a set of at most 128 values that holds the options of its members.
pub(super) struct Forms<'s> {
    store: &'s Store,
    /// Each comes after its options.
    values: Vec<Value<'s>>,
    /// Each value that is an option of another, with its options for Left and for Right.
    inner: Vec<(Set, [Set; 2])>,
    /// The antichains, by their kind as Left's options and as Right's.
    kinds: [Vec<(Kind, Vec<Set>)>; 2],
    all_small: bool,
}

impl<'s> Forms<'s> {
    /// The forms whose sides are antichains under `dominated`, which holds at least where `<=` does.
    pub(super) fn new(
        store: &'s Store,
        mut values: Vec<Value<'s>>,
        dominated: fn(Value<'s>, Value<'s>) -> Result<bool>,
    ) -> Result<Self> {
        assert!(values.len() <= Set::BITS as usize);
        let mut birthdays = Vec::new();
        for value in values.drain(..) {
            birthdays.push((value.birthday()?, value));
        }
        sort::by(&mut birthdays, |a, b| a.0.cmp(&b.0));
        values.extend(birthdays.into_iter().map(|(_, value)| value));

        let options = [
            relation(&values, |g, h| Ok(g.options(Player::Left)?.contains(&h)))?,
            relation(&values, |g, h| Ok(g.options(Player::Right)?.contains(&h)))?,
        ];
        let inner = options.iter().flatten().fold(0, |all, set| all | set);
        let no_better = [
            relation(&values, |g, h| h.try_le(g))?,
            relation(&values, |g, h| g.try_le(h))?,
        ];
        let rivals = relation(&values, |g, h| Ok(dominated(g, h)? || dominated(h, g)?))?;
        let antichains = antichains(&rivals);
        let kinds = [0, 1].map(|side| {
            let mut kinds = HashMap::<_, Vec<_>>::default();
            for &antichain in &antichains {
                let union = |sets: &[Set]| members(antichain).fold(0, |all, i| all | sets[i]);
                let kind = Kind {
                    empty: antichain == 0,
                    replies: union(&options[1 - side]),
                    matched: union(&no_better[side]) & inner,
                };
                kinds.entry(kind).or_default().push(antichain);
            }
            let mut kinds = Vec::from_iter(kinds);
            sort::by_key(&mut kinds, |&(kind, _)| kind);
            kinds
        });
        let with_options = |i: usize| (1 << i, [options[0][i], options[1][i]]);
        Ok(Self {
            store,
            values,
            inner: members(inner).map(with_options).collect(),
            kinds,
            all_small: false,
        })
    }

    /// Leaves out the forms in which only one player can move.
    pub(super) fn all_small(self) -> Self {
        Self {
            all_small: true,
            ..self
        }
    }

    pub(super) fn antichains(&self) -> u64 {
        self.kinds[0]
            .iter()
            .map(|(_, sets)| sets.len() as u64)
            .sum()
    }

    /// The number of canonical forms.
    pub(super) fn count(&self) -> u64 {
        let pairings = self.canonical_pairings();
        pairings.map(|(a, b)| (a.len() * b.len()) as u64).sum()
    }

    /// The values of the canonical forms.
    pub(super) fn values(&self) -> Result<Vec<Value<'s>>> {
        let side = |&set: &Set| members(set).map(|i| self.values[i]).collect::<Vec<_>>();
        let mut values = Vec::new();
        for (lefts, rights) in self.canonical_pairings() {
            let rights: Vec<_> = rights.iter().map(side).collect();
            for left in lefts.iter().map(side) {
                self.store.check()?;
                for right in &rights {
                    values.push(self.store.form(&left, right)?);
                }
            }
        }
        Ok(values)
    }

    fn canonical_pairings(&self) -> impl Iterator<Item = (&[Set], &[Set])> {
        self.kinds[0].iter().flat_map(move |(left, lefts)| {
            let rights = self.kinds[1].iter();
            rights
                .filter(move |(right, _)| self.is_canonical(left, right))
                .map(move |(_, rights)| (&lefts[..], &rights[..]))
        })
    }

    fn is_canonical(&self, left: &Kind, right: &Kind) -> bool {
        if self.all_small && left.empty != right.empty {
            return false;
        }
        // The inner values that are at least the form, and at most it, by the definition of the order.
        let (mut above, mut below): (Set, Set) = (0, 0);
        for &(value, options) in &self.inner {
            if options[1] & below == 0 {
                above |= value & !left.matched;
            }
            if options[0] & above == 0 {
                below |= value & !right.matched;
            }
        }
        left.replies & below == 0 && right.replies & above == 0
    }
}

/// For each value `g`, the set of the values `h` with `related(g, h)`.
fn relation<'s>(
    values: &[Value<'s>],
    related: impl Fn(Value<'s>, Value<'s>) -> Result<bool>,
) -> Result<Vec<Set>> {
    let row = |&g: &Value<'s>| {
        let mut others = values.iter().enumerate();
        others.try_fold(0, |set, (i, &h)| Ok(set | Set::from(related(g, h)?) << i))
    };
    values.iter().map(row).collect()
}

/// Every set that holds no two rivals, the empty one included.
fn antichains(rivals: &[Set]) -> Vec<Set> {
    let mut antichains = vec![0];
    for (i, rivals) in rivals.iter().enumerate() {
        for earlier in 0..antichains.len() {
            if antichains[earlier] & rivals == 0 {
                antichains.push(antichains[earlier] | 1 << i);
            }
        }
    }
    antichains
}
