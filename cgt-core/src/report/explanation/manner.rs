//! The choices that an explanation leaves to its reader.

use crate::reduction::Order;
use crate::report::Style;
use crate::{Error, Result};

/// How an [`Explainer`](super::Explainer) argues and writes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    pub(super) order: Option<Order>,
    pub(super) is_misere: bool,
    pub(super) style: Style,
}

impl Manner {
    /// The shortest argument under normal play, in the default [`Style`].
    pub fn new() -> Self {
        Self::default()
    }

    /// An `order` asks for a reduction, even where the mex rule or the simplicity rule is shorter.
    #[must_use]
    pub fn order(self, order: Option<Order>) -> Self {
        Self { order, ..self }
    }

    /// With `true`, the misère form of an impartial game is simplified.
    #[must_use]
    pub fn misere(self, is_misere: bool) -> Self {
        Self { is_misere, ..self }
    }

    /// Writes values in this style.
    #[must_use]
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub(super) fn check_misere_order(self) -> Result<()> {
        match self.order {
            None | Some(Order::First) => Ok(()),
            Some(_) => Err(Error::input(
                "a misère form is simplified in just one order",
            )),
        }
    }
}
