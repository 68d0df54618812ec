//! The desktop's dialog for opening a file.

use std::path::PathBuf;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
    window::PrimaryWindow,
    winit::WINIT_WINDOWS,
};
use dd_words::{Language, phrase, tr};

use super::{Arrival, ChooseFile};
use crate::notice::Notices;

pub(super) fn plugin(app: &mut App) {
    let may_open = on_message::<ChooseFile>.and_then(not(resource_exists::<OpenDialog>));
    app.add_systems(Update, (open.run_if(may_open), collect));
}

#[derive(Resource)]
struct OpenDialog {
    choice: Task<Option<PathBuf>>,
    has_taken_focus: bool,
}

/// Windows belong to the main thread, and so do macOS's dialogs.
fn open(
    _: NonSendMarker,
    window: Single<Entity, With<PrimaryWindow>>,
    language: Res<Language>,
    mut commands: Commands,
) {
    let dialog = rfd::AsyncFileDialog::new().set_title(tr!(language, "files-dialog-title"));
    let dialog = WINIT_WINDOWS.with_borrow(|windows| match windows.get_window(*window) {
        Some(parent) => dialog.set_parent(&**parent),
        None => dialog,
    });
    let file = dialog.pick_file();
    let choice = IoTaskPool::get().spawn(async { file.await.map(PathBuf::from) });
    commands.insert_resource(OpenDialog { choice, has_taken_focus: false });
}

fn collect(
    mut dialog: If<ResMut<OpenDialog>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut arrivals: MessageWriter<Arrival>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    dialog.has_taken_focus |= !window.focused;
    let Some(choice) = check_ready(&mut dialog.choice) else { return };
    commands.remove_resource::<OpenDialog>();
    // A Linux desktop may have no dialog, which `rfd` reports as it does Cancel.
    let may_be_missing = cfg!(target_os = "linux") && !dialog.has_taken_focus;
    if choice.is_none() && may_be_missing {
        notices.push(phrase!("files-none-chosen"));
    }
    arrivals.write_batch(choice.map(Arrival::File));
}
