//! What a position looks like, as a game in Python says it.

mod grid;

use cgt_core::Player;
use cgt_core::game::{self, Edge, Vertex};
use cgt_core::render::{self, Terminal};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};

use crate::drawing::Drawing;
use crate::notebook;
use crate::player::read_player;

/// The most cells, heaps, vertices or edges of a picture. It is the size of the largest board.
const MAX_ITEMS: usize = 1 << 20;

type Object<'py> = Bound<'py, PyAny>;

/// What a position looks like: a grid, some heaps, a graph, or text. `Game.picture` returns one.
///
/// It says what is there, and not how that is drawn. The same picture becomes SVG, TikZ and text for
/// a terminal. A `caption` is a short line under it.
#[pyclass(frozen, eq, module = "cgtkit")]
#[derive(PartialEq)]
pub(crate) struct Picture(pub(crate) game::Picture);

impl Picture {
    /// What a game's `picture` has returned. `None` means that it has no picture but its text.
    pub(crate) fn returned(given: &Object<'_>) -> PyResult<Option<game::Picture>> {
        match given.cast::<Self>() {
            Ok(picture) => Ok(Some(picture.get().0.clone())),
            Err(_) if given.is_none() => Ok(None),
            Err(_) => Err(wrong("picture() must return a cgtkit.Picture", given)),
        }
    }

    fn new(picture: game::Picture, caption: Option<&str>) -> Self {
        Self(match caption {
            Some(caption) => picture.with_caption(caption),
            None => picture,
        })
    }
}

#[pymethods]
impl Picture {
    /// A board, from its rows: `Picture.grid(["xo.", ".#o"])` or `Picture.grid("xo.|.#o")`.
    ///
    /// A row is a string, or a sequence of characters or digits. `left`, `right`, `empty` and `blocked`
    /// list the characters of each kind of cell. They are "xXlL", "oOrR", ". " and "#", less any that
    /// are given for another kind. Any other character is a piece of neither player.
    ///
    /// With `dominoes`, a move that blocks two neighbouring cells is drawn as a domino.
    #[staticmethod]
    #[pyo3(signature = (rows, *, left=None, right=None, empty=None, blocked=None, dominoes=false, caption=None))]
    fn grid(
        rows: &Object<'_>,
        left: Option<&str>,
        right: Option<&str>,
        empty: Option<&str>,
        blocked: Option<&str>,
        dominoes: bool,
        caption: Option<&str>,
    ) -> PyResult<Self> {
        let mut picture = grid::read(rows, [left, right, empty, blocked])?;
        if dominoes {
            picture = picture.with_dominoes();
        }
        Ok(Self::new(picture, caption))
    }

    /// Heaps of counters, from their sizes: `Picture.heaps([3, 4, 5])`.
    #[staticmethod]
    #[pyo3(signature = (sizes, *, caption=None))]
    fn heaps(sizes: &Object<'_>, caption: Option<&str>) -> PyResult<Self> {
        let size = |size: PyResult<Object<'_>>| {
            let size = size?;
            size.extract::<u64>().map_err(|error| {
                match error.is_instance_of::<PyTypeError>(size.py()) {
                    true => wrong("the size of a heap must be an int", &size),
                    false => PyValueError::new_err("a heap must have from 0 to 2**64 - 1 counters"),
                }
            })
        };
        let sizes: Vec<_> = items(sizes, "sizes")?.map(size).collect::<PyResult<_>>()?;
        Ok(Self::new(game::Picture::heaps(sizes), caption))
    }

    /// A graph: `Picture.graph("abc", [("a", "b"), ("b", "c", cgtkit.LEFT)])`.
    ///
    /// A vertex is any hashable object, and is labelled with its `str`. If `vertices` is a dict, it
    /// gives the owner of each. An edge is `(u, v)`, `(u, v, owner)` or `(u, v, owner, label)`. An
    /// owner is a player or None.
    #[staticmethod]
    #[pyo3(signature = (vertices, edges, *, caption=None))]
    fn graph(vertices: &Object<'_>, edges: &Object<'_>, caption: Option<&str>) -> PyResult<Self> {
        // The nodes of a networkx graph are a mapping too, but to their attributes.
        let owners = vertices.is_instance_of::<PyDict>().then_some(vertices);
        let (numbers, mut listed) = (PyDict::new(vertices.py()), Vec::new());
        for vertex in items(vertices, "vertices")? {
            let vertex = vertex?;
            if numbers.contains(&vertex)? {
                let message = format!("the vertex {vertex:?} is listed twice");
                return Err(PyValueError::new_err(message));
            }
            numbers.set_item(&vertex, listed.len())?;
            let owned = |owners: &Object<'_>| owner(&owners.get_item(&vertex)?);
            let owner = owners.map_or(Ok(None), owned)?;
            listed.push(Vertex::new(vertex.str()?).owned_by(owner));
        }
        let edges = read_edges(edges, |end| match numbers.get_item(end)? {
            Some(number) => number.extract(),
            None => Err(PyValueError::new_err(format!(
                "an edge ends at {end:?}, which is not among the vertices"
            ))),
        })?;
        Ok(Self::new(game::Picture::graph(listed, edges), caption))
    }

    /// A graph that stands on the vertex `ground`, as in Hackenbush. Its edges are as for `graph`.
    ///
    /// Loops and parallel edges are allowed. An edge with no path to the ground is left out.
    #[staticmethod]
    #[pyo3(
        signature = (edges, *, ground=Python::attach(|py| PyInt::new(py, 0).into_any().unbind()), caption=None),
        text_signature = "(edges, *, ground=0, caption=None)"
    )]
    fn grounded(edges: &Object<'_>, ground: Py<PyAny>, caption: Option<&str>) -> PyResult<Self> {
        let (py, mut stands) = (edges.py(), false);
        let numbers = PyDict::new(py);
        numbers.set_item(&ground, 0)?;
        let edges = read_edges(edges, |end| {
            let number = numbers.call_method1("setdefault", (end, numbers.len()))?;
            number.extract().inspect(|&number| stands |= number == 0)
        })?;
        if !stands && !edges.is_empty() {
            return Err(PyValueError::new_err(format!(
                "no edge ends at the ground, {:?}; name that vertex with ground=",
                ground.bind(py)
            )));
        }
        Ok(Self::new(game::Picture::grounded(edges), caption))
    }

    /// Text, which is shown as it is, in a font of fixed width.
    #[staticmethod]
    #[pyo3(signature = (text, *, caption=None))]
    fn text(text: &str, caption: Option<&str>) -> Self {
        Self::new(game::Picture::text(text), caption)
    }

    /// A drawing of the picture, to save. A `bare` one is the diagram alone.
    #[pyo3(signature = (*, bare=false))]
    fn draw(&self, bare: bool) -> Drawing {
        let mut drawing = render::Drawing::new("A position").bare(bare);
        drawing.picture(&self.0);
        Drawing(drawing)
    }

    fn __repr__(&self) -> String {
        Terminal::new().draw(&self.0).trim_end().into()
    }

    fn _repr_svg_(&self) -> Option<String> {
        notebook::image(&self.draw(false).0)
    }
}

fn read_edges<'py>(
    edges: &Object<'py>,
    mut number: impl FnMut(&Object<'py>) -> PyResult<usize>,
) -> PyResult<Vec<Edge>> {
    let read = |edge: PyResult<Object<'py>>| {
        let rule = "an edge must be (u, v), (u, v, owner) or (u, v, owner, label)";
        let edge = edge?;
        let fields = edge.try_iter().map_err(|_| wrong(rule, &edge))?;
        let fields = fields.take(5).collect::<PyResult<Vec<_>>>()?;
        if !(2..=4).contains(&fields.len()) {
            return Err(PyValueError::new_err(format!("{rule}, not {edge:?}")));
        }
        let edge = Edge::new(number(&fields[0])?, number(&fields[1])?)
            .owned_by(fields.get(2).map_or(Ok(None), owner)?);
        Ok(match fields.get(3).filter(|label| !label.is_none()) {
            Some(label) => edge.labelled(label.str()?),
            None => edge,
        })
    };
    items(edges, "edges")?.map(read).collect()
}

fn owner(given: &Object<'_>) -> PyResult<Option<Player>> {
    (!given.is_none()).then(|| read_player(given)).transpose()
}

/// The items of an iterable, which may be endless.
fn items<'py>(
    iterable: &Object<'py>,
    what: &'static str,
) -> PyResult<impl Iterator<Item = PyResult<Object<'py>>> + use<'py>> {
    let items = iterable.try_iter().map_err(|error| {
        match error.is_instance_of::<PyTypeError>(iterable.py()) {
            true => wrong(
                &format!("the {what} must be a list or another iterable"),
                iterable,
            ),
            false => error,
        }
    })?;
    Ok(items.enumerate().map(move |(index, item)| match index {
        MAX_ITEMS.. => Err(too_many(what)),
        _ => item,
    }))
}

fn too_many(what: &str) -> PyErr {
    crate::error::exception(cgt_core::Error::too_large(format!(
        "a picture has at most {MAX_ITEMS} {what}"
    )))
}

fn wrong(rule: &str, given: &Object<'_>) -> PyErr {
    match given.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{rule}, not {name}")),
        Err(error) => error,
    }
}
