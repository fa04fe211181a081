//! `new-game`: makes a working game crate to edit.

mod name;
mod standalone;
mod workspace;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use cgt_core::{Error, Result};
use serde_json::json;

use self::name::Name;
use crate::context::Context;
use crate::host;
use crate::input::file_error;

/// The rules, which are the same inside the workspace and outside it.
const RULES: &str = include_str!("templates/lib.rs.in");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game's name: lower-case letters and digits, with hyphens between words
    name: String,

    /// Make a standalone crate in DIR, whose program is this one with the game added
    /// [default: games/NAME in the workspace around the current folder]
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,

    /// Where a standalone crate finds cgt-core and cgt-cli: a clone's folder, or a Git URL
    /// [default: the workspace around the current folder, or else the one this program was built in]
    #[arg(long, value_name = "DIR|URL", requires = "path")]
    source: Option<String>,
}

/// Everything that is to be written. It is worked out in full before any file is touched.
struct Plan {
    folder: PathBuf,
    /// New files, named from `folder`.
    files: Vec<(&'static str, String)>,
    /// Files that exist, each with its text after a line is added.
    edits: Vec<(PathBuf, String)>,
    /// What the user should know about where the crate stands.
    note: String,
    /// The arguments that make `cargo test` and `cargo run` pick the right package.
    test_arguments: String,
    run_arguments: &'static str,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let name = Name::new(&args.name, context)?;
    let plan = match args.path {
        Some(folder) => standalone::plan(&name, folder, args.source.as_deref()),
        None => workspace::plan(&name),
    };
    let plan = plan.map_err(suggest_python)?;
    plan.write()?;

    let rules = plan.folder.join("src").join("lib.rs");
    if context.json() {
        return context.print_json(&json!({
            "name": name.as_str(),
            "package": name.package(),
            "path": plan.folder.to_string_lossy(),
            "rules": rules.to_string_lossy(),
        }));
    }
    context.print(format_args!(
        "Made the package {package}. Its rules are in {rules}.\n{note}\n\n  \
         cargo test{test}\n  \
         cargo run{run} -- solve {name} x.....o",
        package = name.package(),
        rules = rules.display(),
        note = plan.note,
        test = plan.test_arguments,
        run = plan.run_arguments,
        name = name.as_str(),
    ))
}

/// Someone who has the command from the Python package may have neither a clone nor Rust.
fn suggest_python(error: Error) -> Error {
    let Some(hint) = error.hint().filter(|_| host::current().is_some()) else {
        return error;
    };
    let hint = format!(
        "{hint}\nthis command is for games in Rust: one in Python is a function under `@cgtkit.game`"
    );
    error.with_hint(hint)
}

impl Plan {
    fn write(&self) -> Result<()> {
        let paths = || {
            self.files
                .iter()
                .map(|(file, text)| (self.folder.join(file), text))
        };
        if let Some((path, _)) = paths().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Error::input(format!("{} exists already", path.display()))
                .with_hint("nothing is overwritten: choose another name or folder"));
        }
        for (path, text) in paths() {
            create(&path, text).map_err(|error| file_error(&path, &error))?;
        }
        for (path, text) in &self.edits {
            replace(path, text).map_err(|error| file_error(path, &error))?;
        }
        Ok(())
    }
}

fn create(path: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::create_new(path)?.write_all(text.as_bytes())
}

/// Replaces a file in one step, so that a full disk leaves the old text.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    new.write_all(text.as_bytes())?;
    new.as_file()
        .set_permissions(path.metadata()?.permissions())?;
    new.persist(path)?;
    Ok(())
}
