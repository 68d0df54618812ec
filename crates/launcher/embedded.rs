//! `assets/`, compiled in so that the program runs from any folder.

use dd_client::Bundled;
use include_dir::{Dir, DirEntry, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The built-in levels, runs, tunings and fonts.
pub fn bundled() -> Bundled {
    let (mut folders, mut files) = (vec![&ASSETS], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => folders.push(inner),
                DirEntry::File(file) => {
                    files.push((file.path().to_string_lossy().replace('\\', "/"), file.contents()));
                }
            }
        }
    }
    files.into_iter().collect()
}
