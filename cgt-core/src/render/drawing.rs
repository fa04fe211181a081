//! A page of figures.

use super::figure::{self, Figure, remark};
use super::format::{self, Format, Rendering};
use super::scene::{Detail, Face, Ink, Label, Scene};
use super::words::shortened;
use crate::census::BracketCensus;
use crate::expression::{Expression, Scope};
use crate::game::Picture;
use crate::loopy::LoopyValue;
use crate::notation::Notation;
use crate::registry::Sum;
use crate::{Dyadic, Error, ErrorKind, Player, Result, Solver, Store, Value};

const MAX_TITLE: usize = 120;

type Draw<'a> = Box<dyn Fn() -> Result<Figure> + 'a>;

/// Figures one under another, to be written as SVG, TikZ or HTML.
///
/// Each method adds a figure. A figure too large to read is cut down, with a
/// [note](Self::notes) under it, or is refused with a size limit.
///
/// ```
/// use cgt_core::Store;
/// use cgt_core::render::{Drawing, Format};
///
/// let store = Store::new();
/// let value = store.parse("{3||2|1}")?;
/// let mut drawing = Drawing::new("A hot game");
/// drawing.thermograph(value)?.tree(value)?;
/// assert!(drawing.render(Format::Svg).contains("mean 9/4, temperature 3/4"));
/// assert!(drawing.render(Format::Tikz).contains(r"\begin{tikzpicture}"));
/// # Ok::<(), cgt_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    title: Label,
    pub(super) detail: Detail,
    facts: Vec<(&'static str, String)>,
    figures: Vec<Figure>,
}

impl Drawing {
    /// An empty drawing. The title heads a web page, and names an SVG image for screen readers.
    pub fn new(title: impl AsRef<str>) -> Self {
        let title = shortened(title.as_ref(), MAX_TITLE).into();
        Self {
            title,
            detail: Detail::Full,
            facts: Vec::new(),
            figures: Vec::new(),
        }
    }

    /// With `true`, the figures that are added will be diagrams alone, for a paper that has its own captions.
    ///
    /// The drawing then has no headings and no [notes](Self::notes) in it. A position has no value, caption or
    /// coordinates, and is not solved. Its options stand between braces, as in the books. A
    /// thermograph keeps its axes, and a tree the labels of its nodes.
    #[must_use]
    pub fn bare(self, is_bare: bool) -> Self {
        let detail = if is_bare { Detail::Bare } else { Detail::Full };
        Self { detail, ..self }
    }

    /// Everything about a sum: its parts, options, thermograph and tree, or its graph if it is loopy. As
    /// HTML, it starts with a table of the value, stops and so on. A figure that is refused leaves a note.
    pub fn report(sum: &Sum, solver: &Solver<'_>) -> Result<Self> {
        let (value, store) = (sum.loopy_value(solver)?, solver.store());
        let short = value.as_short().map(|value| value.in_store(store));
        let mut report = Self::new(sum.to_string());
        report.sum(sum, solver)?;
        let options = || figure::options::draw(sum, solver);
        let mut figures: Vec<(_, Draw<'_>)> = vec![(figure::options::HEADING, Box::new(options))];
        if let Some(value) = short.transpose()? {
            report.facts = facts(value)?;
            let thermograph = move || figure::thermograph::draw(value, Detail::Full);
            figures.push((figure::thermograph::HEADING, Box::new(thermograph)));
            figures.push((
                figure::tree::HEADING,
                Box::new(move || figure::tree::draw(value, Detail::Full)),
            ));
        } else {
            report.facts = loopy_facts(&value, store)?;
            figures.push((
                figure::graph::HEADING,
                Box::new(|| figure::graph::draw(&value, store, Detail::Full)),
            ));
        }
        for (heading, draw) in figures {
            report.add(match draw() {
                Err(error) if matches!(error.kind(), ErrorKind::SizeLimit | ErrorKind::Domain) => {
                    Figure::new(heading, None, [format!("Not drawn: {}.", error.message())])
                }
                figure => figure?,
            });
        }
        Ok(report)
    }

    pub(super) fn add(&mut self, figure: Figure) -> &mut Self {
        self.figures.push(figure);
        self
    }

    /// Adds one picture, with no value.
    pub fn picture(&mut self, picture: &Picture) -> &mut Self {
        self.add(figure::sum::picture(picture, self.detail))
    }

    /// Adds the parts of a sum, without solving them.
    pub fn parts(&mut self, sum: &Sum) -> Result<&mut Self> {
        Ok(self.add(figure::sum::draw(sum, None, self.detail)?))
    }

    /// Adds the parts of a sum with the value of each, their total, and who wins.
    pub fn sum(&mut self, sum: &Sum, solver: &Solver<'_>) -> Result<&mut Self> {
        Ok(self.add(figure::sum::draw(sum, Some(solver), self.detail)?))
    }

    /// Adds each player's moves with the position and value that they leave, marking those that win.
    pub fn options(&mut self, sum: &Sum, solver: &Solver<'_>) -> Result<&mut Self> {
        Ok(self.add(match self.detail {
            Detail::Full => figure::options::draw(sum, solver)?,
            Detail::Bare => figure::equation::draw(sum, solver.store())?,
        }))
    }

    /// Adds a value's thermograph, with every corner labelled exactly.
    pub fn thermograph(&mut self, value: Value<'_>) -> Result<&mut Self> {
        Ok(self.add(figure::thermograph::draw(value, self.detail)?))
    }

    /// Adds a value's thermograph with the scaffold of each option of its canonical form: the far wall
    /// of that option, taxed by the temperature. There may be 12 options.
    pub fn scaffolds(&mut self, value: Value<'_>) -> Result<&mut Self> {
        Ok(self.add(figure::thermograph::scaffolds::draw(value, self.detail)?))
    }

    /// Adds the thermographs of up to six values on one pair of axes. A legend gives each value, and
    /// its name if it has one.
    pub fn thermographs(&mut self, values: &[(Option<&str>, Value<'_>)]) -> Result<&mut Self> {
        Ok(self.add(figure::thermograph::overlay::draw(values, self.detail)?))
    }

    /// Adds the tree of an expression's form as it was written, before any reduction. An option that
    /// is not written with braces or slashes is a leaf.
    pub fn as_written(&mut self, expression: &Expression, scope: &Scope<'_>) -> Result<&mut Self> {
        let form = scope.written_form(expression)?;
        Ok(self.add(figure::written::draw(&form, self.detail)?))
    }

    /// Adds the tree of a value's canonical form.
    pub fn tree(&mut self, value: Value<'_>) -> Result<&mut Self> {
        Ok(self.add(figure::tree::draw(value, self.detail)?))
    }

    /// Adds the graph of a loopy value, or of each of its sides. A short value has its [tree](Self::tree).
    pub fn graph(&mut self, value: &LoopyValue, store: &Store) -> Result<&mut Self> {
        match value.as_short() {
            Some(short) => self.tree(short.in_store(store)?),
            None => Ok(self.add(figure::graph::draw(value, store, self.detail)?)),
        }
    }

    /// Adds the Hasse diagram of the order on at most 70 values.
    pub fn order(&mut self, values: &[Value<'_>]) -> Result<&mut Self> {
        Ok(self.add(figure::order::draw(values)?))
    }

    /// Adds the tree of some numbers by their birthdays, over the number line.
    pub fn number_tree(&mut self, numbers: &[Dyadic]) -> Result<&mut Self> {
        Ok(self.add(figure::numbers::draw(numbers)))
    }

    /// Adds a bar for each value, as long as its count of forms.
    pub fn bars(&mut self, counts: &[(Value<'_>, u64)]) -> Result<&mut Self> {
        Ok(self.add(figure::bars::draw(counts)?))
    }

    /// Adds the brackets of a family and of its pairs, as intervals.
    pub fn brackets(&mut self, census: &BracketCensus<'_>) -> Result<&mut Self> {
        Ok(self.add(figure::brackets::draw(census)?))
    }

    /// What had to be left out of the figures, as sentences.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.figures
            .iter()
            .flat_map(|figure| &figure.notes)
            .map(String::as_str)
    }

    /// The text of the file.
    pub fn render(&self, format: Format) -> String {
        self.write(Rendering::new(format)).0
    }

    /// The text of the file, at a chosen size or as a fragment.
    ///
    /// # Errors
    ///
    /// A size-limit error if the scale makes the picture too large for TeX.
    pub fn render_as(&self, rendering: Rendering) -> Result<String> {
        match self.write(rendering) {
            (_, Some(points)) if points > format::tikz::MAX_POINTS => {
                Err(Error::too_large(format!(
                    "at this scale the picture is {points:.0} points long, which is too long for TeX"
                )))
            }
            (text, _) => Ok(text),
        }
    }

    /// The text, and for TikZ the length of the picture's longer side in points.
    fn write(&self, rendering: Rendering) -> (String, Option<f64>) {
        let (title, detail, scale) = (&self.title, self.detail, rendering.scale);
        let text = match rendering.format {
            Format::Svg => format::svg::write(self.scene(), title, detail, scale),
            Format::Html => format::html::write(title, &self.facts, &self.figures, detail, scale),
            Format::Tikz => {
                let (text, points) = format::tikz::write(self.scene(), detail, rendering);
                return (text, Some(points));
            }
        };
        (text, None)
    }

    /// All the figures as one scene. A lone figure has no heading: a paper has its own caption.
    fn scene(&self) -> Scene {
        let section = |figure: &Figure| {
            let font = Ink::Black.font(17.0).face(Face::Bold);
            let heading = (self.figures.len() > 1).then(|| Scene::of_text(figure.heading, font));
            let notes = Scene::column(figure.notes.iter().map(|note| remark(note.as_str())), 2.0);
            let above = self.detail.adds(heading).chain([figure.scene.clone()]);
            Scene::column(above.chain(self.detail.adds([notes])), 14.0)
        };
        Scene::column(self.figures.iter().map(section), 36.0)
    }
}

fn facts(value: Value<'_>) -> Result<Vec<(&'static str, String)>> {
    let notation = Notation::Unicode;
    let mut facts = vec![
        ("Value", value.to_text(notation)?),
        ("Outcome", value.outcome()?.describe().to_owned()),
        ("Left stop", notation.number(&value.left_stop()?)),
        ("Right stop", notation.number(&value.right_stop()?)),
        ("Mean", notation.number(&value.mean()?)),
        ("Temperature", notation.number(&value.temperature()?)),
    ];
    if value.is_all_small() {
        facts.push(("Atomic weight", value.atomic_weight()?.to_text(notation)?));
    }
    facts.push(("Birthday", value.birthday()?.to_string()));
    Ok(facts)
}

fn loopy_facts(value: &LoopyValue, store: &Store) -> Result<Vec<(&'static str, String)>> {
    let mut facts = vec![
        ("Value", value.to_text(Notation::Unicode)?),
        ("Outcome", value.outcome(store)?.describe().to_owned()),
    ];
    if value.is_stopper() {
        for (name, first) in [("Left stop", Player::Left), ("Right stop", Player::Right)] {
            facts.push((name, value.stop(first, store)?.to_text(Notation::Unicode)?));
        }
    }
    Ok(facts)
}
