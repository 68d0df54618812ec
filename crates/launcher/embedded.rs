//! `assets/`, compiled in so that the program runs from any folder.

use dd_client::Bundled;
use include_dir::{Dir, File, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The letters of some translations. A page fetches those that it needs instead.
#[cfg(not(target_family = "wasm"))]
static FONTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/crates/launcher/fonts");
#[cfg(target_family = "wasm")]
static FONTS: Dir = Dir::new("", &[]);

/// The built-in levels, runs, tunings, translations and fonts.
pub fn bundled() -> Bundled {
    let (mut folders, mut files) = (vec![&ASSETS], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files());
    }
    let name = |file: &File| file.path().to_string_lossy().replace('\\', "/");
    let fonts = FONTS.files().map(|file| (format!("fonts/{}", name(file)), file.contents()));
    files.into_iter().map(|file| (name(file), file.contents())).chain(fonts).collect()
}
