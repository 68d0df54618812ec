//! What differs between a desktop and a browser, beside [where files are kept](dd_level::file::store).

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod host;

#[cfg(not(target_family = "wasm"))]
mod file_dialog;
#[cfg(target_family = "wasm")]
mod page;
mod safe_area;
mod work;

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*, window::WindowFocused};
use bevy_egui::EguiClipboard;

pub use self::{
    host::*,
    safe_area::SafeArea,
    work::{AsText, Work, WorkerStopped},
};

/// A browser has no sockets, no folders to show, no locks and no way to quit.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Arrival>()
        .add_message::<ChooseFile>()
        .add_plugins((safe_area::plugin, host::connect));
}

/// Something that the system has for the game.
#[derive(Message, Clone, Debug)]
pub enum Arrival {
    /// A file that was dropped or chosen.
    File(PathBuf),
    /// What the clipboard holds, after [`paste`].
    Pasted(String),
}

/// Shows the system's dialog. The game runs on, and the chosen file is an [`Arrival`].
#[derive(Message, Clone, Copy, Debug)]
pub struct ChooseFile;

/// Tells what saves a little after each change that it should save now. Ask in `Last`.
#[derive(SystemParam)]
pub struct PossibleExit<'w, 's> {
    exits: MessageReader<'w, 's, AppExit>,
    focus: MessageReader<'w, 's, WindowFocused>,
}

impl PossibleExit<'_, '_> {
    /// Whether the app is ending, or has lost the focus and may be ended with no warning.
    pub fn is_near(&mut self) -> bool {
        self.exits.read().count() + self.focus.read().filter(|window| !window.focused).count() > 0
    }
}

/// What is pasted in an app that has no desktop, such as a test.
#[derive(Resource, Clone, Debug, Default)]
pub struct StandInClipboard(pub String);

/// The system's clipboard, or its stand-in.
#[derive(SystemParam)]
pub struct Clipboard<'w> {
    system: ResMut<'w, EguiClipboard>,
    stand_in: Option<Res<'w, StandInClipboard>>,
}

impl Clipboard<'_> {
    /// Empty if it holds no text.
    pub fn text(&mut self) -> String {
        match &self.stand_in {
            Some(stand_in) => stand_in.0.clone(),
            None => self.system.get_text().unwrap_or_default(),
        }
    }
}
