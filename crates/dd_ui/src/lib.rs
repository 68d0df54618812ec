//! What the game's screens and its editor share: one look, cards that keep clear of each other, notices,
//! and whatever differs between a desktop and a browser.

// Each module and folder uses only those above it.
pub mod fingers;
pub mod fit;
pub mod palette;

pub mod theme;

pub mod fonts;
pub mod medal;
pub mod menu;

pub mod layout;

pub mod notice;

pub mod platform;

use bevy::{asset::AssetEventSystems, prelude::*};
use bevy_egui::EguiPostUpdateSet;

/// Gives egui the game's look, shows [`Notices`](notice::Notices), and connects to the system's
/// clipboard and file dialog. It adds `EguiPlugin` unless the app has that already.
#[derive(Clone, Copy, Debug, Default)]
pub struct UiPlugin;

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        dd_game::overlay::add_egui(app);
        // Or a letter would be missing from the first frame that shows it.
        let glyphs = EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems);
        app.configure_sets(PostUpdate, glyphs).add_plugins((
            fingers::plugin,
            theme::plugin,
            fonts::plugin,
            layout::plugin,
            notice::plugin,
            platform::plugin,
        ));
    }
}
