//! Why the game has stopped, in a player's words.

use std::{
    panic,
    sync::{Mutex, OnceLock, PoisonError},
};

use bevy::render::error_handler::{ErrorType, RenderError};
use dd_words::{Phrase, ToPhrase, phrase};
use thiserror::Error;

use super::log;

const DEVICE_LOST: Phrase = Phrase::new("failure-device-lost");

/// These are statics because the app is gone by the time that the player is told.
static FIRST_CAUSE: OnceLock<Phrase> = OnceLock::new();
static LATEST_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Why the game cannot be shown.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{}", self.to_phrase())]
pub enum NoWindow {
    /// There is no desktop to open a window on.
    Display,
    /// Nothing can draw.
    Adapter,
    /// The desktop's keyboard library is missing.
    KeyboardLibrary,
}

impl ToPhrase for NoWindow {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Display => phrase!("failure-no-display"),
            Self::Adapter => phrase!("failure-no-adapter"),
            Self::KeyboardLibrary => phrase!("failure-no-keyboard-library"),
        }
    }
}

impl NoWindow {
    /// Bevy and winit report these faults only by panicking while their plugins are added.
    pub(crate) fn behind(panic_message: Option<&str>) -> Option<Self> {
        let signs = [
            ("Failed to build event loop", Self::Display),
            ("Unable to find a GPU", Self::Adapter),
            ("libxkbcommon", Self::KeyboardLibrary),
        ];
        let message = panic_message?;
        signs.into_iter().find(|(sign, _)| message.contains(sign)).map(|(_, fault)| fault)
    }
}

/// Has panics logged and remembered. Not each ends the game: a worker's thread may end alone.
pub(crate) fn note_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        log::write_line(&info.to_string());
        if NoWindow::behind(info.payload_as_str()).is_none() {
            let message = info.payload_as_str().unwrap_or("a panic").to_owned();
            *LATEST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) = Some(message);
            print(info);
        }
    }));
}

pub(super) fn note_render_error(error: &RenderError) {
    FIRST_CAUSE.get_or_init(|| match error.ty {
        ErrorType::DeviceLost => DEVICE_LOST,
        ErrorType::OutOfMemory => phrase!("failure-out-of-memory"),
        _ => phrase!("failure-refused-to-draw", error = in_one_line(&error.description)),
    });
}

/// The first answer stands, since one failure often brings on others.
pub(super) fn of_failure() -> Phrase {
    let from_panic = || match &*LATEST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) {
        // Some of wgpu's calls panic on a lost device before Bevy has heard of it.
        Some(message) if message.contains("device is lost") => DEVICE_LOST,
        Some(message) => phrase!("failure-bug", error = in_one_line(message)),
        None => phrase!("failure-error"),
    };
    FIRST_CAUSE.get_or_init(from_panic).clone()
}

/// Short enough for a dialog. The log has all of it.
fn in_one_line(text: &str) -> String {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    dd_level::file::printable(&line).chars().take(300).collect()
}
