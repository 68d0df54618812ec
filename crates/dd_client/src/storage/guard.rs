//! The care that every saved file gets: a lock against other copies of the game, an atomic
//! write, and a rule that what cannot be read is never written over.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use dd_level::file::{self, FileError, store};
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
    /// A page needs none, since it saves without a pause.
    _lock: Option<File>,
}

impl<'a> Guard<'a> {
    /// The lock is on a file of its own, since saving replaces the one that it guards.
    pub(crate) fn lock(path: &'a Path) -> Result<Self, SaveError> {
        let take = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let lock = open_lock(&path.with_extension("lock"))?;
            wait_for(|| lock.try_lock()).map(|()| lock)
        };
        Ok(Self {
            path,
            _lock: (!crate::platform::IS_BROWSER).then(take).transpose().map_err(about(path))?,
        })
    }

    /// Reads the file, if there is one. One that cannot be used is renamed, and `notices` says so.
    /// After an `Ok`, writing loses nothing.
    pub(crate) fn read<T>(
        &self,
        parse: fn(&str) -> Result<T, FileError>,
        notices: &mut Vec<String>,
    ) -> Result<Option<T>, SaveError> {
        if store::open(self.path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            return Ok(None);
        }
        let error = match file::load(self.path, parse) {
            Ok(document) => return Ok(Some(document)),
            Err(error) => error,
        };
        let reason = if error.is_newer() { "newer" } else { "damaged" };
        let names =
            (1_u64..).map(|number| self.path.with_extension(format!("{reason}-{number}.ron")));
        let aside = names.into_iter().find(|name| !store::exists(name)).unwrap_or_default();
        file::retry_while_busy(|| store::rename(self.path, &aside)).map_err(about(self.path))?;
        let name = aside.file_name().unwrap_or_default().display();
        notices.push(format!("A {reason} file was kept aside as {name}. {error}"));
        Ok(None)
    }

    pub(crate) fn write(&self, text: &str) -> Result<(), SaveError> {
        write(self.path, text)
    }
}

/// Windows locks a file only if it is open for reading or writing, which appending is not.
fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

fn wait_for(mut lock: impl FnMut() -> Result<(), TryLockError>) -> io::Result<()> {
    /// `ENOLCK` on Linux, which a network drive with no lock service gives.
    const NO_LOCKS: i32 = 37;
    for _ in 0..LOCK_TRIES {
        match lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_RETRY),
            Err(TryLockError::Error(error)) => {
                // Where there are no locks at all, saving without one beats not saving.
                let has_none = error.kind() == io::ErrorKind::Unsupported
                    || (cfg!(target_os = "linux") && error.raw_os_error() == Some(NO_LOCKS));
                return if has_none { Ok(()) } else { Err(error) };
            }
        }
    }
    Err(io::Error::other("another copy of the game is holding it"))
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
        Err(_) if !store::exists(path) => None,
        Err(error) => match Guard::lock(path).and_then(|guard| guard.read(parse, notices)) {
            Ok(document) => document,
            Err(_) => {
                notices.push(error.to_string());
                None
            }
        },
    }
}

#[cfg(test)]
mod tests {
    use std::io::{ErrorKind, Read};

    use super::*;

    #[test]
    fn the_lock_is_open_for_reading_and_keeps_others_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("records.ron");
        let mut guard = Guard::lock(&path).unwrap();
        assert_eq!(guard._lock.as_mut().unwrap().read(&mut [0]).unwrap(), 0);
        let second = open_lock(&path.with_extension("lock")).unwrap();
        assert!(matches!(second.try_lock(), Err(TryLockError::WouldBlock)));
    }

    #[test]
    fn a_lock_that_fails_is_no_lock_unless_the_drive_has_none() {
        let outcome = |kind: ErrorKind| wait_for(|| Err(TryLockError::Error(kind.into())));
        assert!(outcome(ErrorKind::PermissionDenied).is_err());
        assert!(outcome(ErrorKind::Unsupported).is_ok());
    }
}
