//! The log: on stderr, and in `log.txt` in the data folder.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::OnceLock,
};

use bevy::{
    log::{BoxedLayer, Level, LogPlugin, tracing_subscriber::fmt},
    prelude::*,
};

use crate::storage::Folders;

/// Probing for drivers, sound cards, gamepads and dialogs is noisy, and finding none is no error here.
/// Commands that a failure leaves undone would bury its cause.
const FILTER: &str = "dd_view=info,wgpu_hal=off,bevy_egui=error,wgpu_core=error,rodio=off,\
                      bevy_gilrs=off,gilrs=off,rfd=off,bevy_render=error,winit=error,\
                      bevy_ecs::world::command_queue=error";

/// Each launch adds to the file, so that starting again keeps the failure. One this large is emptied.
const MOST_BYTES: u64 = 1 << 20;

struct LogFile {
    path: PathBuf,
    file: File,
}

static LOG: OnceLock<LogFile> = OnceLock::new();

pub(crate) fn log_plugin() -> LogPlugin {
    let filter = FILTER.to_owned();
    LogPlugin { level: Level::WARN, filter, custom_layer: file_layer, ..default() }
}

/// Where no file can be made, as in a browser, the game goes on without one.
fn file_layer(_: &mut App) -> Option<BoxedLayer> {
    let log = open(&Folders::default().data).ok()?;
    let file = &LOG.get_or_init(|| log).file;
    write_line(concat!("Dangerous Deliveries ", env!("CARGO_PKG_VERSION")));
    Some(Box::new(fmt::layer().with_ansi(false).with_writer(move || file)))
}

fn open(folder: &Path) -> io::Result<LogFile> {
    fs::create_dir_all(folder)?;
    let path = folder.join("log.txt");
    if fs::metadata(&path).is_ok_and(|file| file.len() > MOST_BYTES) {
        File::create(&path)?;
    }
    let file = File::options().create(true).append(true).open(&path)?;
    Ok(LogFile { path, file })
}

pub(super) fn path() -> Option<&'static Path> {
    LOG.get().map(|log| log.path.as_path())
}

/// Writes to the file alone.
pub(super) fn write_line(text: &str) {
    if let Some(log) = LOG.get() {
        // There is nowhere left to report a failure of this.
        let _ = writeln!(&log.file, "{text}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_launch_keeps_the_earlier_log_until_it_is_large() {
        let folder = tempfile::tempdir().unwrap();
        let launch = |bytes: u64| {
            let mut log = open(folder.path()).unwrap();
            log.file.write_all(&vec![b'.'; bytes as usize]).unwrap();
            log.file.metadata().unwrap().len()
        };
        assert_eq!([5, MOST_BYTES, 7].map(launch), [5, MOST_BYTES + 5, 7]);
    }
}
