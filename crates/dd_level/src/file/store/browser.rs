use std::{
    io::{self, Cursor, ErrorKind, Read},
    path::{Path, PathBuf},
};

use wasm_bindgen::prelude::*;

// The page's side is `crates/launcher/web/files.js`.
#[wasm_bindgen(js_namespace = ddFiles)]
extern "C" {
    fn get(path: &str) -> Option<Vec<u8>>;
    fn has(path: &str) -> bool;
    /// Returns why not, if it fails.
    fn put(path: &str, bytes: &[u8]) -> Option<String>;
    fn forget(path: &str);
    fn paths() -> Vec<String>;
}

/// Whether there is anything of this name.
pub fn exists(path: &Path) -> bool {
    has(&path.to_string_lossy())
}

/// A file's bytes.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    get(&path.to_string_lossy()).map(Cursor::new).ok_or(ErrorKind::NotFound.into())
}

pub(in crate::file) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    put(&path.to_string_lossy(), bytes).map_or(Ok(()), |cause| Err(io::Error::other(cause)))
}

/// Deletes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    forget(&path.to_string_lossy());
    Ok(())
}

/// Gives a file another name.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &get(&from.to_string_lossy()).ok_or(ErrorKind::NotFound)?)?;
    remove(from)
}

pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    paths().into_iter().map(PathBuf::from).filter(|path| path.parent() == Some(folder)).collect()
}
