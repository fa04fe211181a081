//! The registration macros.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::{Game, game};

/// Registers a [`Game`](crate::Game), so that every command, expression and benchmark has it.
///
/// - `name` is what users type: lower-case letters, digits and hyphens.
/// - `summary` gives the rules in a sentence or two, and `syntax` says how a position is written.
/// - `examples` are positions that are small enough to solve by the rules alone. The
///   [conformance kit](crate::check) plays from them, so let them show every feature of the game.
///
/// The macro implements [`Registered`](crate::registry::Registered), `FromStr`, and serde's traits
/// (as the position's text) for the type. The linker drops a crate that nothing names, so a program
/// that knows the game only through the registry says `use the_crate as _;`.
///
/// ```
/// use cgt_core::{Error, Game, Player, Result, Solver, Store, registry};
///
/// /// A pile of counters. Left takes one, and Right takes two.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Pile(u32);
///
/// impl Game for Pile {
///     type Move = u32;
///
///     fn parse(text: &str) -> Result<Self> {
///         text.parse().map(Pile).map_err(|_| Error::input("a pile is a whole number"))
///     }
///
///     fn moves(&self, player: Player) -> impl Iterator<Item = u32> {
///         let take = if player == Player::Left { 1 } else { 2 };
///         (take <= self.0).then_some(take).into_iter()
///     }
///
///     fn play(&self, _: Player, take: u32) -> Self {
///         Pile(self.0 - take)
///     }
/// }
///
/// impl std::fmt::Display for Pile {
///     fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
///         write!(f, "{}", self.0)
///     }
/// }
///
/// cgt_core::register_game!(
///     Pile,
///     name = "pile",
///     summary = "Left takes one counter, and Right takes two",
///     syntax = "the number of counters",
///     examples = ["2", "9"],
/// );
///
/// fn main() -> Result<()> {
///     let store = Store::new();
///     let position = registry::find("pile")?.parse("2")?;
///     assert_eq!(position.value(&Solver::new(&store))?.to_string(), "{1|0}");
///     Ok(())
/// }
/// ```
#[macro_export]
macro_rules! register_game {
    (
        $game:ty,
        name = $name:literal,
        summary = $summary:expr,
        syntax = $syntax:expr,
        examples = [$($example:expr),* $(,)?] $(,)?
    ) => {
        $crate::__register_positions!($game, $name, $summary, $syntax, [$($example),*]);

        const _: () = {
            use ::std::result::Result;
            use $crate::registry::__private::{deserialize_text, serde};

            impl ::std::str::FromStr for $game {
                type Err = $crate::Error;

                fn from_str(text: &str) -> $crate::Result<Self> {
                    $crate::game::read(text)
                }
            }

            impl serde::Serialize for $game {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    to.collect_str(self)
                }
            }

            impl<'de> serde::Deserialize<'de> for $game {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    deserialize_text(from)
                }
            }
        };
    };
}

/// The part of `register_game!` that does not depend on how a position is serialised.
#[doc(hidden)]
#[macro_export]
macro_rules! __register_positions {
    ($game:ty, $name:literal, $summary:expr, $syntax:expr, [$($example:expr),*]) => {
        const _: () = {
            use $crate::registry::__private;

            static __INFO: $crate::registry::GameInfo = __private::game_info::<$game>(
                $name,
                concat!(module_path!(), "::", stringify!($game)),
                $summary,
                $syntax,
                &[$($example),*],
            );

            __private::inventory::submit!(__private::Entry(&__INFO));

            impl $crate::registry::Registered for $game {
                fn info() -> &'static $crate::registry::GameInfo {
                    &__INFO
                }
            }
        };
    };
}

/// Adds a function from values to text to the expression language.
///
/// The function is given exactly one argument for each name in `parameters`.
///
/// ```
/// use cgt_core::expression::{Expression, Scope};
/// use cgt_core::notation::Notation;
/// use cgt_core::{Result, Solver, Store, Value};
///
/// fn age(arguments: &[Value<'_>]) -> Result<String> {
///     Ok(format!("born on day {}", arguments[0].birthday()?))
/// }
///
/// cgt_core::register_function!(age, name = "age", parameters = ["g"], summary = "When g is born");
///
/// fn main() -> Result<()> {
///     let store = Store::new();
///     let solver = Solver::new(&store);
///     let mut scope = Scope::new(&solver);
///     let answer = scope.evaluate(&Expression::parse("age(*3)")?)?;
///     assert_eq!(answer.to_text(Notation::Ascii)?, "born on day 3");
///     assert!(scope.run("age()").is_err());
///     Ok(())
/// }
/// ```
#[macro_export]
macro_rules! register_function {
    (
        $run:path,
        name = $name:literal,
        parameters = [$($parameter:literal),* $(,)?],
        summary = $summary:expr $(,)?
    ) => {
        $crate::registry::__private::inventory::submit!($crate::registry::__private::function(
            $name,
            concat!(module_path!(), "::", stringify!($run)),
            &[$($parameter),*],
            $summary,
            $run,
        ));
    };
}

/// Reads a position that was serialised as its text.
pub fn deserialize_text<'de, G: Game, D: Deserializer<'de>>(from: D) -> Result<G, D::Error> {
    game::read(&String::deserialize(from)?).map_err(|error| D::Error::custom(error.message()))
}
