//! The instruments over a ride: the Balance dial, the tuning panel, and what they explain.

mod briefing;
mod dials;
mod fall_report;
mod legend;
mod scene_cards;
mod scene_marks;
mod trapped;
mod tuning_files;
mod tuning_panel;

#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub(crate) use self::{
    legend::{rail_legend, ring_legend},
    tuning_panel::PanelState,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((dials::plugin, briefing::plugin, fall_report::plugin, trapped::plugin))
        .add_plugins((
            legend::plugin,
            tuning_panel::plugin,
            scene_cards::plugin,
            scene_marks::plugin,
        ));
}
