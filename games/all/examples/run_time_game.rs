//! Registers games whose rules are closures, as a scripting language would, and whose moves can fail.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cgt_core::game::RulesetId;
use cgt_core::registry::Definition;
use cgt_core::{Error, Game, Player, Result, Session};
use cgt_games as _;

/// The sizes that a player may leave of a heap.
type Rules = dyn Fn(u32, Player) -> Result<Vec<u32>> + Send + Sync;

#[derive(Clone)]
struct Heap {
    ruleset: RulesetId,
    rules: Arc<Rules>,
    size: u32,
}

impl Game for Heap {
    type Move = u32;

    fn parse(_: &str) -> Result<Self> {
        Err(Error::domain("a heap is read by the game that it is in"))
    }

    fn try_moves(&self, player: Player) -> Result<Option<Vec<u32>>> {
        (self.rules)(self.size, player).map(Some)
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = u32> {
        (self.rules)(self.size, player).into_iter().flatten()
    }

    fn play(&self, _: Player, size: u32) -> Self {
        Self {
            size,
            ..self.clone()
        }
    }

    fn ruleset(&self) -> RulesetId {
        self.ruleset
    }
}

// Each ruleset has tables of its own, so the size is all that tells two positions apart.
impl PartialEq for Heap {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
    }
}

impl Eq for Heap {}

impl Hash for Heap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.fmt(f)
    }
}

fn register(name: &str, rules: Arc<Rules>) -> Result<()> {
    let ruleset = RulesetId::unique();
    let parse = move |text: &str| match text.parse() {
        Ok(size) => Ok(Heap {
            ruleset,
            rules: Arc::clone(&rules),
            size,
        }),
        Err(_) => Err(Error::input("a heap is a whole number")),
    };
    Definition::new(name, parse).example("5").register()?;
    Ok(())
}

fn main() -> Result<()> {
    register(
        "halving",
        Arc::new(|size, player| {
            Ok(match (size, player) {
                (0, _) => vec![],
                (_, Player::Left) => vec![size / 2],
                (_, Player::Right) => vec![size - 1],
            })
        }),
    )?;
    register(
        "faulty",
        Arc::new(|size, _| match size {
            3 => Err(Error::rules("the script has no rule for a heap of 3")),
            _ => Ok((0..size).collect()),
        }),
    )?;

    let session = Session::new();
    let sum = session.read_sum(["halving", "9", "+", "clobber", "xxo"])?;
    println!("{sum} = {}", session.solve(&sum)?.value());

    assert_eq!(session.parse(r#"faulty("2")"#)?, session.parse("*2")?);
    let error = session.parse(r#"faulty("5")"#).unwrap_err();
    println!("{error}");
    Ok(())
}
