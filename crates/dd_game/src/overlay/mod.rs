//! The Balance dial and the tools for tuning: as plain egui widgets, as a [`Tuner`] to lay out
//! yourself, and as a plugin that shows them all.

pub mod board;
mod causes;
mod chart;
mod diagram;
mod dials;
mod edits;
mod export;
mod fan;
mod feel;
mod groups;
mod keypad;
mod loop_bar;
mod plots;
mod sliders;
pub mod style;
mod targets;
#[cfg(test)]
mod tests;
mod trails;
mod tuner;
mod turns;
mod windows;
mod words;

use bevy::{input::keyboard::Key, prelude::*};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, input::EguiWantsInput};

pub use self::{
    diagram::Diagram,
    dials::{BalanceDial, Dials, Instrument},
    edits::TuningEdits,
    fan::Spread,
    keypad::Keypad,
    sliders::{PanelResponse, TuningPanel},
    tuner::Tuner,
    windows::OverlayPlugin,
    words::{Say, set_language},
};
use crate::{projection::ProjectionSystems, tick::ActiveRules};

/// What a [`Tuner`] needs. It shows nothing itself. It adds `EguiPlugin` unless the app has that already.
#[derive(Clone, Copy, Debug, Default)]
pub struct TunerPlugin;

impl Plugin for TunerPlugin {
    fn build(&self, app: &mut App) {
        add_egui(app);
        app.init_resource::<TuningEdits>()
            .init_resource::<fan::Fan>()
            .init_resource::<tuner::TunerView>()
            .configure_sets(PostUpdate, ProjectionSystems.before(EguiPostUpdateSet::EndPass))
            .add_systems(Update, (edits::note_edits, fan::ride_fan).chain());
    }
}

/// Adds `EguiPlugin` unless the app has that already. It binds textures one at a time, as every
/// adapter can, so that all of them draw the interface in the same way.
pub fn add_egui(app: &mut App) {
    if !app.is_plugin_added::<EguiPlugin>() {
        #[allow(clippy::needless_update, reason = "another crate's features add fields")]
        app.add_plugins(EguiPlugin { bindless_mode_array_size: None, ..default() });
    }
}

/// A system for Ctrl+Z, and Ctrl+Shift+Z or Ctrl+Y. Run it while your tuning panel is open.
pub fn follow_undo_keys(
    keys: Res<ButtonInput<Key>>,
    egui: Res<EguiWantsInput>,
    mut edits: ResMut<TuningEdits>,
    mut rules: ResMut<ActiveRules>,
) {
    let is_down = |key: Key| keys.pressed(key.clone()) || keys.just_released(key);
    if egui.wants_keyboard_input() || !(is_down(Key::Control) || is_down(Key::Super)) {
        return;
    }
    for key in keys.get_just_pressed() {
        let Key::Character(letter) = key else { continue };
        match (letter.to_lowercase().as_str(), is_down(Key::Shift)) {
            ("z", false) => edits.undo(&mut rules),
            ("z", true) | ("y", _) => edits.redo(&mut rules),
            _ => {}
        }
    }
}
