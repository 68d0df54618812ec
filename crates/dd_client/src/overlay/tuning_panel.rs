//! The tuning panel. It only asks for changes, because an egui pass can run twice in a frame.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};
use dd_game::{ActiveRules, Setup, hindsight::History, overlay};
use dd_physics::{Constant, Edition};

use super::{
    readouts::{self, Readouts},
    tuning_files::TuningFiles,
    twin::Twin,
};
use crate::{
    bundled::Bundled,
    flow::{TimeControl, WatchedTuning},
    input::{Action, Actions},
    lab::OpenScene,
    layout::{Cards, Layout},
    notice::Notices,
    palette::*,
    state::ShowsRide,
    storage::Folders,
    theme,
};

const WIDTH: f32 = 296.0;

pub(super) fn plugin(app: &mut App) {
    let cards = (show_sliders, show_readouts).chain().in_set(Cards::Sides);
    app.init_resource::<TuningPanel>()
        .add_systems(Update, toggle.run_if(in_state(ShowsRide)))
        .add_systems(EguiPrimaryContextPass, cards.run_if(in_state(ShowsRide)));
}

#[derive(Resource, Default)]
pub(super) struct TuningPanel {
    /// Every slider, and the readouts. While it is closed, a Lab scene still shows its own sliders.
    open: bool,
    pub dragging: bool,
}

impl TuningPanel {
    pub fn shows_readouts(&self) -> bool {
        self.open
    }
}

fn toggle(actions: Res<Actions>, mut panel: ResMut<TuningPanel>) {
    panel.open ^= actions.just_pressed(Action::Tuning);
    panel.dragging = false;
}

fn show_sliders(
    (mut contexts, mut layout): (EguiContexts, ResMut<Layout>),
    (mut panel, mut files): (ResMut<TuningPanel>, Local<TuningFiles>),
    (mut rules, mut control): (ResMut<ActiveRules>, ResMut<TimeControl>),
    (scene, watched, actions): (Option<Res<OpenScene>>, Option<Res<WatchedTuning>>, Res<Actions>),
    setup: Option<Res<Setup>>,
    (bundled, folders, mut notices): (Res<Bundled>, Res<Folders>, ResMut<Notices>),
) -> Result {
    let names = match &scene {
        _ if panel.open && rules.edition() == Edition::First => {
            &Constant::NAMES[..Constant::FIRST_EDITION.len()]
        }
        _ if panel.open => Constant::NAMES,
        Some(open) => open.scene.sliders,
        None => return Ok(()),
    };
    let ctx = contexts.ctx_mut()?;
    let mut tuning = *rules.tuning();
    let standard = setup.map(|setup| setup.level.standard()).unwrap_or_default();
    layout.card(ctx, ("tuning", Align2::RIGHT_TOP), WIDTH, |ui| {
        let height = ui.available_height();
        let top = ui.cursor().top();
        ui.horizontal(|ui| {
            ui.label(theme::strong("Tuning", 22.0, CREAM));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let label = format!(
                    "{} ({})",
                    if panel.open { "Close" } else { "All" },
                    actions.label(Action::Tuning)
                );
                panel.open ^= ui.button(label).clicked();
            });
        });
        if panel.open {
            files.show(ui, (&mut tuning, standard), &bundled, &folders.tunings, &mut notices);
        }
        time_buttons(ui, &mut control, &actions);
        if let Some(fault) = watched.as_ref().and_then(|watched| watched.fault.as_ref()) {
            ui.label(theme::note(fault).color(DANGER));
        }
        ui.separator();
        let room = (height - (ui.cursor().top() - top) - 1.0).max(0.0);
        egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            let sliders = overlay::TuningPanel::new(&mut tuning).only(names);
            panel.dragging |=
                ui.add(if panel.open { sliders.with_feel(standard) } else { sliders }).dragged();
        });
    });

    if tuning != *rules.tuning() {
        rules.set_tuning(tuning);
    }
    Ok(())
}

fn time_buttons(ui: &mut Ui, control: &mut TimeControl, actions: &Actions) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut button = |label: &str, action, on: bool| {
            let text = egui::RichText::new(format!("{label} {}", actions.label(action))).size(14.0);
            ui.add(egui::Button::new(text).selected(on)).clicked()
        };
        control.slow_motion ^= button("Slow", Action::SlowMotion, control.slow_motion);
        control.frozen ^= button("Freeze", Action::Freeze, control.frozen);
        if button("Step", Action::SingleStep, false) {
            control.frozen = true;
            control.step = true;
        }
    });
}

fn show_readouts(
    (mut contexts, mut layout): (EguiContexts, ResMut<Layout>),
    (panel, twin): (Res<TuningPanel>, Res<Twin>),
    (rules, history): (Res<ActiveRules>, Res<History>),
    mut readouts: Local<Readouts>,
) -> Result {
    if panel.open {
        layout.card(contexts.ctx_mut()?, ("readouts", Align2::LEFT_TOP), readouts::WIDTH, |ui| {
            readouts.show(ui, ui.available_height(), &rules, &history, &twin);
        });
    }
    Ok(())
}
