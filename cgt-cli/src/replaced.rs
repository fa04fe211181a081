//! Names of built-in games that mean a [host](crate::host)'s own games.
//!
//! Someone whose script defines a game `nim` means that game by the word, though the registry has it
//! under another name. So the word is changed before anything looks it up.

use std::ffi::OsString;

use clap::Command;

use crate::{arguments, host};

/// What to tell the user, if any game is replaced.
pub(crate) fn notes() -> Vec<String> {
    let note = |(name, own): &(String, String)| {
        format!("note: here `{name}` means your game, which is `{own}`, and not the built-in one")
    };
    host::current().map_or_else(Vec::new, |host| {
        host.replaced_games().iter().map(note).collect()
    })
}

/// Renames the games among [protected](arguments::protect) arguments, and the calls in the others.
pub(crate) fn in_arguments(define: impl FnOnce() -> Command, words: &mut [OsString]) {
    let Some(host) = host::current().filter(|host| !host.replaced_games().is_empty()) else {
        return;
    };
    let games = arguments::game_words(define(), words);
    for (index, word) in words.iter_mut().enumerate() {
        let Some(text) = word.to_str() else { continue };
        let spelling = text.to_ascii_lowercase().replace('_', "-");
        let game = host
            .replaced_games()
            .iter()
            .find(|(name, _)| *name == spelling && games.contains(&index));
        *word = game
            .map_or_else(|| in_expression(text.into()), |(_, own)| own.clone())
            .into();
    }
}

/// Renames the calls of games, such as `nim("3,5")`.
pub(crate) fn in_expression(text: String) -> String {
    let Some(host) = host::current() else {
        return text;
    };
    let rename = |text: String, (name, own): &(String, String)| rename_calls(&text, name, own);
    host.replaced_games().iter().fold(text, rename)
}

fn rename_calls(text: &str, name: &str, own: &str) -> String {
    let (function, own_function) = (name.replace('-', "_"), own.replace('-', "_"));
    let (mut renamed, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(&function) {
        let end = start + function.len();
        // The name with its hyphen is left for the error that says how to write it.
        let is_whole = !text[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
            && !text[..end].ends_with(own);
        let argument = text[end..].trim_start().strip_prefix('(');
        let quotes = ['"', '\'', '“', '‘'];
        if is_whole && argument.is_some_and(|rest| rest.trim_start().starts_with(quotes)) {
            renamed.extend([&text[copied..start], &own_function]);
            copied = end;
        }
    }
    renamed + &text[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_calls_of_the_whole_name_are_renamed() {
        let renamed = |text| rename_calls(text, "nim", "my-nim");
        assert_eq!(
            renamed(r#"nim("3") -nim ( '4' )"#),
            r#"my_nim("3") -my_nim ( '4' )"#
        );
        for kept in [
            "nim + 1",
            "nim(3)",
            "nimber('3')",
            "my_nim('3')",
            "my-nim('3')",
        ] {
            assert_eq!(renamed(kept), kept);
        }
    }
}
