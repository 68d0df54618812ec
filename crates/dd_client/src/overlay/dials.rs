//! The player's dials, on their card.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};
use dd_game::{ActiveRules, Player, Pose, overlay::Dials};

use crate::{
    layout::{Cards, Layout},
    state::ShowsRun,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(ShowsRun)).in_set(Cards::Dial));
}

fn show(
    mut contexts: EguiContexts,
    mut layout: ResMut<Layout>,
    pose: Single<&Pose, With<Player>>,
    rules: Res<ActiveRules>,
) -> Result {
    layout.card(contexts.ctx_mut()?, ("dial", Align2::LEFT_BOTTOM), Dials::WIDTH, |ui| {
        ui.add(Dials::new(&pose, rules.tuning()));
    });
    Ok(())
}
