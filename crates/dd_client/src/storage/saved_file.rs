//! The care that every saved file gets: a lock against other copies of the game, an atomic
//! write, and a rule that what cannot be read is never written over.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use dd_level::file::store;
use dd_words::{Phrase, ToPhrase, phrase};
use thiserror::Error;

use crate::prelude::*;

/// A save takes milliseconds. A copy of the game that holds the lock through all these has hung.
const LOCK_TRIES: u32 = 2000;
const LOCK_RETRY: Duration = Duration::from_millis(2);

/// Why something could not be saved. The file on disk is as it was.
#[derive(Debug, Error)]
#[error("{}", self.to_phrase())]
pub struct SaveError {
    path: PathBuf,
    cause: io::Error,
}

impl ToPhrase for SaveError {
    fn to_phrase(&self) -> Phrase {
        phrase!("common-could-not-save", path = self.path.display(), error = self.cause)
    }
}

fn about(path: &Path) -> impl FnOnce(io::Error) -> SaveError {
    |cause| SaveError { path: path.to_owned(), cause }
}

pub(super) fn write(path: &Path, text: &str) -> Result<(), SaveError> {
    file::write_atomic(path, text).map_err(about(path))
}

/// A file that every copy and every version of the game saves to.
pub(crate) struct SavedFile<T> {
    pub path: PathBuf,
    /// The version of its format that this game writes.
    pub version: u32,
    pub parse: fn(&str) -> Result<T, FileError>,
}

/// Sole use of a [`SavedFile`], until this is dropped or the process ends.
pub(crate) struct LockedFile {
    path: PathBuf,
    is_beside_a_newer_file: bool,
    /// A page needs none, since it saves without a pause.
    _lock: Option<File>,
}

impl LockedFile {
    /// Whether the usual file is a newer version's, so that this writes another.
    pub(crate) fn is_beside_a_newer_file(&self) -> bool {
        self.is_beside_a_newer_file
    }

    pub(crate) fn write(&self, text: &str) -> Result<(), SaveError> {
        write(&self.path, text)
    }
}

impl<T> SavedFile<T> {
    /// Reads it at start-up, when nothing may stop the game.
    pub(crate) fn load(&self, notices: &mut Vec<Phrase>) -> Option<T> {
        let path = self.path_in_use();
        if path != self.path {
            notices.push(phrase!(
                "saves-from-newer-game",
                file = name_of(&self.path),
                other = name_of(&path)
            ));
        }
        // Saves are atomic, so a sound file needs no lock and may be in a read-only folder.
        match file::load(&path, self.parse) {
            Ok(document) => Some(document),
            Err(_) if !store::exists(&path) => None,
            Err(error) => match self.lock(notices) {
                Ok((_, document)) => document,
                Err(_) => {
                    notices.push(error.to_phrase());
                    None
                }
            },
        }
    }

    /// Locks it, and reads what it holds now. A damaged file is renamed, and `notices` says so.
    /// After an `Ok`, writing loses nothing.
    pub(crate) fn lock(
        &self,
        notices: &mut Vec<Phrase>,
    ) -> Result<(LockedFile, Option<T>), SaveError> {
        let lock = (!IS_BROWSER).then(|| take_lock(&self.path));
        let _lock = lock.transpose().map_err(about(&self.path))?;
        let path = self.path_in_use();
        let is_missing =
            store::open(&path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        let document = match file::load(&path, self.parse) {
            Ok(document) => Some(document),
            Err(_) if is_missing => None,
            Err(error) => {
                let aside = name_of(&set_aside(&path)?);
                notices.push(phrase!("saves-damaged-file-kept", aside, error = error.to_string()));
                None
            }
        };
        Ok((LockedFile { is_beside_a_newer_file: path != self.path, path, _lock }, document))
    }

    /// A newer version must find its file where it left it, so this one then saves beside that.
    fn path_in_use(&self) -> PathBuf {
        let check = file::load(&self.path, |text| file::check_version(text, self.version));
        if check.is_err_and(|error| error.is_newer()) {
            self.path.with_extension(format!("version-{}.ron", self.version))
        } else {
            self.path.clone()
        }
    }
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the file's new path.
fn set_aside(path: &Path) -> Result<PathBuf, SaveError> {
    let mut names = (1_u64..).map(|number| path.with_extension(format!("damaged-{number}.ron")));
    let aside = names.find(|name| !store::exists(name)).unwrap_or_default();
    file::retry_while_busy(|| store::rename(path, &aside)).map_err(about(path))?;
    Ok(aside)
}

/// The lock is on a file of its own, since saving replaces the one that it guards.
fn take_lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let lock = open_lock(&path.with_extension("lock"))?;
    wait_for(|| lock.try_lock()).map(|()| lock)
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

#[cfg(test)]
mod tests {
    use std::io::{ErrorKind, Read};

    use super::*;

    #[test]
    fn the_lock_is_open_for_reading_and_keeps_others_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("records.ron");
        let mut lock = take_lock(&path).unwrap();
        assert_eq!(lock.read(&mut [0]).unwrap(), 0);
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
