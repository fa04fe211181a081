//! A new game in a crate of its own, whose program is the whole command line.

use std::path::{Path, PathBuf};

use cgt_core::{Error, Result};

use super::{Name, Plan, RULES, workspace};
use crate::input::file_error;

const MANIFEST: &str = include_str!("templates/standalone.toml.in");
const MAIN: &str = include_str!("templates/main.rs.in");

/// Where the new crate gets this project's crates from, since they are not on crates.io.
enum Source {
    Clone(PathBuf),
    Git(String),
}

pub(super) fn plan(name: &Name, folder: PathBuf, source: Option<&str>) -> Result<Plan> {
    let source = Source::find(source)?;
    // The paths go in last, so that nothing in them is taken for a placeholder.
    let dependencies = [
        source.dependency("cgt-allocator", "cgt-cli/allocator")?,
        source.dependency("cgt-cli", "cgt-cli")?,
        source.dependency("cgt-core", "cgt-core")?,
    ]
    .join("\n");
    let manifest = name
        .fill(MANIFEST)
        .replace("{{dependencies}}", &dependencies);
    let mut files = vec![
        ("Cargo.toml", manifest),
        ("src/lib.rs", name.fill(RULES)),
        ("src/main.rs", name.fill(MAIN)),
    ];
    // A new repository often has this file and no other.
    if !folder.join(".gitignore").exists() {
        files.push((".gitignore", "/target\n".to_owned()));
    }
    let origin = match source {
        Source::Git(url) => url,
        Source::Clone(root) => {
            // With the clone's lock file, the crate starts from the versions that were tested.
            let lock = std::fs::read_to_string(root.join("Cargo.lock"));
            files.extend(lock.ok().map(|lock| ("Cargo.lock", lock)));
            root.display().to_string()
        }
    };
    Ok(Plan {
        note: format!(
            "It takes cgt-core and cgt-cli from {origin}.\nIn {}:",
            folder.display()
        ),
        folder,
        files,
        edits: Vec::new(),
        test_arguments: String::new(),
        run_arguments: "",
    })
}

impl Source {
    fn find(given: Option<&str>) -> Result<Self> {
        let root = match given {
            Some(url) if url.contains("://") => return Ok(Self::Git(url.to_owned())),
            Some(folder) if workspace::is_root(Path::new(folder)) => std::path::absolute(folder)
                .map_err(|error| file_error(Path::new(folder), &error))?,
            Some(other) => {
                return Err(
                    Error::input(format!("`{other}` is not a clone of this project")).with_hint(
                        "name the folder that holds cgt-core and cgt-cli, or a URL with `://`",
                    ),
                );
            }
            None => workspace::around_here().or_else(built_in).ok_or_else(|| {
                Error::input("the source that this program was built from is not on this machine")
                    .with_hint("give `--source` the folder of a clone, or a Git URL")
            })?,
        };
        Ok(Self::Clone(root))
    }

    /// The line of `Cargo.toml` that brings in `package`, which is in `folder` of a clone.
    fn dependency(&self, package: &str, folder: &str) -> Result<String> {
        let (key, text) = match self {
            Self::Git(url) => ("git", url.clone()),
            Self::Clone(root) => {
                let path = root.join(folder).into_os_string().into_string();
                let unfit = |_| Error::input(format!("the path {} is not UTF-8", root.display()));
                ("path", path.map_err(unfit)?)
            }
        };
        // A string in JSON is one in TOML too.
        let text = serde_json::Value::from(text);
        Ok(format!("{package} = {{ {key} = {text} }}"))
    }
}

/// The clone that this program was compiled in. After `cargo install --git` it is Cargo's checkout.
fn built_in() -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent()?;
    workspace::is_root(root).then(|| root.to_path_buf())
}
