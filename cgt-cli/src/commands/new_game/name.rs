//! The name of a new game, which also names a package, a module and a function in expressions.

use cgt_core::{Error, Result, expression, registry};

use crate::context::Context;

const MAX_LENGTH: usize = 40;

/// With `cgt-` in front, these are the workspace's own packages; `all` is its folder of links.
const PACKAGES: [&str; 5] = ["all", "bench", "cli", "core", "games"];

/// `cgt-games` re-exports each game as a module, which a Rust keyword cannot name.
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

pub(super) struct Name(String);

impl Name {
    /// Accepts a name that is well formed and free.
    pub(super) fn new(text: &str, context: &Context) -> Result<Self> {
        check_form(text)?;
        let name = Self(text.to_owned());
        let identifier = name.identifier();
        let owner = if registry::find(text).is_ok() {
            "a game"
        } else if PACKAGES.contains(&text) {
            "a package of the workspace"
        } else if KEYWORDS.split_whitespace().any(|keyword| keyword == text) {
            "a keyword of Rust"
        } else if expression::functions()?
            .iter()
            .any(|f| f.name() == identifier)
            || context.scope().run(&format!("{identifier} = 0")).is_err()
        {
            "a word in expressions"
        } else {
            return Ok(name);
        };
        Err(Error::input(format!(
            "the name `{text}` is taken by {owner}"
        )))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn package(&self) -> String {
        format!("cgt-{}", self.0)
    }

    /// The name as Rust and expressions write it.
    pub(super) fn identifier(&self) -> String {
        self.0.replace('-', "_")
    }

    /// Puts the name into a template.
    pub(super) fn fill(&self, template: &str) -> String {
        template
            .replace("{{name}}", &self.0)
            .replace("{{identifier}}", &self.identifier())
    }
}

fn check_form(text: &str) -> Result<()> {
    let fits = |at: usize, letter: char| match letter {
        'a'..='z' => true,
        '0'..='9' => at > 0,
        '-' => at > 0 && at + 1 < text.len() && !text[..at].ends_with('-'),
        _ => false,
    };
    let error = match text.char_indices().find(|&(at, letter)| !fits(at, letter)) {
        Some((at, letter)) => Error::input(format!("a game's name cannot have {letter:?} here"))
            .at(at..at + letter.len_utf8())
            .in_text(text),
        None if (1..=MAX_LENGTH).contains(&text.len()) => return Ok(()),
        None => Error::input(format!(
            "a game's name has from 1 to {MAX_LENGTH} characters"
        )),
    };
    Err(error.with_hint("use lower-case words that start with a letter, such as `ski-jumps`"))
}
