//! A failure that ends the game: no adapter, a lost device or a panic. Work is saved, the cause goes
//! into the log, and the player is told.

mod cause;
#[cfg(not(target_family = "wasm"))]
mod dialog;
mod log;
mod saving;

use std::{
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
};

use bevy::prelude::*;
use dd_words::{Phrase, ToPhrase, phrase};

#[cfg(not(target_family = "wasm"))]
pub(super) use self::dialog::follow_language;
pub use self::{cause::NoWindow, saving::SaveOnFailurePlugin};
pub(crate) use self::{cause::note_panics, log::log_plugin};

/// Calls `game`, which builds a [`windowed_app`](crate::windowed_app) and runs it. If that fails, it
/// says why: in the log, on stderr, and with no terminal in a dialog, in the player's language.
pub fn report_failure(game: impl FnOnce() -> Result<AppExit, NoWindow>) -> AppExit {
    let cause = match panic::catch_unwind(AssertUnwindSafe(game)) {
        Ok(Ok(AppExit::Success)) => return AppExit::Success,
        Ok(Err(no_window)) => no_window.to_phrase(),
        Ok(Ok(AppExit::Error(_))) | Err(_) => cause::of_failure(),
    };
    log::write_line(&cause.to_string());
    let log = log::path().map(|path| phrase!("failure-log", path = path.display()));
    let message = Phrase::sentences([cause].into_iter().chain(log));
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{message}");
    #[cfg(not(target_family = "wasm"))]
    dialog::show(&message);
    AppExit::error()
}
