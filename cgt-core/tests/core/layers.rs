//! The code keeps to the layers that `docs/architecture.md` describes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Each source file with its top module, and its code without comments and tests.
fn sources() -> Vec<(PathBuf, String, String)> {
    let (source, mut files) = (root().join("src"), Vec::new());
    let mut waiting = vec![source.clone()];
    while let Some(path) = waiting.pop() {
        if path
            .file_stem()
            .is_some_and(|name| name == "tests" || name == "lib")
        {
        } else if path.is_dir() {
            waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let top = path.strip_prefix(&source).unwrap().iter().next().unwrap();
            let module = top.to_string_lossy().replace(".rs", "");
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            files.push((path, module, code.collect::<Vec<_>>().join("\n")));
        }
    }
    files
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty())
}

/// The row of each module and its place in the row, and the same for each name that `lib.rs` takes from one.
fn rows() -> BTreeMap<String, (usize, usize)> {
    let page = fs::read_to_string(root().join("../docs/architecture.md")).unwrap();
    let section = page
        .split("\n## ")
        .find(|section| section.starts_with("Layers"));
    let table = section
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"));
    let mut rows = BTreeMap::new();
    for (row, line) in table.enumerate() {
        let names = Vec::from_iter(words(line.split('|').nth(1).unwrap()));
        // Only the solvers call one another.
        let is_mutual = names.contains(&"solver");
        for (place, name) in names.into_iter().enumerate() {
            rows.insert(name.to_owned(), (row, if is_mutual { 0 } else { place }));
        }
    }
    let lib = fs::read_to_string(root().join("src/lib.rs")).unwrap();
    for line in lib.lines().filter_map(|line| line.strip_prefix("pub use ")) {
        let mut names = words(line);
        if let Some(&row) = rows.get(names.next().unwrap()) {
            rows.extend(names.map(|name| (name.to_owned(), row)));
        }
    }
    rows
}

#[test]
fn no_module_uses_a_later_layer() {
    let rows = rows();
    for (path, module, code) in sources() {
        let own = rows
            .get(&module)
            .unwrap_or_else(|| panic!("`{module}` has no row"));
        for path_on in code.split("crate::").skip(1) {
            let used: Vec<&str> = match path_on.strip_prefix('{') {
                Some(list) => words(list.split('}').next().unwrap()).collect(),
                None => words(path_on).take(1).collect(),
            };
            for name in used {
                let is_later = rows.get(name).is_some_and(|row| row > own);
                assert!(!is_later, "{} uses `{name}`", path.display());
            }
        }
    }
}

#[test]
fn only_one_module_touches_the_machine() {
    let sources = sources();
    for sign in [
        "std::thread",
        "time::Instant",
        "Instant}",
        "target_",
        "sysinfo",
        "stacker",
    ] {
        let users = sources.iter().filter(|(.., code)| code.contains(sign));
        for (path, module, _) in users {
            assert_eq!(module, "machine", "{} has `{sign}`", path.display());
        }
    }
    assert!(
        sources
            .iter()
            .any(|(.., code)| code.contains("std::thread"))
    );
}

/// The checker may name only these. None is of a layer that has the store, a solver or a search,
/// apart from the two ways to a game's rules, which only `rules.rs` may take.
#[test]
fn the_checker_is_small_and_shares_no_code_with_the_engine() {
    const PLUMBING: &str = "machine with_stack limits Clock Dyadic Error Player Result";
    const TO_THE_RULES: &str = "erased AnyPosition game outlined Listing Sign registry";
    const RULES: &str = "moves split normalize bound is_impartial is_all_small is_own_negative \
                         is_single_threaded to_string";
    let (mut lines, mut calls) = (0, 0);
    for (path, _, code) in sources()
        .iter()
        .filter(|(_, module, _)| module == "checker")
    {
        lines += fs::read_to_string(path).unwrap().lines().count();
        let is_rules = path.ends_with("rules.rs");
        let is_allowed = |name| {
            words(PLUMBING).any(|it| it == name)
                || is_rules && words(TO_THE_RULES).any(|it| it == name)
        };
        for path_on in code.split("crate::").skip(1) {
            let names = words(path_on.split(';').next().unwrap());
            assert_eq!(
                Vec::from_iter(names.filter(|&name| !is_allowed(name))),
                [""; 0],
                "{path:?}"
            );
        }
        assert!(
            !code.contains("super::super") && !code.contains("use super::*"),
            "{path:?}"
        );
        assert!(
            !path.ends_with("mod.rs") || !code.contains("super::"),
            "{path:?}"
        );
        // A position's field is the way to all of its game, the solvers included.
        for call in code
            .split(".0.")
            .skip(1)
            .map(|rest| words(rest).next().unwrap())
        {
            let allowed = if is_rules { RULES } else { "len" };
            assert!(
                words(allowed).any(|it| it == call),
                "{path:?} calls `{call}`"
            );
            calls += 1;
        }
        for call in code.split("registry::").skip(1) {
            assert!(
                call.starts_with("find(game)?.parse(text)?.any()"),
                "{path:?}"
            );
        }
    }
    assert!(
        calls > 8 && (500..1000).contains(&lines),
        "{calls} calls, {lines} lines"
    );
}
