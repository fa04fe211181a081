//! A new game inside the workspace, linked into `games/all`.

use std::path::{Path, PathBuf};

use cgt_core::{Error, Result};
use toml_edit::{DocumentMut, InlineTable, value};

use super::{Name, Plan, RULES};
use crate::input::file_error;

const MANIFEST: &str = include_str!("templates/member.toml.in");

/// Whether `folder` is the root of a clone of this project.
pub(super) fn is_root(folder: &Path) -> bool {
    ["cgt-core", "cgt-cli", "games/all"]
        .iter()
        .all(|name| folder.join(name).join("Cargo.toml").is_file())
}

/// The root of the clone that the current folder is in.
pub(super) fn around_here() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    here.ancestors()
        .find(|folder| is_root(folder))
        .map(Path::to_path_buf)
}

pub(super) fn plan(name: &Name) -> Result<Plan> {
    let root = around_here().ok_or_else(|| {
        Error::input("the current folder is not in a clone of this project").with_hint(format!(
            "`--path {}` makes a standalone crate",
            name.as_str()
        ))
    })?;
    let games = root.join("games");
    let folder = games.join(name.as_str());
    if folder.symlink_metadata().is_ok() {
        let message = format!(
            "the name `{}` is taken by {}",
            name.as_str(),
            folder.display()
        );
        return Err(Error::input(message));
    }
    let (manifest, links) = (games.join("all/Cargo.toml"), games.join("all/src/lib.rs"));
    let new_manifest = with_dependency(&read(&manifest)?, name)
        .map_err(|error| error.with_context(manifest.display().to_string()))?;
    let new_links = with_link(&read(&links)?, name);
    Ok(Plan {
        folder,
        files: vec![
            ("Cargo.toml", name.fill(MANIFEST)),
            ("src/lib.rs", name.fill(RULES)),
        ],
        edits: vec![(manifest, new_manifest), (links, new_links)],
        note: "It is linked into games/all, so the next build has it:".to_owned(),
        test_arguments: format!(" -p {}", name.package()),
        run_arguments: " -p cgt-cli",
    })
}

fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).map_err(|error| file_error(path, &error))
}

fn with_dependency(manifest: &str, name: &Name) -> Result<String> {
    let mut manifest: DocumentMut = manifest
        .parse()
        .map_err(|error: toml_edit::TomlError| Error::io(error.message()))?;
    let dependencies = manifest
        .get_mut("dependencies")
        .and_then(|item| item.as_table_mut());
    let dependencies = dependencies.ok_or_else(|| Error::io("there is no [dependencies] table"))?;
    if dependencies.contains_key(&name.package()) {
        return Err(Error::input(format!(
            "{} is a dependency already",
            name.package()
        )));
    }
    let path = format!("../{}", name.as_str());
    let entry = [
        ("path", path.as_str()),
        ("version", env!("CARGO_PKG_VERSION")),
    ];
    dependencies.insert(&name.package(), value(InlineTable::from_iter(entry)));
    dependencies.sort_values();
    Ok(manifest.to_string())
}

/// Adds the game's `pub use` line where rustfmt would sort it.
fn with_link(source: &str, name: &Name) -> String {
    let link = format!("pub use cgt_{0} as {0};", name.identifier());
    let mut lines: Vec<&str> = source.lines().collect();
    let is_link = |line: &&str| line.starts_with("pub use cgt_");
    let next = lines
        .iter()
        .position(|line| is_link(line) && *line > link.as_str());
    let end = lines
        .iter()
        .rposition(is_link)
        .map_or(lines.len(), |last| last + 1);
    lines.insert(next.unwrap_or(end), &link);
    let line_end = if source.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    lines.join(line_end) + line_end
}
