//! Two games with one name. They spoil the registry of the whole program, which the other tests
//! need, so they cannot join those in `core/`.

use cgt_core::check::Check;
use cgt_core::registry::{self, Registered};
use cgt_core::{ErrorKind, Game, Player, Result, Store};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Twin<const N: u8>;

impl<const N: u8> Game for Twin<N> {
    type Move = ();

    fn parse(_: &str) -> Result<Self> {
        Ok(Self)
    }

    fn moves(&self, _: Player) -> impl Iterator<Item = ()> {
        std::iter::empty()
    }

    fn play(&self, _: Player, (): ()) -> Self {
        Self
    }
}

impl<const N: u8> std::fmt::Display for Twin<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("0")
    }
}

cgt_core::register_game!(
    Twin<1>,
    name = "twin",
    summary = "",
    syntax = "",
    examples = ["0"]
);
cgt_core::register_game!(
    Twin<2>,
    name = "twin",
    summary = "",
    syntax = "",
    examples = ["0"]
);

#[test]
fn the_error_names_both() {
    let error = registry::games().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Rules);
    assert_eq!(
        error.message(),
        "two games are called `twin`: `name_clash::Twin<1>` and `name_clash::Twin<2>`"
    );
    assert_eq!(registry::find("twin").unwrap_err(), error);
    assert_eq!(
        Check::new()
            .run(Twin::<1>::info(), &Store::new())
            .unwrap_err(),
        error
    );
}
