//! What a player of Dangerous Deliveries sees, hears and presses, on top of [`dd_game`].
//!
//! Data goes one way: input writes the game's controls, the tick does the rest, and everything
//! here only reads the result.

pub mod campaign;
pub mod editor;
pub mod flow;
pub mod lab;
pub mod palette;
pub mod storage;

mod audio;
mod bundled;
mod desktop;
mod fonts;
mod ghost;
mod hud;
mod input;
mod layout;
mod notice;
mod options;
mod overlay;
mod screens;
mod slivers;
mod state;
mod theme;
mod view;
mod window;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

pub use bevy_egui::egui;
pub use bundled::Bundled;
pub use flow::Screen;
pub use window::{NoWindow, windowed_app};

/// The game's screens, picture, sound and input. It needs `DefaultPlugins`, [`dd_game::GamePlugin`]
/// and a [`Bundled`] resource; [`windowed_app`] puts all four together.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClientPlugin;

impl Plugin for ClientPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(EguiPlugin::default()).add_plugins((
            (state::plugin, flow::plugin, storage::plugin, options::plugin),
            (theme::plugin, fonts::plugin, layout::plugin, notice::plugin),
            (input::plugin, view::plugin, audio::plugin, hud::plugin, slivers::plugin),
            (screens::plugin, overlay::plugin, ghost::plugin, lab::plugin),
            (campaign::plugin, editor::plugin),
        ));
    }
}
