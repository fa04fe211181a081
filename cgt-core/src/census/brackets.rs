//! Up-brackets in sums: how much is lost by adding the brackets of the parts.

use std::collections::BTreeMap;

use crate::analysis::Bracket;
use crate::{Error, Result, Value};

/// Two million pairs.
const MAX_MEMBERS: usize = 2000;

/// The sum of two members of a family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BracketPair {
    members: [usize; 2],
    bracket: Bracket,
    estimate: Bracket,
}

impl BracketPair {
    /// The places of the two parts in the family.
    pub fn members(&self) -> [usize; 2] {
        self.members
    }

    /// The bracket of the sum.
    pub fn bracket(&self) -> Bracket {
        self.bracket
    }

    /// The sum of the brackets of the parts.
    pub fn estimate(&self) -> Bracket {
        self.estimate
    }

    fn is_exact(&self) -> bool {
        self.bracket == self.estimate
    }

    fn is_wider(&self) -> bool {
        self.bracket.lower() < self.estimate.lower() || self.bracket.upper() > self.estimate.upper()
    }
}

/// The brackets of a family and of all its pairs: see [`brackets`].
#[derive(Clone, Debug)]
pub struct BracketCensus<'s> {
    members: Vec<(Value<'s>, Bracket)>,
    pairs: Vec<BracketPair>,
}

/// Compares the bracket of the sum with the sum of the brackets, for each unordered pair from a family.
/// A member is paired with itself too.
///
/// # Errors
/// A domain error if a member is not infinitesimal, and a size-limit error beyond 2,000 members.
pub fn brackets<'s>(family: &[Value<'s>]) -> Result<BracketCensus<'s>> {
    if family.len() > MAX_MEMBERS {
        return Err(Error::too_large(format!(
            "a family of {} has too many pairs: the limit is {MAX_MEMBERS} members",
            family.len()
        )));
    }
    let members = family.iter().map(|&value| Ok((value, value.bracket()?)));
    let members = members.collect::<Result<Vec<_>>>()?;
    let mut pairs = Vec::new();
    for (i, &(g, around_g)) in members.iter().enumerate() {
        g.store().check()?;
        for (j, &(h, around_h)) in members.iter().enumerate().skip(i) {
            pairs.push(BracketPair {
                members: [i, j],
                bracket: g.try_add(h)?.bracket()?,
                estimate: around_g.plus(around_h)?,
            });
        }
    }
    Ok(BracketCensus { members, pairs })
}

impl<'s> BracketCensus<'s> {
    /// The family, each member with its bracket.
    pub fn members(&self) -> &[(Value<'s>, Bracket)] {
        &self.members
    }

    /// Every pair.
    pub fn pairs(&self) -> &[BracketPair] {
        &self.pairs
    }

    /// How many sums have just the sum of the brackets.
    pub fn exact(&self) -> usize {
        self.count(BracketPair::is_exact)
    }

    /// How many sums have a bracket strictly inside the sum of the brackets.
    pub fn tighter(&self) -> usize {
        self.narrowing().values().sum()
    }

    /// How many sums have a bracket that sticks out of the sum of the brackets. The theory says none.
    pub fn wider(&self) -> usize {
        self.count(BracketPair::is_wider)
    }

    /// For each loss of width, how many of the tighter sums have it.
    pub fn narrowing(&self) -> BTreeMap<u64, usize> {
        let mut histogram = BTreeMap::new();
        for pair in self.pairs.iter().filter(|p| !p.is_exact() && !p.is_wider()) {
            let loss = pair.estimate.width() - pair.bracket.width();
            *histogram.entry(loss).or_default() += 1;
        }
        histogram
    }

    /// How many sums have the sum of the midpoints as the midpoint of their bracket.
    pub fn midpoints_add(&self) -> usize {
        let doubled = |b: Bracket| i128::from(b.lower()) + i128::from(b.upper());
        self.count(|pair| doubled(pair.bracket) == doubled(pair.estimate))
    }

    /// How many pairs have a pinned part.
    pub fn pinned(&self) -> usize {
        self.count(|pair| self.has_pinned_part(pair))
    }

    /// How many of the pairs with a pinned part are exact.
    pub fn pinned_exact(&self) -> usize {
        self.count(|pair| self.has_pinned_part(pair) && pair.is_exact())
    }

    fn has_pinned_part(&self, pair: &BracketPair) -> bool {
        pair.members.iter().any(|&i| self.members[i].1.is_pinned())
    }

    fn count(&self, test: impl Fn(&BracketPair) -> bool) -> usize {
        self.pairs.iter().filter(|pair| test(pair)).count()
    }
}
