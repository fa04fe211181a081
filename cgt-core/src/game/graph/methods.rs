//! The methods of [`Game`](crate::Game) that are the same for every game on a graph.

/// Writes the methods of [`Game`](crate::Game) that do not depend on the rules, for a tuple struct
/// round a [`Graph`](crate::game::graph::Graph).
///
/// They are `parse`, `parse_foreign`, `reading_note`, `key`, `picture`, `family` and `measures`, and
/// each calls the graph's method of that name. `marks` is one of [`Marks`](crate::game::graph::Marks),
/// and `prefix` stands before the name of each vertex in a picture.
///
/// ```
/// use std::fmt;
/// use cgt_core::game::{graph::Graph, read};
/// use cgt_core::{Game, Player, Solver, Store};
///
/// /// Left deletes a vertex of even degree, and Right one of odd degree.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Parity(Graph);
///
/// impl Game for Parity {
///     type Move = u32;
///
///     cgt_core::graph_methods!(marks = Refused, prefix = "");
///
///     fn moves(&self, player: Player) -> impl Iterator<Item = u32> {
///         self.0.vertices().filter(move |&vertex| Player::BOTH[self.0.degree(vertex) % 2] == player)
///     }
///
///     fn play(&self, _: Player, vertex: u32) -> Self {
///         Self(self.0.without([vertex]))
///     }
/// }
///
/// impl fmt::Display for Parity {
///     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
///         self.0.fmt(f)
///     }
/// }
///
/// let store = Store::new();
/// assert_eq!(Solver::new(&store).value(&read::<Parity>("path(3)")?)?.to_string(), "{2|0}");
/// # let parity = cgt_core::registry::Definition::new("parity", read::<Parity>).example("path(4)");
/// # assert!(cgt_core::check::Check::new().run(parity.register()?, &store)?.failure().is_none());
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[macro_export]
macro_rules! graph_methods {
    (marks = $marks:ident, prefix = $prefix:expr $(,)?) => {
        fn parse(text: &str) -> $crate::Result<Self> {
            let marks = $crate::game::graph::Marks::$marks;
            $crate::game::graph::Graph::parse(text, marks).map(Self)
        }

        fn parse_foreign(
            text: &str,
            origin: $crate::game::Origin<'_>,
        ) -> Option<$crate::Result<Self>> {
            let marks = $crate::game::graph::Marks::$marks;
            Some($crate::game::graph::Graph::parse_foreign(text, origin, marks)?.map(Self))
        }

        fn reading_note(&self, text: &str) -> Option<String> {
            self.0.reading_note(text)
        }

        fn key(&self) -> Option<u64> {
            self.0.key()
        }

        fn picture(&self) -> $crate::game::Picture {
            self.0.picture($prefix)
        }

        fn family(size: &str) -> $crate::Result<$crate::game::Family<Self>> {
            let marks = $crate::game::graph::Marks::$marks;
            Ok($crate::game::graph::Graph::family(size, marks)?.map(Self))
        }

        fn measures() -> Vec<$crate::game::Measure<Self>> {
            $crate::game::graph::Graph::measures(|position| &position.0)
        }
    };
}
