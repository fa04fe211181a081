//! A new game inside the workspace, linked into `games/all`.

use std::path::{Path, PathBuf};

use cgt_core::{Error, Result};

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

/// Adds the game among the other games' lines, which this command wrote.
fn with_dependency(manifest: &str, name: &Name) -> Result<String> {
    let (package, version) = (name.package(), env!("CARGO_PKG_VERSION"));
    let mut lines: Vec<&str> = manifest.lines().collect();
    let heading = lines
        .iter()
        .position(|line| line.trim() == "[dependencies]");
    let start = 1 + heading.ok_or_else(|| Error::io("there is no [dependencies] table"))?;
    let key = |line: &str| {
        line.split([' ', '=', '.'])
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let table = lines[start..]
        .iter()
        .take_while(|line| !line.starts_with('['));
    let keys: Vec<String> = table.map(|line| key(line)).collect();
    if keys.contains(&package) {
        return Err(Error::input(format!("{package} is a dependency already")));
    }
    let is_earlier = |key: &String| key.starts_with("cgt-") && *key < package;
    let place = keys.iter().rposition(is_earlier).map_or(0, |last| last + 1);
    let entry = format!(
        r#"{package} = {{ path = "../{}", version = "{version}" }}"#,
        name.as_str()
    );
    lines.insert(start + place, &entry);
    Ok(joined_like(manifest, &lines))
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
    joined_like(source, &lines)
}

fn joined_like(source: &str, lines: &[&str]) -> String {
    let line_end = if source.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    lines.join(line_end) + line_end
}
