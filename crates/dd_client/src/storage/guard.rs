//! The care that every saved file gets: a lock against other copies of the game, an atomic
//! write, and a rule that what cannot be read is never written over.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use dd_level::file::{self, FileError};
use thiserror::Error;

/// A save takes milliseconds. A copy of the game that holds the lock through all these has hung.
const LOCK_TRIES: u32 = 2000;
const LOCK_RETRY: Duration = Duration::from_millis(2);

/// Why something could not be saved. The file on disk is as it was.
#[derive(Debug, Error)]
#[error("Could not save {}: {cause}", path.display())]
pub struct SaveError {
    path: PathBuf,
    cause: io::Error,
}

fn about(path: &Path) -> impl FnOnce(io::Error) -> SaveError {
    |cause| SaveError { path: path.to_owned(), cause }
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), SaveError> {
    file::write_atomic(path, text).map_err(about(path))
}

/// Sole use of a file, until this is dropped or the process ends.
pub(crate) struct Guard<'a> {
    path: &'a Path,
    _lock: File,
}

impl<'a> Guard<'a> {
    /// The lock is on a file of its own, since saving replaces the one that it guards.
    pub(crate) fn lock(path: &'a Path) -> Result<Self, SaveError> {
        let take = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let lock =
                File::options().append(true).create(true).open(path.with_extension("lock"))?;
            for _ in 0..LOCK_TRIES {
                match lock.try_lock() {
                    Err(TryLockError::WouldBlock) => thread::sleep(LOCK_RETRY),
                    // Some network drives have no locks. Saving without one beats not saving.
                    Ok(()) | Err(TryLockError::Error(_)) => return Ok(lock),
                }
            }
            Err(io::Error::other("another copy of the game is holding it"))
        };
        Ok(Self { path, _lock: take().map_err(about(path))? })
    }

    /// Reads the file, if there is one. One that cannot be used is renamed, and `notices` says so.
    /// After an `Ok`, writing loses nothing.
    pub(crate) fn read<T>(
        &self,
        parse: fn(&str) -> Result<T, FileError>,
        notices: &mut Vec<String>,
    ) -> Result<Option<T>, SaveError> {
        if !self.path.try_exists().map_err(about(self.path))? {
            return Ok(None);
        }
        let error = match file::load(self.path, parse) {
            Ok(document) => return Ok(Some(document)),
            Err(error) => error,
        };
        let reason = if error.is_newer() { "newer" } else { "damaged" };
        let names =
            (1_u64..).map(|number| self.path.with_extension(format!("{reason}-{number}.ron")));
        let aside = names.into_iter().find(|name| !name.exists()).unwrap_or_default();
        fs::rename(self.path, &aside).map_err(about(self.path))?;
        let name = aside.file_name().unwrap_or_default().display();
        notices.push(format!("A {reason} file was kept aside as {name}. {error}"));
        Ok(None)
    }

    pub(crate) fn write(&self, text: &str) -> Result<(), SaveError> {
        write(self.path, text)
    }
}

/// Reads a saved file at start-up, when nothing may stop the game.
pub(crate) fn load<T>(
    path: &Path,
    parse: fn(&str) -> Result<T, FileError>,
    notices: &mut Vec<String>,
) -> Option<T> {
    // Saves are atomic, so a sound file needs no lock and may be in a read-only folder.
    match file::load(path, parse) {
        Ok(document) => Some(document),
        Err(_) if !path.exists() => None,
        Err(error) => match Guard::lock(path).and_then(|guard| guard.read(parse, notices)) {
            Ok(document) => document,
            Err(_) => {
                notices.push(error.to_string());
                None
            }
        },
    }
}
