//! Lays out `dd_game`'s tools for tuning, with the game's own files, codes and control of time.

use dd_game::{
    LoopPlace, SharedLoop,
    overlay::{Tuner, TunerPlugin, TuningEdits, follow_undo_keys},
};

use super::tuning_files::TuningFiles;
use crate::{
    flow::{TimeRequests, WatchedTuning},
    input::{Action, Actions},
    lab::{LoopOpened, OpenScene},
    prelude::*,
    sharing,
    storage::Folders,
};

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<TunerPlugin>() {
        app.add_plugins(TunerPlugin);
    }
    let is_tuning =
        |panel: Res<PanelState>, scene: Option<Res<OpenScene>>| panel.open || scene.is_some();
    let keys =
        (toggle, follow_undo_keys.run_if(is_tuning), switch_sides.run_if(in_state(Phase::Riding)));
    let cards =
        ((show_sliders, show_readout).chain().in_set(Cards::Sides), show_loop.in_set(Cards::Rows));
    app.init_resource::<PanelState>()
        .add_observer(|_: On<LoopOpened>, mut panel: ResMut<PanelState>| panel.open = true)
        .add_systems(Update, keys.run_if(in_state(ShowsRide)))
        .add_systems(EguiPrimaryContextPass, cards.run_if(in_state(ShowsRide)));
}

#[derive(Resource, Default)]
pub(super) struct PanelState {
    /// While it is closed, a Lab scene still shows its own sliders.
    pub open: bool,
}

fn toggle(actions: Res<Actions>, mut panel: ResMut<PanelState>) {
    panel.open ^= actions.just_pressed(Action::Tuning);
}

fn switch_sides(
    actions: Res<Actions>,
    mut edits: ResMut<TuningEdits>,
    mut rules: ResMut<ActiveRules>,
) {
    if actions.just_pressed(Action::StandardTuning) {
        edits.switch_sides(&mut rules);
    }
}

fn show_sliders(
    mut gui: Gui,
    mut tuner: Tuner,
    mut panel: ResMut<PanelState>,
    mut files: Local<TuningFiles>,
    bundled: Res<Bundled>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut requests: ResMut<TimeRequests>,
    scene: Option<Res<OpenScene>>,
    watched: Option<Res<WatchedTuning>>,
    actions: Res<Actions>,
    setup: Option<Res<Setup>>,
    mut commands: Commands,
) {
    let scene = scene.as_deref().filter(|it| !it.is_a_level()).map(|it| it.scene);
    if !panel.open && scene.is_none() {
        return;
    }
    gui.card("tuning", Align2::RIGHT_TOP, Tuner::WIDTH, |ui| {
        let bottom = ui.cursor().top() + ui.available_height();
        ui.horizontal(|ui| {
            ui.label(theme::strong("Tuning", 22.0, CREAM));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let verb = if panel.open { "Close" } else { "More" };
                let label = format!("{verb} ({})", actions.label(Action::Tuning));
                panel.open ^= ui.button(label).clicked();
            });
        });
        if let Some(scene) = scene.filter(|_| !panel.open) {
            return tuner.sliders(ui, scene.sliders);
        }
        tuner.toolbar(ui, &actions.label(Action::StandardTuning), |ui, tuner| {
            let in_scene = scene.map(|it| LoopPlace::Scene(it.title.to_owned()));
            let place = in_scene.or_else(|| Some(LoopPlace::Level(setup?.level.clone())));
            let place = place.filter(|_| tuner.ride_loop.is_pinned());
            let button =
                ui.add_enabled(place.is_some(), egui::Button::new("The loop, as a share code"));
            if let Some(place) = place.filter(|_| button.clicked()) {
                let shared =
                    SharedLoop::new(place, tuner.ride_loop.stretch(), tuner.rules.tuning());
                commands.queue(sharing::copy_loop(shared));
            }
        });
        if let Some(fault) = watched.as_ref().and_then(|watched| watched.fault.as_ref()) {
            ui.label(theme::note(fault).color(DANGER));
        }
        ui.separator();
        let standard = tuner.edits.standard();
        tuner.lists(ui, bottom - ui.cursor().top(), |ui, tuning| {
            files.show(ui, tuning, standard, &bundled, &folders.tunings, &mut notices);
            time_buttons(ui, &mut requests, &actions);
        });
    });
}

fn time_buttons(ui: &mut Ui, requests: &mut TimeRequests, actions: &Actions) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut button = |label: &str, action, on: bool| {
            let text = RichText::new(format!("{label} {}", actions.label(action))).size(14.0);
            ui.add(egui::Button::new(text).selected(on)).clicked()
        };
        requests.slow_motion ^= button("Slow", Action::SlowMotion, requests.slow_motion);
        requests.frozen ^= button("Freeze", Action::Freeze, requests.frozen);
        if button("Step", Action::SingleStep, false) {
            requests.frozen = true;
            requests.step = true;
        }
    });
}

fn show_readout(mut gui: Gui, mut tuner: Tuner, panel: Res<PanelState>) {
    if panel.open && tuner.has_readout() {
        gui.card("readout", Align2::LEFT_TOP, Tuner::WIDTH, |ui| {
            tuner.readout(ui, ui.available_height());
        });
    }
}

fn show_loop(mut gui: Gui, mut tuner: Tuner, panel: Res<PanelState>) {
    if panel.open || tuner.ride_loop.is_on_show() {
        gui.card("loop", Align2::CENTER_BOTTOM, Tuner::LOOP_WIDTH, |ui| tuner.loop_bar(ui));
    }
    tuner.trails(&gui.context());
}
