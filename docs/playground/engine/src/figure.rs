//! Figures, to show and to download.

use cgt_core::expression::{Expression, Scope};
use cgt_core::render::{Drawing, FigureKind, Format};
use cgt_core::{Result, Session, Solver, census};
use serde::Deserialize;

use crate::fault::Reply;
use crate::message::found;
use crate::part::{self, Part};

#[derive(Deserialize)]
pub(crate) struct Question {
    figure: Figure,
    tikz: bool,
}

#[derive(Deserialize)]
#[serde(tag = "of", rename_all = "snake_case")]
enum Figure {
    Sum {
        parts: Vec<Part>,
        show: View,
    },
    /// The tree of a form as it is written.
    Form {
        form: String,
    },
    /// The values of the forms whose options are born by day 1.
    Census,
    Brackets {
        family: Vec<String>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum View {
    Parts,
    Position,
    Options,
    Thermograph,
    Tree,
}

impl Question {
    pub(crate) fn answer(&self, session: &Session) -> Reply {
        let drawing = session.call(|solver| self.figure.draw(session, solver))?;
        let format = if self.tikz { Format::Tikz } else { Format::Svg };
        found!("file": drawing.render(format));
        Ok(())
    }
}

impl Figure {
    fn draw(&self, session: &Session, solver: &Solver<'_>) -> Result<Drawing> {
        let (store, scope) = (solver.store(), Scope::new(solver));
        Ok(match self {
            Self::Sum { parts, show } => {
                let sum = part::sum(parts, session)?;
                let kind = match show {
                    View::Parts => FigureKind::Parts,
                    View::Position => FigureKind::Position,
                    View::Options => FigureKind::Options,
                    View::Thermograph => FigureKind::Thermograph,
                    View::Tree => FigureKind::Tree,
                };
                Drawing::new(sum.to_string())
                    .figures(&sum, &[kind], solver)?
                    .clone()
            }
            Self::Form { form } => {
                let expression = Expression::parse(form)?;
                Drawing::new(form)
                    .bare(true)
                    .as_written(&expression, &scope)?
                    .clone()
            }
            Self::Census => {
                let census = census::forms(store)?;
                Drawing::new("The forms of day 2")
                    .bars(census.classes())?
                    .clone()
            }
            Self::Brackets { family } => {
                let family = family
                    .iter()
                    .map(|text| scope.value(&Expression::parse(text)?));
                let census = census::brackets(&family.collect::<Result<Vec<_>>>()?)?;
                Drawing::new("Up-brackets in sums")
                    .brackets(&census)?
                    .clone()
            }
        })
    }
}
