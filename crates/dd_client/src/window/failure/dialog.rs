//! The system's own message box, for a game that was started by a double click.

use std::{
    io::{self, IsTerminal},
    process,
    sync::{Mutex, PoisonError},
    thread,
    time::Duration,
};

use bevy::prelude::*;
use dd_words::{Language, Phrase};
use rfd::{MessageDialog, MessageLevel};

/// A script has no terminal either, and must not wait for ever for a click.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// A static, because the app is gone by the time that the dialog shows.
static LANGUAGE: Mutex<Option<Language>> = Mutex::new(None);

/// The dialog is in the `first` language until the app has read its settings, and then in the app's.
pub(crate) fn follow_language(app: &mut App, first: Language) {
    set_language(first);
    let follow = |language: Res<Language>| set_language(language.clone());
    app.add_systems(PreUpdate, follow.run_if(resource_changed::<Language>));
}

fn set_language(language: Language) {
    *LANGUAGE.lock().unwrap_or_else(PoisonError::into_inner) = Some(language);
}

pub(super) fn show(message: &Phrase) {
    if io::stdin().is_terminal() || io::stderr().is_terminal() {
        return;
    }
    thread::spawn(|| {
        thread::sleep(LONGEST_WAIT);
        process::exit(1);
    });
    let language = LANGUAGE.lock().unwrap_or_else(PoisonError::into_inner).take();
    MessageDialog::new()
        .set_level(MessageLevel::Error)
        .set_title("Dangerous Deliveries")
        .set_description(language.unwrap_or_default().say(message))
        .show();
}
