//! The player's Balance: as an instrument, or on a card with its figures for whoever is studying them.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2},
};
use dd_game::{
    ActiveRules, Player, Pose,
    overlay::{Dials, Instrument},
};

use super::tuning_panel::TuningPanel;
use crate::{
    flow::shows_instruments,
    lab::OpenScene,
    layout::{Cards, Layout},
    settings::Settings,
    state::ShowsRun,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show.run_if(in_state(ShowsRun).and_then(shows_instruments)).in_set(Cards::Dial),
    );
}

fn show(
    (mut contexts, mut layout): (EguiContexts, ResMut<Layout>),
    (pose, rules): (Single<&Pose, With<Player>>, Res<ActiveRules>),
    (panel, scene, settings): (Res<TuningPanel>, Option<Res<OpenScene>>, Res<Settings>),
) -> Result {
    let context = contexts.ctx_mut()?;
    if panel.shows_readouts() || scene.is_some() || settings.dial_figures {
        layout.card(context, ("dial", Align2::LEFT_BOTTOM), Dials::WIDTH, |ui| {
            ui.add(Dials::new(&pose, rules.tuning()))
        });
    } else if let Some(room) =
        layout.claim_corner(Align2::LEFT_BOTTOM, egui::Vec2::splat(Instrument::SIZE))
    {
        let area = egui::Area::new("instrument".into()).fixed_pos(room.min).interactable(false);
        area.show(context, |ui| ui.add(Instrument::new(&pose, rules.tuning())));
    }
    Ok(())
}
