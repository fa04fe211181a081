//! The one error type of the library.

mod shown;

use std::fmt;
use std::ops::Range;
use std::time::Duration;

/// The result of anything that can meet bad input or a limit.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a computation ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Text or data that cannot be read.
    Input,
    /// A function was given a value for which it is not defined.
    Domain,
    /// A game breaks the laws of [`Game`](crate::Game), for example by looping.
    Rules,
    /// A file could not be read or written.
    Io,
    /// The input or the answer is larger than a fixed limit.
    SizeLimit,
    /// The time allowed by [`Limits::timeout`](crate::Limits::timeout) ran out.
    TimeLimit,
    /// The memory allowed by [`Limits::max_memory`](crate::Limits::max_memory) ran out.
    MemoryLimit,
    /// An [`Interrupt`](crate::Interrupt) was triggered.
    Interrupted,
}

/// What went wrong and, for bad input, where.
///
/// ```
/// use cgt_core::{Error, ErrorKind};
///
/// let error = Error::input("`q` is not a stone").at(2..3).in_text("xxq");
/// assert_eq!(error.kind(), ErrorKind::Input);
/// assert_eq!(&error.text().unwrap()[error.span().unwrap()], "q");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Option<Range<usize>>,
    text: Option<String>,
    hint: Option<String>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            span: None,
            text: None,
            hint: None,
        }))
    }

    /// An error of kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// An error of kind [`ErrorKind::Domain`].
    pub fn domain(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Domain, message)
    }

    /// An error of kind [`ErrorKind::SizeLimit`].
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::SizeLimit, message)
    }

    /// An error of kind [`ErrorKind::Rules`].
    pub fn rules(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Rules, message)
    }

    /// An error of kind [`ErrorKind::Io`].
    pub fn io(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Io, message)
    }

    /// `user` cannot have this position, whose rules allow play to go on for ever.
    pub(crate) fn may_loop(user: &str, position: &str) -> Self {
        Self::domain(format!(
            "{user} needs a short game, and `{position:.200}` may loop"
        ))
    }

    pub(crate) fn out_of_time(limit: Duration) -> Self {
        let message = format!("the time limit of {} s was reached", limit.as_secs_f64());
        Self::new(ErrorKind::TimeLimit, message)
    }

    /// An error of kind [`ErrorKind::Interrupted`].
    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// Points at a range of bytes in the text being read.
    ///
    /// An error that already has its text keeps its place in that text.
    #[must_use]
    pub fn at(mut self, span: Range<usize>) -> Self {
        if self.0.text.is_none() {
            self.0.span = Some(span);
        }
        self
    }

    /// Attaches the text that the span points into, unless there is one already.
    #[must_use]
    pub fn in_text(mut self, text: impl Into<String>) -> Self {
        self.0.text.get_or_insert_with(|| text.into());
        self
    }

    /// Adds advice on what to do instead.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Puts `context: ` before the message.
    #[must_use]
    pub fn with_context(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// The kind of error, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, for a person to read.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The bytes of [`text`](Self::text) that are at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// The text that was being read.
    pub fn text(&self) -> Option<&str> {
        self.0.text.as_deref()
    }

    /// Advice on what to do instead.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

/// The kind and the message, and the place if there is one: what `main` prints for an error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())?;
        self.span()
            .map_or(Ok(()), |span| write!(f, ", at bytes {span:?}"))
    }
}

impl std::error::Error for Error {}

/// The one of `all` that has this name, in any letter case. `kind` says what they are.
pub(crate) fn named<T: Copy>(
    kind: &str,
    name: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T> {
    let all = || all.iter().copied();
    let found = all().find(|&one| name_of(one).eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let error = Error::input(format!("there is no {kind} `{name}`"));
        match nearest(name, all().map(name_of)) {
            Some(near) => error.with_hint(format!("did you mean `{near}`?")),
            None => error,
        }
    })
}

/// The candidate that `word` is most likely a slip for, if any is close.
///
/// ```
/// assert_eq!(cgt_core::nearest("meen", ["mean", "heat"]), Some("mean"));
/// assert_eq!(cgt_core::nearest("zugzwang", ["mean", "heat"]), None);
/// ```
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // No name is this long, and the distance takes time in proportion to the length.
    if word.len() > 100 {
        return None;
    }
    let word = word.to_lowercase();
    let distance = |candidate: &str| match strsim::damerau_levenshtein(&word, candidate) {
        distance if word.len() >= 4 && candidate.starts_with(&word) => distance.min(2),
        distance => distance,
    };
    candidates
        .into_iter()
        .map(|candidate| (distance(candidate), candidate))
        .filter(|&(distance, candidate)| distance <= (candidate.len() / 3).max(1))
        .min()
        .map(|(_, candidate)| candidate)
}

/// `None` in place of a [size limit](ErrorKind::SizeLimit), for work that can be done without.
pub(crate) fn within_size<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::SizeLimit => Ok(None),
        result => result.map(Some),
    }
}
