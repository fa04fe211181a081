//! Says in words which theorems give the value of a picture.

use cgt_core::notation::Notation;
use cgt_core::{Result, Store, Value};

use crate::edge::{Colour, GROUND, Numbered};
use crate::numeral;
use crate::position::Hackenbush;
use crate::text::Syntax;
use crate::value::{Fold, Rule, Step};

/// A longer explanation leaves out its middle.
const MAX_STEPS: usize = 40;

/// A longer list, stalk or sum within a line leaves out its middle too.
const MAX_ITEMS: usize = 12;

pub(crate) fn lines(position: &Hackenbush, store: &Store) -> Result<Vec<String>> {
    let picture = position.numbered();
    let steps = Fold::new(store).steps(&picture)?;
    if steps.is_empty() {
        return Ok(vec!["No edge is left, so the value is 0.".to_owned()]);
    }
    let narrator = Narrator {
        position,
        picture,
        store,
    };
    let left_out = steps.len().saturating_sub(MAX_STEPS);
    let (first, last) = steps.split_at(steps.len() - 1);
    let told = first[..first.len() - left_out].iter().chain(last);
    let mut lines = told
        .map(|step| narrator.tell(step))
        .collect::<Result<Vec<_>>>()?;
    if left_out > 0 {
        lines.insert(
            MAX_STEPS - 1,
            format!("... and {left_out} more steps, and then:"),
        );
    }
    Ok(lines)
}

/// A value as it stands within a sentence.
pub(crate) fn brief(value: Value<'_>) -> Result<String> {
    value.printed(Notation::Ascii)?.abbreviated(60)
}

struct Narrator<'a> {
    position: &'a Hackenbush,
    picture: Numbered,
    store: &'a Store,
}

impl Narrator<'_> {
    fn tell(&self, step: &Step<'_>) -> Result<String> {
        match step {
            Step::Run {
                edges,
                crown,
                rule,
                value,
            } => self.run(edges, *crown, *rule, *value),
            Step::Join {
                vertex,
                parts,
                value,
            } => {
                let (first, second) = (brief(parts[0])?, brief(parts[1])?);
                let sum = format!("{first} + {second} = {}", brief(*value)?);
                Ok(match *vertex {
                    GROUND => format!("Parts that meet only at the ground add: {sum}."),
                    _ => format!("The branches at {} add: {sum}.", self.vertex(*vertex)),
                })
            }
            Step::Cycles {
                edges,
                crowns,
                fused,
                value,
            } => self.cycles(edges, crowns, *fused, *value),
        }
    }

    fn run(
        &self,
        edges: &[usize],
        crown: Value<'_>,
        rule: Rule,
        value: Value<'_>,
    ) -> Result<String> {
        let colours: Vec<_> = edges
            .iter()
            .map(|&edge| self.picture.edges[edge].colour)
            .collect();
        let mut subject = elide(colours.len(), "", |index| {
            Ok(colours[index].letter().into())
        })?;
        if edges.len() < self.picture.edges.len() {
            subject = format!("{subject} ({})", self.edges(edges)?);
        }
        let is_green = colours[0] == Colour::Green;
        let value = brief(value)?;
        if crown.is_zero() {
            return Ok(match (&colours[..], is_green) {
                ([_], _) => format!("{subject} is one edge, worth {value}."),
                (_, true) => format!("{subject} is a green stalk, which is a Nim heap: {value}."),
                (_, false) => format!(
                    "{subject} is a blue-red stalk, which is a binary numeral: {}{value}.",
                    reading(&colours)?
                ),
            });
        }
        let base = brief(match is_green {
            true => self.store.nimber(colours.len() as u64),
            false => self.store.number(numeral::read(&colours)),
        })?;
        let reason = match rule {
            Rule::Numeral => "the numeral goes on",
            Rule::Heap => "the Nim heap grows",
            Rule::AllSmallTop => "x : H = x + H for a number x under an all-small H",
            Rule::OrdinalSum => "an ordinal sum",
        };
        let crown = brief(crown)?;
        Ok(format!(
            "{subject} carries {crown}, so the colon principle gives {base} : {crown} = {value} ({reason})."
        ))
    }

    fn cycles(
        &self,
        edges: &[usize],
        crowns: &[(u32, Value<'_>)],
        fused: bool,
        value: Value<'_>,
    ) -> Result<String> {
        let (count, edges, value) = (edges.len(), self.edges(edges)?, brief(value)?);
        let mut carried = elide(crowns.len(), ", ", |index| {
            let (vertex, crown) = crowns[index];
            Ok(format!("{} at {}", brief(crown)?, self.vertex(vertex)))
        })?;
        if !crowns.is_empty() {
            carried = format!(" By the colon principle they carry {carried}.");
        }
        Ok(if fused {
            format!(
                "The {edges} lie on green cycles.{carried} By the fusion principle they are {count} \
                 loops, each worth *, and the total is {value}."
            )
        } else {
            format!(
                "The {edges} lie on cycles that cannot be fused.{carried} Search gives {value}."
            )
        })
    }

    fn edges(&self, edges: &[usize]) -> Result<String> {
        let noun = if edges.len() == 1 { "edge" } else { "edges" };
        let is_range = edges.len() > 2 && edges.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let list = match self.position.syntax() {
            Syntax::Branches if is_range => {
                format!("{} to {}", edges[0] + 1, edges[0] + edges.len())
            }
            Syntax::Branches => {
                elide(
                    edges.len(),
                    ", ",
                    |index| Ok((edges[index] + 1).to_string()),
                )?
            }
            Syntax::List => elide(edges.len(), ", ", |index| {
                Ok(self.position.edge_name(edges[index]))
            })?,
        };
        Ok(format!("{noun} {list}"))
    }

    fn vertex(&self, vertex: u32) -> String {
        let first_edge = self
            .picture
            .edges
            .iter()
            .position(|edge| edge.ends.contains(&vertex));
        match (self.position.syntax(), first_edge) {
            (Syntax::Branches, Some(edge)) => {
                let is_top = self.picture.edges[edge].ends[1] == vertex;
                format!(
                    "the {} of edge {}",
                    if is_top { "top" } else { "foot" },
                    edge + 1
                )
            }
            _ => format!("vertex {}", self.picture.names[vertex as usize]),
        }
    }
}

/// `2 - 1/2 + 1/4 = `, or nothing for a stalk of one colour.
fn reading(stalk: &[Colour]) -> Result<String> {
    let whole = numeral::first_run(stalk);
    if whole == stalk.len() {
        return Ok(String::new());
    }
    let terms = elide(stalk.len() - whole + 1, " ", |place| {
        let is_blue = stalk[whole + place - 1] == Colour::Blue;
        let sign = if is_blue { "+" } else { "-" };
        Ok(match place {
            0 if is_blue => whole.to_string(),
            0 => format!("-{whole}"),
            1..20 => format!("{sign} 1/{}", 1 << place),
            _ => format!("{sign} 1/2^{place}"),
        })
    })?;
    Ok(format!("{terms} = "))
}

/// Joins `count` items, with dots in place of the middle of a long list.
fn elide(count: usize, separator: &str, item: impl Fn(usize) -> Result<String>) -> Result<String> {
    let shown = if count > MAX_ITEMS {
        MAX_ITEMS - 2
    } else {
        count
    };
    let mut items = (0..shown).map(&item).collect::<Result<Vec<_>>>()?;
    if shown < count {
        items.extend(["...".to_owned(), item(count - 1)?]);
    }
    Ok(items.join(separator))
}
