//! The dials and the [`Tuner`] in the corners of the window, for an app with no interface of its own.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};
use dd_physics::Tuning;
use dd_words::tr;

use super::{Dials, Tuner, TunerPlugin, TuningEdits, follow_undo_keys, style, words::Say};
use crate::{
    courier::{Player, Pose},
    tick::ActiveRules,
};

/// The room between a card and the window's edge, in points.
const MARGIN: f32 = 12.0;

/// The heights that the dials' card, and the panel's title and buttons, take.
const DIALS_HEIGHT: f32 = 220.0;
const TOOLBAR_HEIGHT: f32 = 140.0;

/// Shows the player's [`Dials`] and the tools for tuning the [`ActiveRules`], over the first camera.
/// F4 switches between A and B. It adds `EguiPlugin` unless the app has that already.
#[derive(Clone, Copy, Debug, Default)]
pub struct OverlayPlugin;

impl Plugin for OverlayPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<TunerPlugin>() {
            app.add_plugins(TunerPlugin);
        }
        // Or a letter would be missing from the first frame that shows it.
        let glyphs = EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems);
        app.configure_sets(PostUpdate, glyphs)
            .add_systems(Update, (follow_undo_keys, follow_switch_key))
            .add_systems(EguiPrimaryContextPass, show);
    }
}

fn follow_switch_key(
    keys: Res<ButtonInput<KeyCode>>,
    mut edits: ResMut<TuningEdits>,
    mut rules: ResMut<ActiveRules>,
) {
    if keys.just_pressed(KeyCode::F4) {
        edits.switch_sides(&mut rules);
    }
}

fn show(
    mut contexts: EguiContexts,
    mut tuner: Tuner,
    pose: Option<Single<&Pose, With<Player>>>,
) -> Result {
    let context = &*contexts.ctx_mut()?;
    let height = context.content_rect().height();
    if let Some(pose) = pose {
        card(context, Align2::LEFT_BOTTOM, Dials::WIDTH, |ui| {
            ui.add(Dials::new(&pose, tuner.rules.tuning()).parts(tuner.parts()));
        });
    }
    let panel =
        egui::Window::new(tr!(context, "common-tuning")).frame(style::card()).resizable(false);
    panel.anchor(Align2::RIGHT_TOP, [-MARGIN, MARGIN]).show(context, |ui| {
        ui.set_width(Tuner::WIDTH);
        ui.set_style(style::with_palette(ui.style()));
        tuner.toolbar(ui, "F4", |_, _| {});
        let standard = tuner.edits.standard();
        tuner.lists(ui, height - TOOLBAR_HEIGHT, |ui, tuning: &mut Tuning| {
            if ui.button(tr!(ui, "common-reset-all")).clicked() {
                *tuning = standard;
            }
        });
    });
    if tuner.has_readout() {
        card(context, Align2::LEFT_TOP, Tuner::WIDTH, |ui| {
            tuner.readout(ui, height - DIALS_HEIGHT);
        });
    }
    card(context, Align2::CENTER_BOTTOM, Tuner::LOOP_WIDTH, |ui| tuner.loop_bar(ui));
    tuner.trails(context);
    Ok(())
}

fn card(context: &egui::Context, place: Align2, width: f32, contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(egui::Id::new(("dd overlay", place)));
    area.anchor(place, -place.to_sign() * MARGIN).show(context, |ui| {
        ui.set_style(style::with_palette(ui.style()));
        style::card().show(ui, |ui| {
            ui.set_width(width);
            contents(ui);
        });
    });
}
