//! Where files are kept: on disk, or in a browser, in the page's storage.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod place;

use std::path::{Path, PathBuf};

#[cfg(target_family = "wasm")]
pub(super) use self::place::write;
pub use self::place::{exists, open, remove, rename};

/// The files in a folder, in order. One that cannot be read has none.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = place::files_in(folder);
    files.sort();
    files
}
