//! The instruments over a ride: the Balance dial, the tuning panel, and what they explain.

mod balance_dial;
mod briefing;
mod fall_report;
mod readouts;
mod sliders;
mod tuning_files;
mod tuning_panel;
mod twin;

#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::egui;

use crate::{flow::Screen, theme};

/// The gap between a card and the window's edge.
const EDGE: f32 = 12.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        balance_dial::plugin,
        briefing::plugin,
        fall_report::plugin,
        tuning_panel::plugin,
        twin::plugin,
    ));
}

fn riding(screen: Res<State<Screen>>) -> bool {
    matches!(screen.get(), Screen::Playing | Screen::Paused)
}

/// A card held against a corner or a side of the window, `lift` points further in than the edge.
fn docked<R>(
    ctx: &egui::Context,
    id: &str,
    corner: egui::Align2,
    lift: f32,
    contents: impl FnOnce(&mut egui::Ui) -> R,
) -> R {
    let offset = -corner.to_sign() * egui::vec2(EDGE, EDGE + lift);
    let area = egui::Area::new(egui::Id::new(id)).anchor(corner, offset);
    area.show(ctx, |ui| theme::card().show(ui, contents).inner).inner
}
