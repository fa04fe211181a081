//! Writing a file so that a failure leaves the old one, and so that two runs do not write it at once.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::Instant;
use crate::{Error, Result};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;
/// A process that has been killed keeps its locks until all its memory is freed.
const LOCK_WAIT: Duration = Duration::from_secs(3);

/// Writes a whole file. If that fails, as on a full disk, the old file stays as it was.
///
/// The file keeps its permissions, and a symbolic link to it stays a link. A device, a pipe, and a
/// file in a folder that cannot be written are written in place.
pub fn save(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let (path, contents) = (path.as_ref(), contents.as_ref());
    let write = || match Replacement::of(path)? {
        Some(replacement) => {
            replacement.file().write_all(contents)?;
            replacement.commit().map(drop)
        }
        None => fs::write(path, contents),
    };
    write().map_err(|error| cannot("write", path, &error))
}

pub(crate) fn cannot(verb: &str, path: &Path, error: &io::Error) -> Error {
    Error::io(format!("cannot {verb} {}: {error}", path.display()))
}

pub(crate) fn lock(file: &File, path: &Path) -> Result<()> {
    // Some cluster file systems have no locks, which is no reason to stop. On Windows a lock would
    // also keep out our own reader.
    if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(Error::io(format!(
            "another run is writing {}",
            path.display()
        )));
    }
    Ok(())
}

/// A file that is [locked](lock) until this is dropped.
pub(crate) struct Locked(File);

impl Locked {
    pub(crate) fn new(file: File, path: &Path) -> Result<Self> {
        let start = Instant::now();
        while let Err(error) = lock(&file, path) {
            if start.elapsed() >= LOCK_WAIT {
                return Err(error);
            }
            std::thread::sleep(LOCK_WAIT / 100);
        }
        Ok(Self(file))
    }
}

impl std::ops::Deref for Locked {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for Locked {
    /// Closing the file would not do, if a child process has a copy of the descriptor.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// A temporary file beside another, whose place it takes when it is committed. Otherwise it is deleted.
pub(crate) struct Replacement {
    new: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    /// An empty replacement, or `None` if `path` can only be written in place.
    pub(crate) fn of(path: &Path) -> io::Result<Option<Self>> {
        let Some(target) = follow_links(path)? else {
            return Ok(None);
        };
        let old = match fs::metadata(&target) {
            // Renaming would get round a file's protection against writing.
            Ok(old) if old.is_file() => {
                File::options().write(true).open(&target).map(|_| Some(old))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            _ => return Ok(None),
        }?;
        let folder = target.parent().unwrap_or(Path::new(""));
        let made = tempfile::Builder::new()
            .prefix(".cgt-")
            .make_in(folder, |path| File::create_new(path));
        let new = match made {
            Err(error) if is_forbidden(&error) => return Ok(None),
            made => made?,
        };
        if let Some(old) = old {
            // Not every user may give a file away, and not every file system has permissions.
            #[cfg(unix)]
            for owner in [None, Some(std::os::unix::fs::MetadataExt::uid(&old))] {
                let group = std::os::unix::fs::MetadataExt::gid(&old);
                let _ = std::os::unix::fs::fchown(new.as_file(), owner, Some(group));
            }
            let _ = new.as_file().set_permissions(old.permissions());
        }
        Ok(Some(Self { new, target }))
    }

    pub(crate) fn file(&self) -> &File {
        self.new.as_file()
    }

    /// Puts the new file in the old one's place, and gives it, open at its end.
    pub(crate) fn commit(self) -> io::Result<File> {
        // Some file systems tell of a full disk only now.
        self.file().sync_data()?;
        match self.new.persist(&self.target) {
            Ok(file) => Ok(file),
            // A file that is mounted by itself, as in a container, cannot be renamed over.
            Err(mut refused) if is_forbidden(&refused.error) => {
                let mut old = File::create(&self.target)?;
                refused.file.rewind()?;
                io::copy(&mut refused.file, &mut old)?;
                Ok(old)
            }
            Err(refused) => Err(refused.error),
        }
    }
}

/// Whether the folder allows no such change, however much room it has.
fn is_forbidden(error: &io::Error) -> bool {
    use ErrorKind::{NotFound, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(
        error.kind(),
        NotFound | PermissionDenied | ReadOnlyFilesystem | ResourceBusy
    )
}

/// The name that the links at `path` lead to, or `None` if they loop or stand for an open file, as
/// `/dev/stdout` does. Whoever has that file open would not see its replacement.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else {
            return Ok(Some(path));
        };
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            break;
        }
        path.pop();
        path.push(next);
    }
    Ok(None)
}
