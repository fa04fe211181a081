//! Values outside any store, for saving and for moving between stores.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Id, Store, Value};
use crate::error::{Error, Result};
use crate::number::{Dyadic, NumberUpStar};
use crate::player::Player;

const VERSION: u32 = 1;

/// An owned value, with each distinct subposition written once. Equal values give equal DAGs.
///
/// It serialises as a format version and a list of nodes. A node is a number-up-star value, or two
/// lists of indices of earlier nodes. The last node is the value.
///
/// ```
/// use cgt_core::{Dag, Store};
///
/// let store = Store::new();
/// let json = serde_json::to_string(&store.nimber(2).to_dag()?)?;
/// assert_eq!(json, r#"{"version":1,"nodes":[{"number":"0","ups":"0","nimber":"2"}]}"#);
///
/// let other = Store::new();
/// assert_eq!(other.import(&serde_json::from_str::<Dag>(&json)?)?.as_nimber(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Dag {
    version: u32,
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a node: number, ups and nimber, or left and right"
)]
enum Node {
    Closed {
        number: Dyadic,
        #[serde(with = "as_text")]
        ups: i64,
        #[serde(with = "as_text")]
        nimber: u64,
    },
    Form {
        left: Vec<usize>,
        right: Vec<usize>,
    },
}

/// Many JSON readers round integers above 2^53, so these go as strings.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub(super) fn serialize<S: Serializer>(
        integer: &impl Display,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_str(integer)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(D::Error::custom)
    }
}

#[derive(Deserialize)]
struct Unchecked {
    version: u32,
    nodes: Vec<Node>,
}

impl TryFrom<Unchecked> for Dag {
    type Error = Error;

    fn try_from(Unchecked { version, nodes }: Unchecked) -> Result<Self> {
        if version != VERSION {
            return Err(Error::input(format!(
                "this value has format version {version}, and only {VERSION} is known"
            )));
        }
        if nodes.is_empty() {
            return Err(Error::input("a value has at least one node"));
        }
        for (index, node) in nodes.iter().enumerate() {
            match node {
                Node::Form { left, right }
                    if left.iter().chain(right).any(|&option| option >= index) =>
                {
                    return Err(Error::input(format!(
                        "node {index} has an option that is not an earlier node"
                    )));
                }
                Node::Closed { ups, .. } => {
                    drop(NumberUpStar::checked(Dyadic::ZERO, Some(*ups), 0)?)
                }
                Node::Form { .. } => {}
            }
        }
        Ok(Self { version, nodes })
    }
}

impl Value<'_> {
    /// An owned copy, which can outlive the store and be serialised.
    pub fn to_dag(self) -> Result<Dag> {
        let mut nodes = Vec::new();
        self.export(&mut nodes, &mut HashMap::default())?;
        Ok(Dag {
            version: VERSION,
            nodes,
        })
    }

    fn export(self, nodes: &mut Vec<Node>, indices: &mut HashMap<Id, usize>) -> Result<usize> {
        if let Some(&index) = indices.get(&self.id) {
            return Ok(index);
        }
        let node = match self.as_number_up_star() {
            Some(value) => Node::Closed {
                number: value.number().clone(),
                ups: value.ups(),
                nimber: value.nimber(),
            },
            None => self.store.deeper(|| {
                let mut side = |player| -> Result<Vec<usize>> {
                    self.sorted_options(player)?
                        .into_iter()
                        .map(|option| option.export(nodes, indices))
                        .collect()
                };
                Ok(Node::Form {
                    left: side(Player::Left)?,
                    right: side(Player::Right)?,
                })
            })?,
        };
        indices.insert(self.id, nodes.len());
        nodes.push(node);
        Ok(nodes.len() - 1)
    }
}

impl Store {
    /// The value of a DAG. Its forms are reduced again, so they need not be canonical.
    pub fn import(&self, dag: &Dag) -> Result<Value<'_>> {
        Ok(self.import_all(dag)?.pop().expect("a DAG has a node"))
    }

    /// One DAG for several values, unless there are none, and the index of the node of each.
    pub(crate) fn export_all(&self, ids: &[Id]) -> Result<(Option<Dag>, Vec<usize>)> {
        let (mut nodes, mut known) = (Vec::new(), HashMap::default());
        let export = |&id: &Id| self.value(id).export(&mut nodes, &mut known);
        let indices = ids.iter().map(export).collect::<Result<_>>()?;
        let version = VERSION;
        Ok(((!ids.is_empty()).then_some(Dag { version, nodes }), indices))
    }

    /// The value of each node.
    pub(crate) fn import_all(&self, dag: &Dag) -> Result<Vec<Value<'_>>> {
        let mut values = Vec::with_capacity(dag.nodes.len());
        for node in &dag.nodes {
            let side = |indices: &[usize]| {
                indices
                    .iter()
                    .map(|&index| values[index])
                    .collect::<Vec<_>>()
            };
            values.push(match node {
                Node::Closed {
                    number,
                    ups,
                    nimber,
                } => self.number_up_star(NumberUpStar::new(number.clone(), *ups, *nimber)),
                Node::Form { left, right } => self.form(&side(left), &side(right))?,
            });
        }
        Ok(values)
    }
}

/// Serialises as its [`Dag`].
impl Serialize for Value<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_dag()
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}
