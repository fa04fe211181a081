//! The values that are born by a day.

use std::fmt;
use std::ops::Bound::{Excluded, Unbounded};

use super::antichains::Forms;
use crate::{Dyadic, Error, Result, Store, Value};

/// The last day whose numbers are listed: there are two million of them.
const LAST_LISTED_DAY: u32 = 20;

/// A kind of value to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// Every value.
    All,
    /// The values in which, at every turn, both players can move or neither can.
    AllSmall,
    /// The values that lie between all negative and all positive numbers.
    Infinitesimal,
    /// The numbers.
    Number,
    /// The values that are their own [reduced canonical form](Value::reduced).
    Reduced,
}

impl Class {
    /// The last day that can be counted, and what stands in the way of the next.
    fn horizon(self) -> (u32, &'static str) {
        match self {
            Self::All => (
                3,
                "nobody knows how many are born by day 4, and there are more than 10^28",
            ),
            Self::Infinitesimal => (
                3,
                "their options may be any earlier values, and day 3 has far too many antichains",
            ),
            Self::AllSmall | Self::Reduced => (4, "day 4 has far too many antichains"),
            Self::Number => (63, "the count, 2^(day + 1) - 1, does not fit in 64 bits"),
        }
    }
}

/// The class as a plural noun: "all-small values".
impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::All => "values",
            Self::AllSmall => "all-small values",
            Self::Infinitesimal => "infinitesimals",
            Self::Number => "numbers",
            Self::Reduced => "reduced values",
        })
    }
}

/// The values of a class that are born by a day: see [`day`].
#[derive(Clone)]
pub struct DayCensus<'s> {
    store: &'s Store,
    day: u32,
    class: Class,
    count: u64,
    antichains: Option<u64>,
}

/// Counts the values of a class that are born by a day.
///
/// # Errors
/// A size-limit error, at once, for a census that cannot finish: beyond day 3 for all values and for
/// infinitesimals, day 4 for all-small and for reduced values, and day 63 for numbers.
pub fn day(store: &Store, day: u32, class: Class) -> Result<DayCensus<'_>> {
    let (last, obstacle) = class.horizon();
    if day > last {
        let message = format!("the {class} born by day {day} cannot be counted: {obstacle}");
        let hint = format!("day {last} is the last within reach");
        return Err(Error::too_large(message).with_hint(hint));
    }
    let (count, antichains) = if day == 0 || class == Class::Number {
        // Each day one number is born in each gap, and one beyond each end.
        ((0..day).fold(1, |count, _| 2 * count + 1), None)
    } else {
        let forms = forms_of_day(store, day, class)?;
        let count = match class {
            Class::All | Class::AllSmall => forms.count(),
            _ => members(&forms, class)?.len() as u64,
        };
        (count, Some(forms.antichains()))
    };
    Ok(DayCensus {
        store,
        day,
        class,
        count,
        antichains,
    })
}

impl<'s> DayCensus<'s> {
    /// The day.
    pub fn day(&self) -> u32 {
        self.day
    }

    /// The class.
    pub fn class(&self) -> Class {
        self.class
    }

    /// How many values there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many antichains of earlier values can be one side of a form. Numbers and day 0 need none.
    pub fn antichains(&self) -> Option<u64> {
        self.antichains
    }

    /// The values: numbers in rising order, and other classes in structural order.
    ///
    /// # Errors
    /// A size-limit error for numbers beyond day 20.
    pub fn values(&self) -> Result<Vec<Value<'s>>> {
        let values = born_by(self.store, self.day, self.class)?;
        match self.class {
            Class::Number => Ok(values),
            _ => self.store.sorted_values(values),
        }
    }
}

impl fmt::Debug for DayCensus<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} born by day {}", self.count, self.class, self.day)
    }
}

fn born_by(store: &Store, day: u32, class: Class) -> Result<Vec<Value<'_>>> {
    if day == 0 || class == Class::Number {
        return numbers(store, day);
    }
    members(&forms_of_day(store, day, class)?, class)
}

/// A set of forms that holds the canonical form of each value of the class that is born by the day.
fn forms_of_day(store: &Store, day: u32, class: Class) -> Result<Forms<'_>> {
    let earlier = |class| born_by(store, day - 1, class);
    match class {
        Class::AllSmall => Ok(Forms::new(store, earlier(class)?, Value::try_le)?.all_small()),
        // In a reduced form an option goes even if it is better by an infinitesimal.
        Class::Reduced => Forms::new(store, earlier(class)?, |g, h| {
            Ok(g.try_sub(h)?.left_stop()? <= Dyadic::ZERO)
        }),
        _ => Forms::new(store, earlier(Class::All)?, Value::try_le),
    }
}

fn members<'s>(forms: &Forms<'s>, class: Class) -> Result<Vec<Value<'s>>> {
    let mut members = Vec::new();
    for value in forms.values()? {
        let belongs = match class {
            Class::Infinitesimal => value.is_infinitesimal(),
            Class::Reduced => value.reduced()? == value,
            _ => true,
        };
        members.extend(belongs.then_some(value));
    }
    Ok(members)
}

fn numbers(store: &Store, day: u32) -> Result<Vec<Value<'_>>> {
    if day > LAST_LISTED_DAY {
        return Err(Error::too_large(format!(
            "the numbers born by day {day} are too many to list: the limit is day {LAST_LISTED_DAY}"
        )));
    }
    let mut line: Vec<Dyadic> = Vec::new();
    for _ in 0..=day {
        let mut longer = Vec::new();
        let mut low = Unbounded;
        for number in &line {
            longer.extend(Dyadic::simplest(low, Excluded(number)));
            longer.push(number.clone());
            low = Excluded(number);
        }
        longer.extend(Dyadic::simplest(low, Unbounded));
        line = longer;
    }
    let value = |number| store.check().map(|()| store.number(number));
    line.into_iter().map(value).collect()
}
