//! Writing a value, whole or cut short.

use std::fmt::{self, Debug, Display};
use std::io;

use foldhash::HashMap;

use super::Notation;
use super::layout::{Layout, Part, Piece};
use crate::{Error, Result, Store, Value};

/// The length, in characters, above which [`Value::to_text`] and `Display` cut a value short.
pub const LONG_VALUE: u64 = 20_000;

/// How many characters are shown of a value that is cut short.
pub(crate) const PREVIEW: u64 = 200;

/// A length in words. One that has saturated is not known.
pub(crate) fn characters(length: u64) -> String {
    match length {
        u64::MAX => "more than 18 quintillion characters".into(),
        length => format!("{length} characters"),
    }
}

/// A value that has been measured for printing. `Display` writes all of it, a piece at a time.
///
/// The text spells out the value's tree, which can be astronomically larger than the value is in
/// its store. Measuring takes only the time to visit each distinct follower once.
///
/// ```
/// use cgt_core::Store;
/// use cgt_core::notation::Notation;
///
/// let store = Store::new();
/// let printed = store.parse("heat(*12, 1)")?.printed(Notation::Plain)?;
/// assert!(printed.length() > 1_000_000);
/// assert_eq!(printed.abbreviated(8)?, "{1,{2...");
/// # Ok::<(), cgt_core::Error>(())
/// ```
pub struct Printed<'s> {
    root: Part<'s>,
    store: &'s Store,
    notation: Notation,
    layout: Layout<'s>,
}

impl<'s> Value<'s> {
    /// Measures this value for printing.
    pub fn printed(self, notation: Notation) -> Result<Printed<'s>> {
        let mut layout = Layout::new(notation);
        let root = layout.add_value(self)?;
        Ok(Printed::new(layout, root, self.store()))
    }

    /// This value as text. One longer than [`LONG_VALUE`] is cut short, with a note of its length.
    pub fn to_text(self, notation: Notation) -> Result<String> {
        self.printed(notation)?.cut(LONG_VALUE)
    }
}

impl<'s> Printed<'s> {
    pub(crate) fn new(layout: Layout<'s>, root: Part<'s>, store: &'s Store) -> Self {
        Self {
            root,
            store,
            notation: layout.notation(),
            layout,
        }
    }

    /// What `Display` does for a value.
    pub(crate) fn show(printed: Result<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match printed {
            Ok(printed) if !printed.fits(LONG_VALUE) && f.alternate() => {
                return write!(f, "{printed}");
            }
            Ok(printed) if printed.fits(LONG_VALUE) => Ok(printed.to_string()),
            printed => printed.and_then(|printed| printed.cut(LONG_VALUE)),
        };
        f.pad(&text.unwrap_or_else(|error| format!("<{}>", error.message())))
    }

    /// The number of characters in the whole text, or `u64::MAX` if there are more.
    pub fn length(&self) -> u64 {
        self.layout.length(self.root)
    }

    /// Whether [`cut`](Self::cut) leaves the text whole. It never cuts the digits of a number.
    pub fn fits(&self, limit: u64) -> bool {
        self.length() <= limit || self.layout.is_atom(self.root)
    }

    /// The whole text, within the store's limits of time and memory.
    pub fn whole(&self) -> Result<String> {
        if self.length() <= LONG_VALUE {
            return Ok(self.to_string());
        }
        let mut text = String::new();
        let bytes = usize::try_from(self.length()).unwrap_or(usize::MAX);
        let too_large = || {
            Error::too_large(format!(
                "the value is too long to hold as text: {}",
                characters(self.length())
            ))
        };
        self.store
            .reserve(bytes.min(usize::MAX / 4))
            .map_err(|error| match error.kind() {
                crate::ErrorKind::MemoryLimit => too_large(),
                _ => error,
            })?;
        text.try_reserve(bytes).map_err(|_| too_large())?;
        self.stream(std::convert::identity, |piece| {
            text.push_str(piece);
            Ok(())
        })?;
        Ok(text)
    }

    /// Writes the whole text a piece at a time, so that it may be longer than any memory.
    ///
    /// # Errors
    ///
    /// Those of `out`, or a limit of the store, which [`io::Error::downcast`] gives back.
    pub fn write_to(&self, mut out: impl io::Write) -> io::Result<()> {
        self.stream(io::Error::other, |piece| out.write_all(piece.as_bytes()))
    }

    fn stream<E>(
        &self,
        limit: impl Fn(Error) -> E,
        mut write: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut pieces = 0_u16;
        self.walk(|piece| {
            pieces = pieces.wrapping_add(1);
            if pieces == 0 {
                self.store.check().map_err(&limit)?;
            }
            write(piece)
        })
    }

    /// The whole text if it [`fits`](Self::fits), and otherwise its start and a note of its length.
    pub fn cut(&self, limit: u64) -> Result<String> {
        if self.fits(limit) {
            return self.whole();
        }
        Ok(self.start(limit.min(PREVIEW)) + &self.notation.cut_note(self.length()))
    }

    /// A label of at most about `width` characters, which ends in an ellipsis if it is not whole.
    pub fn abbreviated(&self, width: u64) -> Result<String> {
        if self.length() <= width {
            return self.whole();
        }
        let ellipsis = self.notation.symbols().ellipsis.chars().count() as u64;
        Ok(self.start(width.saturating_sub(ellipsis)))
    }

    /// At most `width` characters of the text, and an ellipsis.
    fn start(&self, width: u64) -> String {
        let is_latex = self.notation == Notation::Latex;
        let mut room = usize::try_from(width).unwrap_or(usize::MAX);
        let mut text = String::new();
        let _ = self.walk(|piece| {
            let Some(left) = room.checked_sub(piece.chars().count()) else {
                if text.is_empty() && !is_latex {
                    text.extend(piece.chars().take(room));
                }
                return Err(());
            };
            room = left;
            text.push_str(piece);
            Ok(())
        });
        text.push_str(self.notation.symbols().ellipsis);
        if is_latex {
            // Close the subscripts that are open.
            let opened = text.matches('{').count() - text.matches(r"\{").count();
            let closed = text.matches('}').count() - text.matches(r"\}").count();
            text.push_str(&"}".repeat(opened - closed));
        }
        text
    }

    fn walk<E>(&self, mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let mut arranged = HashMap::default();
        let mut stack = vec![Piece::Whole(self.root)];
        while let Some(piece) = stack.pop() {
            let (value, braces) = match piece {
                Piece::Text(text) => {
                    write(text)?;
                    continue;
                }
                Piece::Whole(value) => (value, 0),
                Piece::Bare(value) => (value, 1),
            };
            let pieces = arranged
                .entry(value)
                .or_insert_with(|| self.layout.pieces(value));
            stack.extend(pieces[braces..pieces.len() - braces].iter().rev());
        }
        Ok(())
    }
}

impl Display for Printed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.walk(|piece| f.write_str(piece))
    }
}

impl Debug for Printed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Printed")
            .field("notation", &self.notation)
            .field("length", &self.length())
            .finish_non_exhaustive()
    }
}

/// The ASCII notation, cut short above [`LONG_VALUE`] characters. `{:#}` writes it all.
impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printed::show(self.printed(Notation::Ascii), f)
    }
}

impl Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
