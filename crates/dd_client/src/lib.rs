//! What a player of Dangerous Deliveries sees, hears and presses, on top of [`dd_game`].
//!
//! Data goes one way: input writes the game's controls, the tick does the rest, and everything
//! here only reads the result.

// Each folder or file uses only those above it.
mod bundled;
mod cleanup;
mod gui;
mod state;

mod prelude;

pub mod storage;

mod settings;

mod input;

mod view;

mod sound;

pub mod flow;

pub mod campaign;

pub mod lab;

pub mod practice;

mod directing;

mod sharing;

pub mod editor;

mod hud;

mod overlay;

pub mod together;

mod screens;

mod window;

use bevy::prelude::*;
use dd_ui::{UiPlugin, theme::Typeface};

pub use bevy_egui::egui;
pub use bundled::Bundled;
pub use settings::SystemLanguages;
pub use state::Screen;
pub use window::{NoWindow, SaveOnFailurePlugin, report_failure, windowed_app};

/// A page starts the program again in a worker for each long job. This does that job, and returns
/// whether there was one.
#[cfg(target_family = "wasm")]
pub fn run_if_worker() -> bool {
    dd_ui::platform::serve::<practice::coach::FindAdvice>() || dd_editor::serve_solver()
}

/// The game's screens, picture, sound and input. It needs `DefaultPlugins`, [`dd_game::GamePlugin`]
/// and a [`Bundled`] resource; [`windowed_app`] puts all four together.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClientPlugin;

impl Plugin for ClientPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(UiPlugin).add_systems(PreStartup, choose_typeface).add_plugins((
            (state::plugin, storage::plugin, settings::plugin),
            (input::plugin, view::plugin, sound::plugin),
            (flow::plugin, campaign::plugin, lab::plugin, practice::plugin),
            (directing::plugin, sharing::plugin, editor::plugin),
            (hud::plugin, overlay::plugin, together::plugin, screens::plugin),
        ));
    }
}

fn choose_typeface(bundled: Res<Bundled>, mut commands: Commands) {
    commands.insert_resource(Typeface {
        regular: bundled.bytes("fonts/Fredoka-Medium.ttf"),
        bold: bundled.bytes("fonts/Fredoka-Bold.ttf"),
    });
}
