//! What is written over a ride: the gauges, the minimap, markers for jobs, and rising cash.

mod gauges;
mod ink;
mod markers;
mod minimap;
mod popups;
mod summary;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use dd_game::rival::RouteHint;

pub use self::summary::shift_summary;
use crate::Screen;

pub(crate) fn plugin(app: &mut App) {
    let is_riding = |screen: Res<State<Screen>>| {
        matches!(**screen, Screen::Playing | Screen::Paused | Screen::Watch)
    };
    // Later ones are painted over earlier ones.
    let layers = (popups::show, minimap::show, gauges::show, markers::show);
    app.init_resource::<RouteHint>()
        .add_plugins((minimap::plugin, popups::plugin))
        .add_systems(EguiPrimaryContextPass, layers.chain().run_if(is_riding));
}
