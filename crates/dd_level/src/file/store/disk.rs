use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

/// Whether there is anything of this name.
pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// A file's bytes.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Deletes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// Gives a file another name.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.is_file()).collect()
}
